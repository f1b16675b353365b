// The search for a game of which only the controls are known, after Go-Explore (Ecoffet and others, 2019). An archive
// keeps a quick way to each distinct position and set of facts. Each rollout returns to an entry that has seldom been
// tried, plays at random from there, and offers the states that it passes to the archive.
//
// An entry's parent is always an earlier entry, and the inputs along that chain reproduce it, so any clone may be
// dropped. Each rollout has a seed of its own and results are merged in order, so threads change nothing.
#include "core/assert.h"
#include "core/text.h"
#include "sim/probe.h"
#include "sim/smoke_test.h"
#include "solve/facts.h"
#include "solve/technique.h"
#include "tickyard/core/random.h"

#include <queue>
#include <unordered_map>

namespace tickyard::solve {
namespace {

constexpr std::int64_t default_budget = 500'000;
constexpr std::size_t rollouts_a_batch = 16;
constexpr int holds_a_rollout = 8;
constexpr std::size_t most_entries = 20'000;

/// Beyond this many, an entry is replayed from its nearest ancestor that has a clone. A sand world's clone is large.
constexpr std::size_t most_clones = 1500;

struct HeldInput {
    Input input;
    int ticks = 1;
};

struct ArchiveEntry {
    std::size_t parent = 0;
    std::vector<HeldInput> holds;
    int ticks = 0;
    Hash key = 0;
    Hash cell = 0;
    Facts facts;
    /// How far the condition's number is from what is wanted.
    double miss = 0;
    std::unique_ptr<Game> game;
};

struct Rollout {
    std::size_t from = 0;
    std::int64_t ticks = 0;
    std::vector<ArchiveEntry> entries;
    /// Where `until` and `never` were met.
    std::array<std::optional<ArchiveEntry>, 2> met;
    std::optional<std::pair<Error, ArchiveEntry>> error;
};

Facts probed_facts(const Game& game) {
    Facts facts;
    // Of a user's own C++ game nothing is known, so any probe may matter.
    if (game.inspectable() == nullptr) {
        add_facts(facts, 0, all_probes(game));
        return facts;
    }
    if (const ScriptVariables* variables = variables_of(game)) {
        add_facts(facts, 0, variables->played_variables());
    }
    for (const char* path : {"level", "finished", "menu"}) {
        add_facts(facts, hash_bytes(path), game.probe(path).value_or(Value()));
    }
    return facts;
}

class Explorer {
public:
    explicit Explorer(SearchContext& context)
        : context_(context), techniques_(declared_techniques(context)), counter_filter_(probed_facts(*context.start)),
          conditions_{context.has_conditions() ? context.options.until : parse_expectation("finished == true"),
                      context.options.never} {
        Buttons pressed;
        std::vector<Control> controls = context.content.controls(context.options.setup);
        for (const ButtonUse& use : context.content.info().solver_hints.buttons) {
            controls.push_back({.button = use.button});
        }
        for (const Control& control : controls) {
            right_stick_ = right_stick_ || control.kind == Control::Kind::right_stick;
            if (control.kind == Control::Kind::button && !pressed.has(control.button)) {
                pressed.set(buttons_.emplace_back(control.button));
            }
        }
        for (const InputAction& action : context.content.info().actions) {
            if (action.built_in) {
                has_menus_ = true;
            } else if (!button_named(action.name)) {
                actions_.push_back(action.name);
            }
        }
        Scene scene;
        try_view(*context.start, scene, {});
        picture_ = scene.camera.pixels != Vec2{} ? scene.camera.pixels : Vec2{1280, 720};
        pointer_origin_ = scene.camera.pointer_origin;
        cell_size_ = scene.camera.pixels != Vec2{} ? 14 : 1;
    }

    void search() {
        Report& report = context_.report;
        context_.set_default_budget(default_budget);
        if (conditions_[0]) {
            report.goals.push_back({.name = context_.has_conditions() ? "until" : "finished",
                                    .reached = false,
                                    .detail = text_of(*conditions_[0])});
        }
        report.ticks += counter_filter_.calibrate(*context_.start, probed_facts);
        add(entry_of(*context_.start, {}));
        for (std::uint64_t count = 0; (conditions_[0] || conditions_[1]) && context_.can_continue();
             count += rollouts_a_batch) {
            std::vector<Rollout> rollouts(rollouts_a_batch);
            for (Rollout& rollout : rollouts) {
                rollout.from = next();
            }
            context_.jobs.for_each(rollouts.size(), [&](std::size_t index) {
                run_rollout(rollouts[index], {hash_combine(context_.options.setup.seed, count + index)});
            });
            std::ranges::for_each(rollouts, [&](Rollout& rollout) { merge(rollout); });
        }
        report.places = std::ssize(quickest_);
    }

private:
    struct QueueItem {
        double cost;
        std::size_t entry;

