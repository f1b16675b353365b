#include "solve/adventure/expansion.h"

#include "adventure/world.h"
#include "core/text.h"
#include "solve/adventure/scripts.h"
#include "tickyard/core/fields.h"
#include "timeline/input_script_writer.h"

#include <fmt/format.h>

namespace tickyard::solve {
namespace {

using namespace adventure;

constexpr int longest_transition = 3600 * tick_rate;

/// How long it waits for something to happen, beyond the longest timer.
constexpr int patience = 60 * tick_rate;

/// How often it tries an action that rolls dice.
constexpr int throws = 8;

/// The command that ends a wait. It is harmless at any time.
constexpr std::string_view waking_command = "skip";

/// A hash of these elements' states, of whether they are hidden, and of where the things among them have been put.
Hash key_of_values(const World& world, const Elements& elements, const Counters& counters) {
    Hash key = 0;
    for (const std::size_t element : elements) {
        key = element < world.values.size()
                  ? hash_combine(key, static_cast<Hash>(counters.canonical_value(element, world.values[element])) + 1)
                  : key;
    }
    for (const ElementOverride& change : world.state.changes) {
        const Element& element = *world.story->element(change.id);
        if (elements.contains(element.index)) {
            const auto glide = std::ranges::find(world.state.glides, change.id, &Glide::id);
            const Vec2 at = glide != world.state.glides.end() ? glide->to : change.at.value_or(element.at);
            key += change.visible.value_or(true) ? 0 : hash_bytes(change.id);
            key += element.type == Type::object && at != element.at ? hash_bytes(change.id, tickyard::hash_of(at)) : 0;
        }
    }
    const Person& player = world.state.player;
    return elements.contains(world.values.size()) ? hash_bytes(player.room + " " + player.id, key) : key;
}

bool has_keypad(const World& world) {
    return std::ranges::any_of(world.state.windows,
                               [&](const std::string& id) { return world.story->element(id)->type == Type::code; });
}

/// The same for the whole game, as it would be with nothing running.
Hash key_at_rest(const World& world, const SliceContext& slice_context) {
    Hash key = key_of_values(world, slice_context.slice, slice_context.counters) + (world.state.finished ? 1 : 0);
    for (const Person& person : world.state.people) {
        key += person.roams ? hash_bytes(person.id + " " + person.room, person.follows ? 2 : 3) : 0;
    }
    for (const Belonging& belonging : world.state.belongings) {
        key += tickyard::hash_of(belonging);
    }
    for (const std::string& choice : world.state.spent) {
        key += hash_bytes(choice, 1);
    }
    return has_keypad(world) ? hash_combine(key, tickyard::hash_of(world.state.windows)) : key;
}

/// Changes whenever a step has run.
Hash step_signature(const State& state) {
    Hash pulse = state.speech.size();
    for (const RunningAction& task : state.tasks) {
        pulse = hash_combine(hash_combine(pulse + 1, task.steps.size()),
                             static_cast<Hash>(task.line) +
                                 (task.steps.empty() ? 0 : static_cast<Hash>(task.steps.front().spot.line) << 20));
    }
    return hash_bytes(state.said, pulse);
}

class Expander {
public:
    Expander(const Game& game, const SliceContext& slice_context)
        : game_(game), world_(*World::in(game)), slice_context_(slice_context) {}

    Expansion expand(bool opening) {
        if (opening) {
            play({}, true);
            look_at_start();
        } else if (!world_.state.finished && world_.script_has_input()) {
            for (const Technique& move : slice_context_.moves) {
                play({.move = &move}, true);
            }
        } else if (!world_.state.finished && world_.waits_for_player()) {
            const std::vector<const adventure::DialogLine*> choices = world_.choices();
            for (std::size_t number = 1; number <= choices.size(); ++number) {
                try_command({fmt::format("choose {}", number), choices[number - 1]->text, choices[number - 1]->spot});
            }
            try_keypad();
            if (choices.empty()) {
                std::ranges::for_each(slice_context_.interactions.possible(world_),
                                      [&](std::size_t interaction) { try_interaction(interaction); });
            }
            if (slice_context_.is_loose) {
                try_waiting();
            }
        }
        return std::move(made_);
    }

private:
    /// An input script can check nothing before its first tick. So if the opening takes none, the questions are asked
    /// after one idle tick, before any command has changed their answers.
    void look_at_start() {
        if (made_.ticks > 0 || slice_context_.context.wants_dead_ends()) {
            return;
        }
        const std::unique_ptr<Game> game = game_.clone();
        Transition idle;
        try {
            step(*game, idle);
            look(*game, *World::in(*game), idle, false);
        } catch (const Error& error) {
            made_.error.emplace(error, idle);
        }
    }

