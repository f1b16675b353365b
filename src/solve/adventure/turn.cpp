#include "solve/adventure/turn.h"

#include "adventure/rules/director.h"
#include "adventure/world.h"
#include "tickyard/core/fields.h"

#include <fmt/format.h>

namespace tickyard::solve {
namespace {

using namespace adventure;

constexpr int longest_turn = 3600 * tick_rate;

/// Of these elements' states, and whether they are hidden.
Hash key_of_values(const World& world, const Elements& elements, const Counters& counters) {
    Hash key = 0;
    for (const std::size_t element : elements) {
        key = element < world.values.size()
                  ? mixed(key, static_cast<Hash>(counters.telling_value(element, world.values[element])) + 1)
                  : key;
    }
    for (const Change& change : world.state.changes) {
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
Hash key_at_rest(const World& world, const Scope& scope) {
    Hash key = hash_bytes(world.state.player.room,
                          key_of_values(world, scope.slice, scope.counters) + (world.state.finished ? 1 : 0));
    for (const std::string& choice : world.state.spent) {
        key += hash_bytes(choice, 1);
    }
    return has_keypad(world) ? mixed(key, tickyard::hash_of(world.state.windows)) : key;
}

/// Changes whenever a step has run.
Hash pulse_of(const State& state) {
    Hash pulse = state.speech.size();
    for (const Task& task : state.tasks) {
        pulse = mixed(mixed(pulse + 1, task.steps.size()),
                      static_cast<Hash>(task.line) +
                          (task.steps.empty() ? 0 : static_cast<Hash>(task.steps.front().spot.line) << 20));
    }
    return hash_bytes(state.said, pulse);
}

class Expander {
public:
    Expander(const Game& game, const Scope& scope) : game_(game), world_(*World::in(game)), scope_(scope) {}

    Expansion expand(bool opening) {
        if (opening) {
            play({}, true);
        } else if (!world_.state.finished && waits_for_player(world_)) {
            const std::vector<const adventure::Line*> choices = world_.choices();
            for (std::size_t number = 1; number <= choices.size(); ++number) {
                play({fmt::format("choose {}", number), choices[number - 1]->text, choices[number - 1]->spot}, true);
            }
            try_keypad();
            if (choices.empty()) {
                std::ranges::for_each(scope_.deeds.possible(world_), [&](std::size_t deed) { try_deed(deed); });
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

    void try_deed(std::size_t index) {
        const Deed& deed = scope_.deeds.all()[index];
        if (deed.hint != nullptr) {
            note(deed.occurrences.front());
            return;
        }
        if (!scope_.acts[index]) {
            const Hash showing = mixed(key_of_values(world_, deed.reads, scope_.counters), index);
            // A condition may be about anything at all, so then every case counts.
            if (!scope_.shows[index] || (scope_.shown.contains(showing) && !scope_.quest.has_conditions())) {
                return;
            }
            made_.shown.push_back(showing);
        }
        if (deed.action != nullptr) {
            note(deed.occurrences.front());
        }
        play({deed.command(), "", deed.action != nullptr ? deed.action->spot : deed.owner->spot}, scope_.acts[index]);
    }

    void note(Hash occurrence) {
        if (!scope_.occurred.contains(occurrence)) {
            made_.occurred.push_back(occurrence);
        }
    }

    void look(const Game& game, const World& world, const Turn& turn, bool at_everything) {
        for (const Speech& speech : world.state.speech) {
            note(occurrence_of(speech.text));
        }
        for (const adventure::Line* choice : world.choices()) {
            note(occurrence_of(choice->text));
        }
        note(occurrence_of("", world.state.player.room));
        for (std::size_t index = 0; index < world.values.size(); ++index) {
            if (at_everything || world.values[index] != world_.values[index]) {
                const Element& element = world.story->elements[index];
                note(element.states.empty() ? 0 : occurrence_of(element.id, world.guise(element).id));
            }
        }
        const Options& options = scope_.quest.options;
        for (std::size_t which = 0; which < made_.met.size() && turn.ticks > 0; ++which) {
            if (const auto& condition = which == 0 ? options.until : options.never;
                condition && !made_.met[which] && is_met(*condition, game)) {
                made_.met[which] = {turn, turn.ticks - turn.interrupted_after - 1};
            }
        }
    }

    void step(Game& game, Turn& turn, const std::string& command) {
        ++made_.ticks;
        ++turn.ticks;
        step_alone(game, command.empty() ? Input{} : Input{.commands = {command}});
    }

    /// A click may come at any time. It makes a difference only once an action has changed something, and is not
    /// locked.
    void play(Turn turn, bool leads_on) {
        std::unique_ptr<Game> game = game_.clone();
        const World& world = *World::in(*game);
        const bool opening = turn.command.empty();
        std::vector<std::pair<Turn, std::unique_ptr<Game>>> cut_short;
        Hash last_key = opening ? 0 : key_at_rest(world_, scope_);
        try {
            if (!opening) {
                step(*game, turn, turn.command);
            }
            for (std::optional<Hash> pulse;; step(*game, turn, "")) {
                const bool over = waits_for_player(world) || turn.ticks > longest_turn;
                if (std::exchange(pulse, pulse_of(world.state)) == pulse && !over && turn.ticks != 1) {
                    continue;
                }
                look(*game, world, turn, opening);
                if (over) {
                    break;
                }
                if (leads_on && world.state.locks == 0 && !world.state.tasks.empty() && !world.in_dialog() &&
                    std::exchange(last_key, key_at_rest(world, scope_)) != last_key) {
                    cut_short.emplace_back(turn, game->clone());
                }
            }
        } catch (const Error& error) {
            made_.error.emplace(error, turn);
            return;
        }
        if (leads_on) {
            made_.successors.push_back({turn, scope_.key_of(world), std::move(game)});
        }
        for (auto& [begun, at] : cut_short) {
            interrupt(std::move(begun), std::move(at));
        }
    }

    void interrupt(Turn turn, std::unique_ptr<Game> game) {
        const World& world = *World::in(*game);
        turn.interruption = fmt::format("walk {:.0f} {:.0f}", world.state.player.at.x, world.state.player.at.y);
        turn.interrupted_after = turn.ticks;
        try {
            for (step(*game, turn, turn.interruption); !waits_for_player(world) && turn.ticks <= longest_turn;) {
                step(*game, turn, "");
            }
        } catch (const Error& error) {
            made_.error.emplace(error, turn);
            return;
        }
        look(*game, world, turn, false);
        made_.successors.push_back({std::move(turn), scope_.key_of(world), std::move(game)});
    }

    const Game& game_;
    const World& world_;
    const Scope& scope_;
    Expansion made_;
};

} // namespace

std::string Turn::script() const {
    std::string comment = words.empty() ? "" : "  # " + words;
    std::ranges::replace(comment, '\n', ' ');
    return (command.empty() ? "" : fmt::format("then send {}{}\n", command, comment)) +
           (interruption.empty()
                ? ""
                : fmt::format("+{} send {}  # a click, before that is over\n", interrupted_after, interruption));
}

std::string Turn::text() const {
    const std::string name =
        command.empty() ? "the opening" : (words.empty() ? command : fmt::format("choose \"{}\"", words));
    return interruption.empty() ? name : name + ", cut short by a click";
}

void Turn::play_again(Game& game) const {
    for (int tick = 0; tick < ticks; ++tick) {
        const std::string given =
            tick == 0 && !command.empty() ? command : (tick == interrupted_after ? interruption : "");
        step_alone(game, given.empty() ? Input{} : Input{.commands = {given}});
    }
}

Scope::Scope(const Quest& of, const Deeds& all, const Counters& integers, Elements elements)
    : quest(of), deeds(all), counters(integers), slice(std::move(elements)) {
    for (const Deed& deed : deeds.all()) {
        acts.push_back(std::ranges::any_of(deed.writes, [&](std::size_t element) { return slice.contains(element); }));
        shows.push_back(std::ranges::includes(slice, deed.reads));
    }
}

Hash Scope::key_of(const World& world) const {
    // Any number of replies up to 8 divides it.
    constexpr std::uint32_t reply_cycle = 840;
    const Hash rest = key_at_rest(world, *this) + (deeds.replies_matter() ? world.state.replies % reply_cycle : 0);
    return world.state.tasks.empty()
               ? rest
               : mixed(rest, tickyard::hash_of(world.state.tasks) + static_cast<Hash>(world.state.locks));
}

Expansion expand(const Game& game, const Scope& scope, bool opening) {
    return Expander(game, scope).expand(opening);
}

} // namespace tickyard::solve
