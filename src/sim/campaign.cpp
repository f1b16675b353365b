#include "sim/campaign.h"

#include "sim/game_wrapper.h"
#include "sim/probe.h"

#include <fmt/core.h>

#include <map>

namespace tickyard {
namespace {

class Campaign final : public Content, public std::enable_shared_from_this<Campaign> {
public:
    using Levels = std::map<std::string, std::shared_ptr<const Content>>;

    Campaign(std::string first_level, Levels all) : first(std::move(first_level)), levels(std::move(all)) {
        info_ = levels.at(first)->info();
        info_.summary += fmt::format("; {} levels", levels.size());
        for (const auto& [path, level] : levels) {
            std::ranges::copy(level->info().debug_commands, std::back_inserter(info_.debug_commands));
            for (const InputAction& action : level->info().actions) {
                if (!is_known_action(action.name, info_.actions)) {
                    info_.actions.push_back(action);
                }
            }
        }
    }

    const std::string first;
    const Levels levels;

    std::unique_ptr<Game> start(const Setup& setup) const override;
    std::unique_ptr<Game> restore(Setup setup, const Value& state) const override;
    std::unique_ptr<Game> resume(const Game& old, const Setup& setup) const override;
    std::vector<Control> controls(const Setup& setup) const override;

    void inspect(Diagnostics& diagnostics) const override {
        // Only the first can be tried with nothing carried into it, but all have been loaded.
        levels.at(first)->inspect(diagnostics);
    }

    bool prepare_view(JobPool& jobs, const Interruption& stop) const override {
        return levels.at(first)->prepare_view(jobs, stop) &&
               std::ranges::all_of(levels, [&](const auto& level) { return level.second->prepare_view(jobs, stop); });
    }

    void release_view() const override {
        for (const auto& [path, level] : levels) {
            level->release_view();
        }
    }
};

class CampaignGame final : public GameWrapper {
public:
    CampaignGame(std::shared_ptr<const Campaign> campaign, Setup setup, std::string level, std::unique_ptr<Game> game)
        : GameWrapper(std::move(game)), campaign_(std::move(campaign)), setup_(std::move(setup)),
          level_(std::move(level)) {}

    const std::string& level() const { return level_; }
    bool is_in_first_level() const { return level_ == campaign_->first; }

    void step(std::span<const Input> inputs, Tick& tick) override {
        inner_->step(inputs, tick);
        if (const std::optional<LevelChange> next = std::exchange(tick.next_level, std::nullopt)) {
            const Value kept = saved();
            inner_ = campaign_->levels.at(next->file)
                         ->start({.players = setup_.players, .seed = setup_.seed, .saved = kept, .carry = next->carry});
            passing_ = inner_->saved().is_null() ? kept : Value();
            level_ = next->file;
        }
    }

    void view(Scene& scene, const Viewer& viewer) const override {
        inner_->view(scene, viewer);
        scene.camera.cut += static_cast<std::uint32_t>(hash_bytes(level_));
    }

    /// The level's own save with one more field, so that saves from before and after a game had levels open either way.
    Value save() const override {
        Value::Map saved = *inner_->save().as<Value::Map>();
        saved.emplace_back("level_file", level_);
        if (!passing_.is_null()) {
            saved.emplace_back("saved_in_passing", passing_);
        }
        return saved;
    }

    void load(const Value& state) override {
        *this = std::move(dynamic_cast<CampaignGame&>(*campaign_->restore(setup_, state)));
    }
    Hash hash() const override { return hash_bytes(level_, inner_->hash()); }

    std::optional<Value> probe(std::string_view path) const override {
        if (!path.empty()) {
            return path == "level" ? level_ : inner_->probe(path);
        }
        Value::Map all = *all_probes(*inner_).as<Value::Map>();
        std::erase_if(all, [](const auto& each) { return each.first == "level"; });
        all.emplace_back("level", level_);
        return all;
    }

    std::vector<std::string> probe_choices(std::string_view path) const override {
        return path == "level" ? names_in(campaign_->levels, [](const auto& each) { return each.first; })
                               : inner_->probe_choices(path);
    }