    void try_command(Transition transition) {
        for (; transition.delay < (slice_context_.rolls_dice ? throws : 1); ++transition.delay) {
            play(transition, true);
        }
    }

    /// Until something changes by itself.
    void try_waiting() {
        const Story& story = *world_.story;
        int longest = patience;
        for (const std::size_t timer : story.timers) {
            longest = std::max(longest, patience + static_cast<int>(story.elements[timer].every * tick_rate));
        }
        // Every state may wait, so one wait must be a small part of the budget.
        longest = static_cast<int>(std::min<std::int64_t>(longest, slice_context_.context.report.budget / 100));
        if (story.timers.empty() && !story.scripts && world_.state.tasks.empty()) {
            return;
        }
        const std::unique_ptr<Game> game = game_.clone();
        const World& world = *World::in(*game);
        const Hash key = key_at_rest(world_, slice_context_);
        Transition waiting{std::string(waking_command)};
        try {
            for (Transition idle; waiting.delay < longest && world.waits_for_player(); ++waiting.delay) {
                if ((world.values != world_.values || world.state.finished) &&
                    key_at_rest(world, slice_context_) != key) {
                    break;
                }
                step(*game, idle);
            }
        } catch (const Error&) {
            // Playing it once more reports that.
            ++waiting.delay;
        }
        if (waiting.delay < longest || slice_context_.key_of(world) != slice_context_.key_of(world_)) {
            play(waiting, true);
        }
    }

    void try_keypad() {
        if (!has_keypad(world_) || world_.is_locked()) {
            return;
        }
        const Element& window = *world_.window();
        if (window.type == Type::code) {
            std::vector<std::string> keys = world_.element_state(window).answer;
            try_command({fmt::format("code {}", fmt::join(keys, " ")), "", window.spot});
            const auto other =
                std::ranges::find_if(window.keys, [&](const Key& key) { return key.value != keys.front(); });
            if (!window.other_effect.empty() && other != window.keys.end()) {
                keys.front() = other->value;
                try_command({fmt::format("code {}", fmt::join(keys, " ")), "", window.spot});
            }
        }
        play({"close", "", window.spot}, true);
    }

    bool can_point_at(const Interaction& interaction) {
        if (interaction.owner->type == Type::region || interaction.verb == "switch") {
            return true;
        }
        return std::ranges::all_of(std::array{interaction.owner, interaction.target}, [&](const Element* element) {
            if (element == nullptr || world_.is_carried(*element)) {
                return true;
            }
            std::string obstacle =
                slice_context_.interactions.pointing().obstacle(world_, *world_.element(element->id));
            const bool is_clear = obstacle.empty();
            if (const auto known = slice_context_.obstacles.find(element->index);
                known == slice_context_.obstacles.end() || (is_clear && !known->second.empty())) {
                made_.obstacles.emplace_back(element->index, std::move(obstacle));
            }
            return is_clear;
        });
    }

    void try_interaction(std::size_t index) {
        const Interaction& interaction = slice_context_.interactions.all()[index];
        if (interaction.hint != nullptr) {
            note(interaction.occurrences.front());
            return;
        }
        if (!can_point_at(interaction)) {
            return;
        }
        if (!slice_context_.acts[index]) {
            const Hash showing = hash_combine(key_of_values(world_, interaction.reads, slice_context_.counters), index);
            // A condition may be about anything at all, so then every case counts.
            if (!slice_context_.shows[index] ||
                (slice_context_.shown.contains(showing) && slice_context_.context.wants_dead_ends())) {
                return;
            }
            made_.shown.push_back(showing);
        }
        if (interaction.action != nullptr) {
            note(interaction.occurrences.front());
        }
        const Transition transition{interaction.command(), "",
                                    interaction.action != nullptr ? interaction.action->spot : interaction.owner->spot};
        if (slice_context_.acts[index] && interaction.rolls_dice) {
            try_command(transition);
        } else {
            play(transition, slice_context_.acts[index]);
        }
    }

    void note(Hash occurrence) {
        if (!slice_context_.occurred.contains(occurrence)) {
            made_.occurred.push_back(occurrence);
        }
    }