        bool operator<(const QueueItem& other) const {
            return std::tie(cost, other.entry) > std::tie(other.cost, entry);
        }
    };

    ArchiveEntry entry_of(const Game& game, ArchiveEntry entry) const {
        const std::optional<Vec3> at = game.inspectable() != nullptr ? game.inspectable()->position(0) : std::nullopt;
        for (int axis = 0; axis < 3 && at; ++axis) {
            entry.cell = hash_combine(entry.cell, static_cast<Hash>(std::llround((*at)[axis] / cell_size_)));
        }
        entry.facts = counter_filter_.changes(probed_facts(game));
        entry.key = hash_combine(entry.cell, hash_of(entry.facts));
        const std::optional<SearchCondition>& wanted = conditions_[conditions_[0] ? 0 : 1];
        const std::optional<Value> value = wanted ? game.probe(wanted->path) : std::nullopt;
        if (const std::optional<double> number =
                value && value->is_number() ? parse_number(wanted->wanted) : std::nullopt) {
            entry.miss = std::abs(value->number() - *number);
        }
        return entry;
    }

    HeldInput random_hold(Random& random, const Input& last) const {
        const auto stick = [&] {
            return Stick{static_cast<std::int8_t>(100 * random.whole(-1, 1)),
                         static_cast<std::int8_t>(100 * random.whole(-1, 1))};
        };
        Input input{.pointer = last.pointer};
        input.left = random.whole(0, 2) == 0 || last.left == Stick{} ? stick() : last.left;
        input.right = right_stick_ && random.whole(0, 1) == 0 ? stick() : Stick{};
        const auto is_held = [&] { return random.whole(0, static_cast<int>(buttons_.size() + actions_.size())) == 0; };
        for (const Button button : buttons_) {
            input.buttons.set(button, is_held());
        }
        for (const std::string& action : actions_) {
            input.set_action(action, is_held());
        }
        if (context_.start->uses_pointer()) {
            input.pointer =
                Pointer::at(Vec2{random.between(0, picture_.x), random.between(0, picture_.y)} - pointer_origin_);
            input.buttons.set(Button::r2, random.whole(0, 1) == 0);
        }
        return {input, random.whole(1, context_.report.rate / 2)};
    }

    std::vector<HeldInput> random_holds(Random& random) const {
        std::vector<HeldInput> holds;
        for (int count = 0; count < holds_a_rollout; ++count) {
            const HeldInput hold = random_hold(random, holds.empty() ? Input{} : holds.back().input);
            holds.push_back(hold);
            if (!techniques_.empty() && random.whole(0, 3) == 0) {
                const Technique& technique = techniques_[random.next() % techniques_.size()];
                for (Input tick : technique.ticks) {
                    tick.left = technique.steers ? tick.left : hold.input.left;
                    tick.pointer = tick.pointer ? tick.pointer : holds.back().input.pointer;
                    holds.push_back({std::move(tick)});
                }
            }
        }
        return holds;
    }

    std::unique_ptr<Game> game_at(std::size_t index, std::int64_t& ticks) const {
        const ArchiveEntry& entry = archive_[index];
        if (index == 0 || entry.game) {
            return index == 0 ? context_.start->clone() : entry.game->clone();
        }
        std::unique_ptr<Game> game = game_at(entry.parent, ticks);
        for (const HeldInput& hold : entry.holds) {
            for (int tick = 0; tick < hold.ticks; ++tick, ++ticks) {
                step_alone(*game, hold.input);
            }
        }
        return game;
    }