    std::unique_ptr<Game> clone() const override {
        auto copy = std::make_unique<CampaignGame>(campaign_, setup_, level_, inner_->clone());
        copy->passing_ = passing_;
        return copy;
    }
    Value saved() const override { return passing_.is_null() ? inner_->saved() : passing_; }
    void set_saved(const Value& saved) override {
        inner_->set_saved(saved);
        passing_ = inner_->saved().is_null() ? saved : Value();
    }
    std::string summary() const override { return fmt::format("level: {}\n{}", level_, inner_->summary()); }

private:
    std::shared_ptr<const Campaign> campaign_;
    Setup setup_;
    std::string level_;
    /// `saved`, on its way through a level that has no scripts to hold it.
    Value passing_;
};

/// Its content's own name for a level, with or without the ending. Empty if it has none such.
std::string file_named(const Campaign& campaign, std::string_view name) {
    const auto found = std::ranges::find_if(campaign.levels, [&](const auto& each) {
        return each.first == name || each.first.substr(0, each.first.rfind('.')) == name;
    });
    return found != campaign.levels.end() ? found->first : "";
}

/// The first level's, and then any that only other levels have.
std::vector<Control> Campaign::controls(const Setup& setup) const {
    std::vector<Control> all = levels.at(first)->controls(setup);
    for (const auto& [path, level] : levels) {
        for (Control& control : level->controls(setup)) {
            if (std::ranges::none_of(all, [&](const Control& other) { return other.is_same_as(control); })) {
                all.push_back(std::move(control));
            }
        }
    }
    return all;
}

std::unique_ptr<Game> Campaign::start(const Setup& setup) const {
    const std::string named = file_named(*this, setup.level.value_or(""));
    const std::string level = named.empty() ? first : named;
    Setup own = setup;
    own.level = named.empty() ? setup.level : std::nullopt;
    return std::make_unique<CampaignGame>(shared_from_this(), setup, level, levels.at(level)->start(own));
}

std::string level_of(const Value& state, const std::string& first) {
    const Value* file = state.child("level_file");
    return file != nullptr && file->as<std::string>() != nullptr ? *file->as<std::string>() : first;
}

std::unique_ptr<Game> Campaign::restore(Setup setup, const Value& state) const {
    check_level_of(state, *this, first);
    const std::string level = level_of(state, first);
    setup.level.reset();
    auto game =
        std::make_unique<CampaignGame>(shared_from_this(), setup, level, levels.at(level)->restore(setup, state));
    if (const Value* passing = state.child("saved_in_passing")) {
        game->set_saved(*passing);
    }
    return game;
}

std::unique_ptr<Game> Campaign::resume(const Game& old, const Setup& setup) const {
    const auto* played = dynamic_cast<const CampaignGame*>(&old);
    const std::string level = played != nullptr ? played->level() : first;
    auto game = std::make_unique<CampaignGame>(shared_from_this(), setup, level, levels.at(level)->resume(old, setup));
    game->set_saved(old.saved());
    return game;
}

} // namespace

std::optional<std::string> unreachable_level(const Content& content, const Game& old) {
    const auto* played = dynamic_cast<const CampaignGame*>(&old);
    const auto* campaign = dynamic_cast<const Campaign*>(&content);
    if (played == nullptr ||
        (campaign != nullptr ? campaign->levels.contains(played->level()) : played->is_in_first_level())) {
        return std::nullopt;
    }
    return played->level();
}

void check_level_of(const Value& state, const Content& content, const std::string& first) {
    const auto* campaign = dynamic_cast<const Campaign*>(&content);
    const std::string level = level_of(state, campaign != nullptr ? campaign->first : first);
    if (campaign != nullptr ? !campaign->levels.contains(level) : level != first) {
        throw Error(fmt::format("it is in the level {}, which this game no longer reaches", level));
    }
}

std::unique_ptr<Game> resumed_in(const Content& content, const Game& old, const Setup& setup) {
    return unreachable_level(content, old)
               ? content.start({.fly = setup.fly, .players = setup.players, .seed = setup.seed, .saved = old.saved()})
               : content.resume(old, setup);
}

std::shared_ptr<const Content> load_campaign(const std::string& first, LevelLoader load) {
    Campaign::Levels levels;
    bool whole = true;
    bool linked = false;
    for (std::vector<LevelFile> waiting{{first, {}}}; !waiting.empty();) {
        const LevelFile next = std::move(waiting.back());
        waiting.pop_back();
        if (levels.contains(next.path)) {
            continue;
        }
        const std::shared_ptr<const Content>& level = levels[next.path] = load(next.path, next.named_at);
        whole = whole && level;
        for (const LevelFile& file : level ? level->info().level_files : std::vector<LevelFile>()) {
            waiting.push_back(file);
            linked = true;
        }
    }
    if (!whole) {
        return nullptr;
    }
    return linked ? std::make_shared<Campaign>(first, std::move(levels)) : levels.at(first);
}

} // namespace tickyard