    void look(const Game& game, const World& world, const Transition& transition, bool at_everything) {
        if (strayed_) {
            return;
        }
        for (const Speech& speech : world.state.speech) {
            note(occurrence_of(speech.text));
        }
        for (const adventure::DialogLine* choice : world.choices()) {
            note(occurrence_of(choice->text));
        }
        note(occurrence_of("", world.state.player.room));
        for (std::size_t index = 0; index < world.values.size(); ++index) {
            if (at_everything || world.values[index] != world_.values[index]) {
                const Element& element = world.story->elements[index];
                note(element.states.empty() ? 0 : occurrence_of(element.id, world.element_state(element).id));
            }
        }
        const Options& options = slice_context_.context.options;
        for (std::size_t which = 0; which < made_.met.size() && transition.ticks > transition.last_line(); ++which) {
            if (const SearchCondition* condition = slice_context_.watched[which];
                condition != nullptr && !made_.met[which] && is_met(*condition, game)) {
                made_.met[which] = {transition, transition.ticks - transition.last_line() - 1};
            }
        }
        if (const double score = score_of(options, game);
            score > made_.score && transition.ticks > transition.last_line()) {
            made_.score = score;
            made_.peak = {transition, transition.ticks - transition.last_line() - 1};
        }
    }

    void step(Game& game, Transition& transition) {
        ++made_.ticks;
        step_alone(game, transition.input_at(transition.ticks++));
        strayed_ = strayed_ || has_strayed(slice_context_.context.options, game);
    }

    /// A click may come at any time. It makes a difference only once an action has changed something, and is not
    /// locked.
    void play(Transition transition, bool leads_on) {
        std::unique_ptr<Game> game = game_.clone();
        const World& world = *World::in(*game);
        const bool opening = transition.is_opening();
        strayed_ = false;
        std::vector<std::pair<Transition, std::unique_ptr<Game>>> cut_short;
        Hash last_key = opening ? 0 : key_at_rest(world_, slice_context_);
        try {
            while (!opening && transition.ticks <= transition.last_line()) {
                if (transition.move != nullptr) {
                    look(*game, world, transition, false);
                }
                step(*game, transition);
            }
            for (std::optional<Hash> pulse;; step(*game, transition)) {
                const bool over = world.waits_for_player() || transition.ticks > longest_transition;
                if (std::exchange(pulse, step_signature(world.state)) == pulse && !over && transition.ticks != 1) {
                    continue;
                }
                look(*game, world, transition, opening);
                if (over) {
                    break;
                }
                if (leads_on && !strayed_ && transition.move == nullptr && !world.is_locked() && world.is_busy() &&
                    !world.in_dialog() && std::exchange(last_key, key_at_rest(world, slice_context_)) != last_key) {
                    cut_short.emplace_back(transition, game->clone());
                }
            }
        } catch (const Error& error) {
            made_.error.emplace(error, transition);
            return;
        }
        if (leads_on && !strayed_) {
            made_.successors.push_back({transition, slice_context_.key_of(world), std::move(game)});
        }
        for (auto& [begun, at] : cut_short) {
            interrupt(std::move(begun), std::move(at));
        }
    }

    void interrupt(Transition transition, std::unique_ptr<Game> game) {
        const World& world = *World::in(*game);
        transition.interruption = fmt::format("walk {:.0f} {:.0f}", world.state.player.at.x, world.state.player.at.y);
        transition.interrupted_after = transition.ticks;
        strayed_ = false;
        try {
            for (step(*game, transition); !world.waits_for_player() && transition.ticks <= longest_transition;) {
                step(*game, transition);
            }
        } catch (const Error& error) {
            made_.error.emplace(error, transition);
            return;
        }
        look(*game, world, transition, false);
        if (!strayed_) {
            made_.successors.push_back({std::move(transition), slice_context_.key_of(world), std::move(game)});
        }
    }

