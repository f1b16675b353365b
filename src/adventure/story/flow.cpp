// Runs each action in the abstract: it knows only the states and values that the action has set or found on its way,
// and takes every branch that the rest allows.
#include "adventure/story/story_file.h"
#include "core/transformed.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

/// For one action. What lies past either is taken to end well.
constexpr std::size_t most_situations = 2000;
constexpr std::size_t deepest = 12;

/// What a running list of steps has left.
struct Frame {
    const Step* first = nullptr;
    const Step* last = nullptr;
    /// It is a branch of the list before it, so a jump leaves both.
    bool is_branch = false;

    auto operator<=>(const Frame&) const = default;
};

struct Situation {
    std::vector<Frame> frames;
    /// It runs behind the player, where a loop that waits is welcome to be endless.
    bool behind = false;
    std::vector<SourceLine> locks;
    std::map<const Element*, int> known;

    auto operator<=>(const Situation&) const = default;
};

class FlowChecker {
public:
    FlowChecker(Story& story, Diagnostics& diagnostics) : story_(story), diagnostics_(diagnostics) {}

    void check() {
        if (const Element* first = story_.room(story_.first_room)->origin(story_.first_origin)) {
            explore(first->effect);
        }
        for (const Verb& verb : story_.verbs) {
            std::ranges::for_each(verb.replies, [&](const Steps& steps) { explore(steps); });
        }
        for_each_effect(story_, [&](const Steps& steps) {
            for_each_step(steps, [&](const Step& step) {
                if (step.op == Op::background) {
                    std::ranges::for_each(story_.element(step.id)->states,
                                          [&](const ElementState& state) { explore_unreached(state.effect, true); });
                }
            });
        });
        for (const Element& element : story_.elements) {
            std::ranges::for_each(element.actions, [&](const Action& action) { explore(action.effect); });
            if (element.type == Type::code || element.type == Type::timer || element.type == Type::region) {
                explore(element.effect, element.type != Type::code);
                explore(element.other_effect, element.type != Type::code);
            }
            for (const DialogLine& line : element.lines) {
                explore(line.effect);
                std::ranges::for_each(line.choices, [&](const DialogLine& choice) { explore(choice.effect); });
            }
            check_gotos(element);
        }
        // What nothing sets off yet must stand by itself.
        for (const Room& room : story_.rooms) {
            std::ranges::for_each(room.origins, [&](const Element& origin) { explore_unreached(origin.effect); });
        }
        for (const Element& element : story_.elements) {
            explore_unreached(element.effect);
            std::ranges::for_each(element.states, [&](const ElementState& state) { explore_unreached(state.effect); });
            std::ranges::for_each(element.triggers, [&](const Trigger& each) { explore_unreached(each.effect); });
        }
    }

private:
    struct Node {
        /// The step that it branched on.
        const Step* branch = nullptr;
        std::vector<std::size_t> sources;
        bool ends = false;
    };

    void doubt(SourceLine spot, const std::string& message, const std::string& hint) {
        if (reported_.insert(spot).second) {
            story_.doubts.error(story_.place(spot), message, hint);
        }
    }

    Situation calling(Situation situation, const Steps& steps, bool is_branch = false) {
        reached_.insert(&steps);
        for (std::vector<Frame>& frames = situation.frames;
             !frames.empty() && frames.back().first == frames.back().last; frames.pop_back()) {
            is_branch = is_branch && frames.back().is_branch;
        }
        situation.frames.push_back({steps.data(), steps.data() + steps.size(), is_branch});
        return situation;
    }

    void set_state(Situation& now, const Step& step) const {
        const Element* action = story_.element(step.id, Type::action);
        if (action == nullptr) {
            return;
        }
        const auto known = now.known.find(action);
        if (step.old.empty() || (known != now.known.end() && known->second == action->state_named(step.old))) {
            now.known[action] = *action->state_named(step.text);
        }
    }

    std::vector<Situation> trigger(Situation now, const Element& action) {
        for (bool more = true; more; now.frames.pop_back()) {
            more = now.frames.back().is_branch;
        }
        std::vector<Situation> next;
        for (int state = 0; state < std::ssize(action.states); ++state) {
            Situation branch = now;
            if (branch.known.try_emplace(&action, state).first->second == state) {
                next.push_back(calling(std::move(branch), action.states[static_cast<std::size_t>(state)].effect));
            }
        }
        return next;
    }

    std::vector<Situation> add(Situation now, const Element& integer, int amount) {
        const auto known = now.known.extract(&integer);
        const Trigger* certain = known ? integer.trigger_for(known.mapped() + amount) : nullptr;
        std::vector<Situation> next;
        for (const Trigger& each : integer.triggers) {
            if (!known || &each == certain) {
                next.push_back(calling(now, each.effect));
                if (each.value) {
                    next.back().known[&integer] = *each.value;
                }
            }
        }
        if (known ? certain == nullptr
                  : std::ranges::count(integer.triggers, std::optional<int>(), &Trigger::value) == 0) {
            next.push_back(std::move(now));
        }
        return next;
    }

