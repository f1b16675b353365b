#include "solve/adventure/expansion.h"

#include "adventure/world.h"
#include "tickyard/core/fields.h"

#include <fmt/format.h>

namespace tickyard::solve {
namespace {

using namespace adventure;

constexpr int longest_transition = 3600 * tick_rate;

/// A hash of these elements' states, and of whether they are hidden.
Hash key_of_values(const World& world, const Elements& elements, const Counters& counters) {
    Hash key = 0;
    for (const std::size_t element : elements) {
        key = element < world.values.size()
                  ? hash_combine(key, static_cast<Hash>(counters.canonical_value(element, world.values[element])) + 1)
                  : key;
    }
    for (const ElementOverride& change : world.state.changes) {
        if (!change.visible.value_or(true) && elements.contains(world.story->element(change.id)->index)) {
            key += hash_bytes(change.id);
        }
    }
    return key;
}

bool has_keypad(const World& world) {
    return std::ranges::any_of(world.state.windows,
                               [&](const std::string& id) { return world.story->element(id)->type == Type::code; });
}

/// The same for the whole game, as it would be with nothing running.
Hash key_at_rest(const World& world, const SliceContext& slice_context) {
    Hash key = hash_bytes(world.state.player.room, key_of_values(world, slice_context.slice, slice_context.counters) +
                                                       (world.state.finished ? 1 : 0));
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
        } else if (!world_.state.finished && world_.waits_for_player()) {
            const std::vector<const adventure::DialogLine*> choices = world_.choices();
            for (std::size_t number = 1; number <= choices.size(); ++number) {
                play({fmt::format("choose {}", number), choices[number - 1]->text, choices[number - 1]->spot}, true);
            }
            try_keypad();
            if (choices.empty()) {
                std::ranges::for_each(slice_context_.interactions.possible(world_),
                                      [&](std::size_t interaction) { try_interaction(interaction); });
            }
        }
        return std::move(made_);
    }

private:
    void try_keypad() {
        if (!has_keypad(world_) || world_.state.locks > 0) {
            return;
        }
        const Element& window = *world_.window();
        if (window.type == Type::code) {
            play({fmt::format("code {}", fmt::join(window.answer, " ")), "", window.spot}, true);
        }
        play({"close", "", window.spot}, true);
    }

    void try_interaction(std::size_t index) {
        const Interaction& interaction = slice_context_.interactions.all()[index];
        if (interaction.hint != nullptr) {
            note(interaction.occurrences.front());
            return;
        }
        if (!slice_context_.acts[index]) {
            const Hash showing = hash_combine(key_of_values(world_, interaction.reads, slice_context_.counters), index);
            // A condition may be about anything at all, so then every case counts.
            if (!slice_context_.shows[index] ||
                (slice_context_.shown.contains(showing) && !slice_context_.context.has_conditions())) {
                return;
            }
            made_.shown.push_back(showing);
        }
        if (interaction.action != nullptr) {
            note(interaction.occurrences.front());
        }
        play({interaction.command(), "",
              interaction.action != nullptr ? interaction.action->spot : interaction.owner->spot},
             slice_context_.acts[index]);
    }

    void note(Hash occurrence) {
        if (!slice_context_.occurred.contains(occurrence)) {
            made_.occurred.push_back(occurrence);
        }
    }

    void look(const Game& game, const World& world, const Transition& transition, bool at_everything) {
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
        for (std::size_t which = 0; which < made_.met.size() && transition.ticks > 0; ++which) {
            if (const auto& condition = which == 0 ? options.until : options.never;
                condition && !made_.met[which] && is_met(*condition, game)) {
                made_.met[which] = {transition, transition.ticks - transition.interrupted_after - 1};
            }
        }
    }

    void step(Game& game, Transition& transition, const std::string& command) {
        ++made_.ticks;
        ++transition.ticks;
        step_alone(game, command.empty() ? Input{} : Input{.commands = {command}});
    }