    const Game& game_;
    const World& world_;
    const SliceContext& slice_context_;
    Expansion made_;
    /// In the transition that is being played.
    bool strayed_ = false;
};

} // namespace

int Transition::last_line() const {
    return !interruption.empty() ? interrupted_after : (move != nullptr ? static_cast<int>(move->ticks.size()) : delay);
}

Input Transition::input_at(int tick) const {
    if (move != nullptr) {
        if (tick < std::ssize(move->ticks)) {
            return move->ticks[static_cast<std::size_t>(tick)];
        }
        // The pointer stays where it was left.
        return {.commands = std::vector(tick == last_line() ? 1 : 0, std::string(waking_command)),
                .pointer = move->ticks.back().pointer};
    }
    const std::string& given =
        tick == delay && !command.empty() ? command : (tick == interrupted_after ? interruption : std::string());
    return given.empty() ? Input{} : Input{.commands = {given}};
}

std::string Transition::play_lines() const {
    if (move != nullptr) {
        std::string lines = fmt::format("then expect locked == true  # {}\n", printable(move->name));
        Input held;
        for (int tick = 0, last = 0; tick <= last_line(); ++tick) {
            if (const std::string changes = input_lines("+0", held, input_at(tick)); !changes.empty()) {
                lines += fmt::format("+{}{}", tick - std::exchange(last, tick), changes.substr(2));
            }
        }
        return lines;
    }
    std::string comment = command == waking_command ? "  # after a wait" : (words.empty() ? "" : "  # " + words);
    std::ranges::replace(comment, '\n', ' ');
    std::string lines;
    if (!command.empty()) {
        const std::string lead = delay > 0 ? fmt::format("then expect finished == false\n+{}", delay) : "then";
        lines = fmt::format("{} send {}{}\n", lead, command, comment);
    }
    if (!interruption.empty()) {
        lines += fmt::format("+{} send {}  # a click, before that is over\n", interrupted_after - delay, interruption);
    }
    return lines;
}

std::string Transition::text() const {
    if (move != nullptr) {
        return move->name;
    }
    const std::string name = command.empty() ? "the opening"
                             : command == waking_command
                                 ? "wait"
                                 : (words.empty() ? command : fmt::format("choose \"{}\"", words));
    return interruption.empty() ? name : name + ", cut short by a click";
}

void Transition::replay(Game& game) const {
    for (int tick = 0; tick < ticks; ++tick) {
        step_alone(game, input_at(tick));
    }
}

SliceContext::SliceContext(const SearchContext& of, const Interactions& all, const Counters& integers,
                           Elements elements)
    : context(of), interactions(all), counters(integers), slice(std::move(elements)),
      is_loose(interactions.loose_end_in(slice).has_value()), moves(declared_techniques(context)) {
    const World& start = *World::in(*context.start);
    // The variables of a script that runs on every tick would make every state a new one.
    if (scripts_touch_story(*start.story) && !start.story->scripts->has_function("step")) {
        script_changes.emplace(*start.simulation());
    }
    watched = {context.options.until ? &*context.options.until : nullptr,
               context.options.never ? &*context.options.never : nullptr};
    for (const Interaction& interaction : interactions.all()) {
        acts.push_back(
            std::ranges::any_of(interaction.writes, [&](std::size_t element) { return slice.contains(element); }));
        rolls_dice = rolls_dice || (is_loose && acts.back() && interaction.rolls_dice);
        shows.push_back(std::ranges::includes(slice, interaction.reads));
    }
}

Hash SliceContext::key_of(const World& world) const {
    // Any number of replies up to 8 divides it.
    constexpr std::uint32_t reply_cycle = 840;
    const State& state = world.state;
    Hash key = key_at_rest(world, *this) + (interactions.replies_matter() ? state.replies % reply_cycle : 0);
    for (const RunningAction& task : state.tasks) {
        // A Lua task's id only counts those that there have been.
        RunningAction plain = task;
        plain.script = std::min<std::int64_t>(plain.script, 1);
        if (task.thread.empty()) {
            key = hash_combine(key, tickyard::hash_of(plain) + static_cast<Hash>(state.locks));
        } else if (is_loose && world.story->element(task.source, Type::action) != nullptr) {
            key += hash_bytes(task.source);
        }
    }
    if (script_changes) {
        script_changes->for_each(*world.simulation(), [&](const Change& change) {
            key += mix_bits(hash_at(change.path.hash, change.value));
        });
    }
    if (is_loose && (!world.room().plan->barriers.empty() || !world.room().regions.empty())) {
        constexpr float square = 100;
        key = hash_combine(key, tickyard::hash_of(Vec2{std::round(state.player.at.x / square),
                                                       std::round(state.player.at.y / square)}));
    }
    return key;
}

Expansion expand(const Game& game, const SliceContext& slice_context, bool opening) {
    return Expander(game, slice_context).expand(opening);
}

} // namespace tickyard::solve