    /// Goes on to the next step that sets off others, and returns what can follow it.
    std::vector<Situation> follow(Situation now, Node& node) {
        while (!now.frames.empty()) {
            auto& [first, last, is_branch] = now.frames.back();
            if (first == last) {
                now.frames.pop_back();
                continue;
            }
            const Step& step = *first++;
            node.branch = &step;
            switch (step.op) {
            case Op::lock:
                now.locks.push_back(step.spot);
                break;
            case Op::unlock:
                if (now.locks.empty()) {
                    doubt(step.spot, "this unlock has no lock before it", "remove it, or add '- system: [lock]'");
                } else {
                    now.locks.pop_back();
                }
                break;
            case Op::set_state:
                set_state(now, step);
                break;
            case Op::set_value:
                now.known[story_.element(step.id)] = static_cast<int>(step.number(0));
                break;
            case Op::wait:
            case Op::sleep:
                node.ends = node.ends || (now.behind && now.locks.empty());
                break;
            case Op::lua:
                now.known.clear();
                node.ends = true;
                break;
            case Op::branch:
            case Op::random:
            case Op::cutscene:
                return transformed(step.branches,
                                   [&](const Steps& branch) { return calling(now, branch, step.op != Op::cutscene); });
            case Op::exit:
                return {};
            case Op::trigger:
                return trigger(std::move(now), *story_.element(step.id));
            case Op::add:
                return add(std::move(now), *story_.element(step.id), static_cast<int>(step.number(0)));
            case Op::load:
                return {calling(std::move(now), story_.room(step.id)->origin(step.text)->effect)};
            case Op::dialog:
                // What is said may change anything, or finish the game.
                now.known.clear();
                node.ends = std::ranges::any_of(story_.element(step.id)->lines, can_branch);
                return {calling(std::move(now), story_.element(step.id)->effect)};
            default:
                break;
            }
        }
        for (const SourceLine lock : now.locks) {
            doubt(lock, "this lock is never unlocked",
                  "end with '- system: [unlock]'. A trigger is a jump, so steps after one do not run");
        }
        return {};
    }

    void explore(const Steps& steps, bool behind = false) {
        std::vector<Situation> situations{calling({.behind = behind}, steps)};
        std::map<Situation, std::size_t> places{{situations.front(), 0}};
        std::vector<Node> nodes(1);
        std::vector<std::size_t> ending;
        for (std::size_t at = 0; at < situations.size(); ++at) {
            const bool within_reach = at < most_situations && situations[at].frames.size() <= deepest;
            std::vector<Situation> next = within_reach ? follow(situations[at], nodes[at]) : std::vector<Situation>();
            if (next.empty() || nodes[at].ends) {
                ending.push_back(at);
            }
            for (Situation& each : next) {
                each.locks.resize(std::min(each.locks.size(), deepest));
                const auto [place, is_new] = places.try_emplace(each, situations.size());
                if (is_new) {
                    situations.push_back(std::move(each));
                    nodes.emplace_back();
                }
                nodes[place->second].sources.push_back(at);
            }
        }
        // From the ends backwards. Whatever that does not reach can only go round.
        std::vector<bool> can_end(nodes.size());
        while (!ending.empty()) {
            const std::size_t at = ending.back();
            ending.pop_back();
            if (!can_end[at]) {
                can_end[at] = true;
                ending.insert(ending.end(), nodes[at].sources.begin(), nodes[at].sources.end());
            }
        }
        std::size_t last = nodes.size();
        while (last > 0 && can_end[last - 1]) {
            --last;
        }
        if (const Step* step = last > 0 ? nodes[last - 1].branch : nullptr;
            step != nullptr && reported_.insert(step->spot).second) {
            diagnostics_.error(story_.place(step->spot),
                               fmt::format("this is an endless loop: '{}' always leads back here",
                                           step->id.empty() ? "each branch" : step->id),
                               "on the way round, set an action to a state that does not trigger it again");
        }
    }

    void explore_unreached(const Steps& steps, bool behind = false) {
        if (!steps.empty() && !reached_.contains(&steps)) {
            explore(steps, behind);
        }
    }

    static bool can_branch(const DialogLine& line) {
        const auto leaves = [](const Step& step) {
            return step.op == Op::exit || step.op == Op::dialog || step.op == Op::trigger || step.op == Op::add ||
                   step.op == Op::set_state || step.op == Op::lua || !step.branches.empty();
        };
        return !line.choices.empty() || !line.conditions.empty() || std::ranges::any_of(line.effect, leaves);
    }

    void check_gotos(const Element& dialog) {
        const std::size_t count = dialog.lines.size();
        std::vector<std::size_t> walked_from(count, count);
        for (std::size_t start = 0; start < count; ++start) {
            std::size_t at = start;
            const DialogLine* jump = nullptr;
            while (at < count && walked_from[at] == count && !can_branch(dialog.lines[at])) {
                walked_from[at] = start;
                const DialogLine& line = dialog.lines[at];
                jump = line.go.empty() ? jump : &line;
                at = line.go.empty() ? at + 1 : static_cast<std::size_t>(*dialog.line_labelled(line.go));
            }
            if (at < count && walked_from[at] == start && jump != nullptr) {
                diagnostics_.error(story_.place(jump->spot),
                                   "this is an endless loop: the lines go round with no choice",
                                   "go to a set of choices, or to 'end'");
            }
        }
    }

    Story& story_;
    Diagnostics& diagnostics_;
    std::set<const Steps*> reached_;
    std::set<SourceLine> reported_;
};

} // namespace

void check_flow(Story& story, Diagnostics& diagnostics) {
    FlowChecker(story, diagnostics).check();
}

} // namespace tickyard::adventure
