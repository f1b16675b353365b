// For a game of which nothing is known but its controls. It keeps the quickest way to each situation, goes back to one
// that it has seldom tried, and plays at random from there (Go-Explore, Ecoffet and others, 2019).
#include "core/text.h"
#include "sim/probe.h"
#include "sim/trial.h"
#include "solve/facts.h"
#include "solve/technique.h"
#include "tickyard/core/random.h"

#include <queue>
#include <unordered_map>

namespace tickyard::solve {
namespace {

constexpr std::int64_t usual_budget = 500'000;
constexpr std::size_t outings_a_batch = 16;
constexpr int holds_an_outing = 8;
constexpr std::size_t most_situations = 20'000;

/// Beyond these, a situation is played again from the nearest before it that is kept. A sand world's clone is large.
constexpr std::size_t most_clones = 1500;

struct Hold {
    Input input;
    int ticks = 1;
};

struct Situation {
    std::size_t parent = 0;
    std::vector<Hold> holds;
    int ticks = 0;
    Hash key = 0;
    Hash cell = 0;
    Facts facts;
    /// How far the condition's number is from what is wanted.
    double miss = 0;
    std::unique_ptr<Game> game;
};

struct Outing {
    std::size_t from = 0;
    std::int64_t ticks = 0;
    std::vector<Situation> situations;
    /// Where `until` and `never` were met.
    std::array<std::optional<Situation>, 2> met;
    std::optional<std::pair<Error, Situation>> error;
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
    for (const char* path : {"level", "finished"}) {
        add_facts(facts, hash_bytes(path), game.probe(path).value_or(Value()));
    }
    return facts;
}

class Explorer {
public:
    explicit Explorer(Quest& quest)
        : quest_(quest), techniques_(declared_techniques(quest)), sieve_(probed_facts(*quest.start)),
          conditions_{quest.has_conditions() ? quest.options.until : parse_expectation("finished == true"),
                      quest.options.never} {
        Buttons pressed;
        std::vector<Control> controls = quest.content.controls(quest.options.setup);
        for (const ButtonUse& use : quest.content.info().solver_hints.buttons) {
            controls.push_back({.button = use.button});
        }
        for (const Control& control : controls) {
            right_stick_ = right_stick_ || control.kind == Control::Kind::right_stick;
            if (control.kind == Control::Kind::button && !pressed.has(control.button)) {
                pressed.set(buttons_.emplace_back(control.button));
            }
        }
        Scene scene;
        try_view(*quest.start, scene, {});
        picture_ = scene.camera.pixels != Vec2{} ? scene.camera.pixels : Vec2{1280, 720};
        pointer_origin_ = scene.camera.pointer_origin;
        cell_size_ = scene.camera.pixels != Vec2{} ? 14 : 1;
    }

    void search() {
        Report& report = quest_.report;
        quest_.set_usual_budget(usual_budget);
        if (conditions_[0]) {
            report.goals.push_back({.name = quest_.has_conditions() ? "until" : "finished",
                                    .reached = false,
                                    .detail = text_of(*conditions_[0])});
        }
        report.ticks += sieve_.calibrate(*quest_.start, probed_facts);
        add(situation_of(*quest_.start, {}));
        for (std::uint64_t count = 0; (conditions_[0] || conditions_[1]) && quest_.may_go_on();
             count += outings_a_batch) {
            std::vector<Outing> outings(outings_a_batch);
            for (Outing& outing : outings) {
                outing.from = next();
            }
            quest_.jobs.for_each(outings.size(), [&](std::size_t index) {
                go_out(outings[index], {mixed(quest_.options.setup.seed, count + index)});
            });
            std::ranges::for_each(outings, [&](Outing& outing) { take_in(outing); });
        }
        report.places = std::ssize(quickest_);
    }

private:
    struct Turn {
        double cost;
        std::size_t situation;

        bool operator<(const Turn& other) const {
            return std::tie(cost, other.situation) > std::tie(other.cost, situation);
        }
    };

    Situation situation_of(const Game& game, Situation situation) const {
        const std::optional<Vec3> at = game.inspectable() != nullptr ? game.inspectable()->position(0) : std::nullopt;
        for (int axis = 0; axis < 3 && at; ++axis) {
            situation.cell = mixed(situation.cell, static_cast<Hash>(std::llround((*at)[axis] / cell_size_)));
        }
        situation.facts = sieve_.changes(probed_facts(game));
        situation.key = mixed(situation.cell, hash_of(situation.facts));
        const std::optional<SearchCondition>& wanted = conditions_[conditions_[0] ? 0 : 1];
        const std::optional<Value> value = wanted ? game.probe(wanted->path) : std::nullopt;
        if (const std::optional<double> number =
                value && value->is_number() ? parse_number(wanted->wanted) : std::nullopt) {
            situation.miss = std::abs(value->number() - *number);
        }
        return situation;
    }

    Hold random_hold(Random& random, const Input& last) const {
        const auto stick = [&] {
            return Stick{static_cast<std::int8_t>(100 * random.whole(-1, 1)),
                         static_cast<std::int8_t>(100 * random.whole(-1, 1))};
        };
        Input input{.pointer = last.pointer};
        input.left = random.whole(0, 2) == 0 || last.left == Stick{} ? stick() : last.left;
        input.right = right_stick_ && random.whole(0, 1) == 0 ? stick() : Stick{};
        for (const Button button : buttons_) {
            input.buttons.set(button, random.whole(0, static_cast<int>(buttons_.size())) == 0);
        }
        if (quest_.start->uses_pointer()) {
            input.pointer =
                Pointer::at(Vec2{random.between(0, picture_.x), random.between(0, picture_.y)} - pointer_origin_);
            input.buttons.set(Button::r2, random.whole(0, 1) == 0);
        }
        return {input, random.whole(1, quest_.report.rate / 2)};
    }