    void run_rollout(Rollout& rollout, Random random) const {
        const std::unique_ptr<Game> game = game_at(rollout.from, rollout.ticks);
        std::vector<HeldInput> played;
        int ticks = archive_[rollout.from].ticks;
        const auto now = [&] { return ArchiveEntry{rollout.from, played, ticks}; };
        const auto fail = [&](const Error& error) {
            rollout.ticks += cost_of(error);
            rollout.error.emplace(error, now());
        };
        try {
            for (HeldInput& hold : random_holds(random)) {
                if (has_menus_ && game->input_mode(0).in_menu) {
                    const int choice = random.whole(0, 5);
                    hold.input.set_action(choice == 0 ? "back" : "accept", choice < 3);
                }
                for (played.push_back({hold.input, 0}); played.back().ticks < hold.ticks; ++rollout.ticks) {
                    ++played.back().ticks;
                    ++ticks;
                    step_alone(*game, hold.input);
                    for (std::size_t which = 0; which < conditions_.size(); ++which) {
                        if (conditions_[which] && !rollout.met[which] && is_met(*conditions_[which], *game)) {
                            rollout.met[which] = now();
                        }
                    }
                }
                if (const std::optional<Error> error = rollout.error ? std::nullopt : error_in_view(*game)) {
                    fail(*error);
                }
                if (ArchiveEntry entry = entry_of(*game, now()); is_worth_keeping(entry)) {
                    entry.game = game->clone();
                    rollout.entries.push_back(std::move(entry));
                }
            }
        } catch (const Error& error) {
            fail(error);
        }
    }

    bool is_worth_keeping(const ArchiveEntry& entry) const {
        const auto known = quickest_.find(entry.key);
        return archive_.size() < most_entries && (known == quickest_.end() || entry.miss < least_miss_ ||
                                                  2 * entry.ticks < archive_[known->second].ticks);
    }

    void add(ArchiveEntry entry) {
        const std::size_t index = archive_.size();
        TICKYARD_ASSERT(index == 0 || entry.parent < index);
        const bool nearer = index == 0 || entry.miss < least_miss_;
        least_miss_ = nearer ? entry.miss : least_miss_;
        // It goes first if it has a fact that was never seen in its cell.
        bool novel = seen_.insert(entry.cell).second || nearer;
        for (const Fact& fact : entry.facts) {
            novel = seen_.insert(hash_combine(hash_combine(entry.cell, fact.path), fact.value)).second || novel;
        }
        counter_filter_.learn(entry.facts);
        quickest_[entry.key] = index;
        queue_.push(
            {(novel ? 0 : 3) + 0.5 * visits_[entry.cell]++ / (1.0 + static_cast<double>(entry.facts.size())), index});
        archive_.push_back(std::move(entry));
        if (index > most_clones && (index - most_clones) % 16 != 0) {
            archive_[index - most_clones].game.reset();
        }
    }

    std::size_t next() {
        const QueueItem item = queue_.top();
        queue_.pop();
        queue_.push({item.cost + 1, item.entry});
        return item.entry;
    }

    std::vector<Input> inputs_to(const ArchiveEntry& entry) const {
        std::vector<Input> inputs = entry.parent == 0 ? std::vector<Input>() : inputs_to(archive_[entry.parent]);
        for (const HeldInput& hold : entry.holds) {
            inputs.insert(inputs.end(), static_cast<std::size_t>(hold.ticks), hold.input);
        }
        TICKYARD_ASSERT(std::ssize(inputs) == entry.ticks);
        return inputs;
    }

    void merge(Rollout& rollout) {
        Report& report = context_.report;
        report.ticks += rollout.ticks;
        for (std::size_t which = 0; which < conditions_.size(); ++which) {
            if (rollout.met[which] && conditions_[which]) {
                Finding& finding = which == 0 ? report.goals.front() : report.breaches.emplace_back(Finding{"never"});
                finding.reached = true;
                finding.detail = text_of(*std::exchange(conditions_[which], std::nullopt));
                finding.route = context_.route_of(inputs_to(*rollout.met[which]), finding.detail);
                finding.found_after = report.ticks;
            }
        }
        if (rollout.error && context_.is_new_error(rollout.error->first)) {
            context_.add_error(rollout.error->first, inputs_to(rollout.error->second));
        }
        for (ArchiveEntry& entry : rollout.entries) {
            if (is_worth_keeping(entry)) {
                add(std::move(entry));
            }
        }
    }

    SearchContext& context_;
    const std::vector<Technique> techniques_;
    CounterFilter counter_filter_;
    /// `until` and `never`, while they have not been met.
    std::array<std::optional<SearchCondition>, 2> conditions_;
    std::vector<Button> buttons_;
    std::vector<std::string> actions_;
    bool has_menus_ = false;
    bool right_stick_ = false;
    Vec2 picture_;
    Vec2 pointer_origin_;
    float cell_size_ = 1;

    std::vector<ArchiveEntry> archive_;
    std::unordered_map<Hash, std::size_t> quickest_;
    std::unordered_map<Hash, int> visits_;
    std::set<Hash> seen_;
    std::priority_queue<QueueItem> queue_;
    double least_miss_ = 0;
};

} // namespace

void search_any(SearchContext& context) {
    Explorer(context).search();
}

} // namespace tickyard::solve