    /// A click may come at any time. It makes a difference only once an action has changed something, and is not
    /// locked.
    void play(Transition transition, bool leads_on) {
        std::unique_ptr<Game> game = game_.clone();
        const World& world = *World::in(*game);
        const bool opening = transition.command.empty();
        std::vector<std::pair<Transition, std::unique_ptr<Game>>> cut_short;
        Hash last_key = opening ? 0 : key_at_rest(world_, slice_context_);
        try {
            if (!opening) {
                step(*game, transition, transition.command);
            }
            for (std::optional<Hash> pulse;; step(*game, transition, "")) {
                const bool over = world.waits_for_player() || transition.ticks > longest_transition;
                if (std::exchange(pulse, step_signature(world.state)) == pulse && !over && transition.ticks != 1) {
                    continue;
                }
                look(*game, world, transition, opening);
                if (over) {
                    break;
                }
                if (leads_on && world.state.locks == 0 && !world.state.tasks.empty() && !world.in_dialog() &&
                    std::exchange(last_key, key_at_rest(world, slice_context_)) != last_key) {
                    cut_short.emplace_back(transition, game->clone());
                }
            }
        } catch (const Error& error) {
            made_.error.emplace(error, transition);
            return;
        }
        if (leads_on) {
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
        try {
            for (step(*game, transition, transition.interruption);
                 !world.waits_for_player() && transition.ticks <= longest_transition;) {
                step(*game, transition, "");
            }
        } catch (const Error& error) {
            made_.error.emplace(error, transition);
            return;
        }
        look(*game, world, transition, false);
        made_.successors.push_back({std::move(transition), slice_context_.key_of(world), std::move(game)});
    }

    const Game& game_;
    const World& world_;
    const SliceContext& slice_context_;
    Expansion made_;
};

} // namespace

std::string Transition::play_lines() const {
    std::string comment = words.empty() ? "" : "  # " + words;
    std::ranges::replace(comment, '\n', ' ');
    return (command.empty() ? "" : fmt::format("then send {}{}\n", command, comment)) +
           (interruption.empty()
                ? ""
                : fmt::format("+{} send {}  # a click, before that is over\n", interrupted_after, interruption));
}

std::string Transition::text() const {
    const std::string name =
        command.empty() ? "the opening" : (words.empty() ? command : fmt::format("choose \"{}\"", words));
    return interruption.empty() ? name : name + ", cut short by a click";
}

void Transition::replay(Game& game) const {
    for (int tick = 0; tick < ticks; ++tick) {
        const std::string given =
            tick == 0 && !command.empty() ? command : (tick == interrupted_after ? interruption : "");
        step_alone(game, given.empty() ? Input{} : Input{.commands = {given}});
    }
}

SliceContext::SliceContext(const SearchContext& of, const Interactions& all, const Counters& integers,
                           Elements elements)
    : context(of), interactions(all), counters(integers), slice(std::move(elements)) {
    for (const Interaction& interaction : interactions.all()) {
        acts.push_back(
            std::ranges::any_of(interaction.writes, [&](std::size_t element) { return slice.contains(element); }));
        shows.push_back(std::ranges::includes(slice, interaction.reads));
    }
}

Hash SliceContext::key_of(const World& world) const {
    // Any number of replies up to 8 divides it.
    constexpr std::uint32_t reply_cycle = 840;
    const Hash rest =
        key_at_rest(world, *this) + (interactions.replies_matter() ? world.state.replies % reply_cycle : 0);
    return world.state.tasks.empty()
               ? rest
               : hash_combine(rest, tickyard::hash_of(world.state.tasks) + static_cast<Hash>(world.state.locks));
}

Expansion expand(const Game& game, const SliceContext& slice_context, bool opening) {
    return Expander(game, slice_context).expand(opening);
}

} // namespace tickyard::solve