    std::vector<Hold> random_holds(Random& random) const {
        std::vector<Hold> holds;
        for (int count = 0; count < holds_an_outing; ++count) {
            const Hold hold = random_hold(random, holds.empty() ? Input{} : holds.back().input);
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
        const Situation& situation = situations_[index];
        if (index == 0 || situation.game) {
            return index == 0 ? quest_.start->clone() : situation.game->clone();
        }
        std::unique_ptr<Game> game = game_at(situation.parent, ticks);
        for (const Hold& hold : situation.holds) {
            for (int tick = 0; tick < hold.ticks; ++tick, ++ticks) {
                step_alone(*game, hold.input);
            }
        }
        return game;
    }

    void go_out(Outing& outing, Random random) const {
        const std::unique_ptr<Game> game = game_at(outing.from, outing.ticks);
        std::vector<Hold> played;
        int ticks = situations_[outing.from].ticks;
        const auto now = [&] { return Situation{outing.from, played, ticks}; };
        const auto fail = [&](const Error& error) {
            outing.ticks += cost_of(error);
            outing.error.emplace(error, now());
        };
        try {
            for (const Hold& hold : random_holds(random)) {
                for (played.push_back({hold.input, 0}); played.back().ticks < hold.ticks; ++outing.ticks) {
                    ++played.back().ticks;
                    ++ticks;
                    step_alone(*game, hold.input);
                    for (std::size_t which = 0; which < conditions_.size(); ++which) {
                        if (conditions_[which] && !outing.met[which] && is_met(*conditions_[which], *game)) {
                            outing.met[which] = now();
                        }
                    }
                }
                if (const std::optional<Error> error = outing.error ? std::nullopt : fault_in_view(*game)) {
                    fail(*error);
                }
                if (Situation situation = situation_of(*game, now()); is_worth_keeping(situation)) {
                    situation.game = game->clone();
                    outing.situations.push_back(std::move(situation));
                }
            }
        } catch (const Error& error) {
            fail(error);
        }
    }

    bool is_worth_keeping(const Situation& situation) const {
        const auto known = quickest_.find(situation.key);
        return situations_.size() < most_situations && (known == quickest_.end() || situation.miss < least_miss_ ||
                                                        2 * situation.ticks < situations_[known->second].ticks);
    }

    void add(Situation situation) {
        const std::size_t index = situations_.size();
        const bool nearer = index == 0 || situation.miss < least_miss_;
        least_miss_ = nearer ? situation.miss : least_miss_;
        // It goes first if it has a fact that was never seen in its cell.
        bool novel = seen_.insert(situation.cell).second || nearer;
        for (const Fact& fact : situation.facts) {
            novel = seen_.insert(mixed(mixed(situation.cell, fact.path), fact.value)).second || novel;
        }
        sieve_.learn(situation.facts);
        quickest_[situation.key] = index;
        turns_.push(
            {(novel ? 0 : 3) + 0.5 * visits_[situation.cell]++ / (1.0 + static_cast<double>(situation.facts.size())),
             index});
        situations_.push_back(std::move(situation));
        if (index > most_clones && (index - most_clones) % 16 != 0) {
            situations_[index - most_clones].game.reset();
        }
    }

    std::size_t next() {
        const Turn turn = turns_.top();
        turns_.pop();
        turns_.push({turn.cost + 1, turn.situation});
        return turn.situation;
    }

    std::vector<Input> inputs_to(const Situation& situation) const {
        std::vector<Input> inputs =
            situation.parent == 0 ? std::vector<Input>() : inputs_to(situations_[situation.parent]);
        for (const Hold& hold : situation.holds) {
            inputs.insert(inputs.end(), static_cast<std::size_t>(hold.ticks), hold.input);
        }
        return inputs;
    }

    void take_in(Outing& outing) {
        Report& report = quest_.report;
        report.ticks += outing.ticks;
        for (std::size_t which = 0; which < conditions_.size(); ++which) {
            if (outing.met[which] && conditions_[which]) {
                Finding& finding = which == 0 ? report.goals.front() : report.breaches.emplace_back(Finding{"never"});
                finding.reached = true;
                finding.detail = text_of(*std::exchange(conditions_[which], std::nullopt));
                finding.route = quest_.route_of(inputs_to(*outing.met[which]), finding.detail);
                finding.found_after = report.ticks;
            }
        }
        if (outing.error && quest_.is_news(outing.error->first)) {
            quest_.add_error(outing.error->first, inputs_to(outing.error->second));
        }
        for (Situation& situation : outing.situations) {
            if (is_worth_keeping(situation)) {
                add(std::move(situation));
            }
        }
    }

    Quest& quest_;
    const std::vector<Technique> techniques_;
    Sieve sieve_;
    /// `until` and `never`, while they have not been met.
    std::array<std::optional<SearchCondition>, 2> conditions_;
    std::vector<Button> buttons_;
    bool right_stick_ = false;
    Vec2 picture_;
    Vec2 pointer_origin_;
    float cell_size_ = 1;

    std::vector<Situation> situations_;
    std::unordered_map<Hash, std::size_t> quickest_;
    std::unordered_map<Hash, int> visits_;
    std::set<Hash> seen_;
    std::priority_queue<Turn> turns_;
    double least_miss_ = 0;
};

} // namespace

void search_any(Quest& quest) {
    Explorer(quest).search();
}

} // namespace tickyard::solve
