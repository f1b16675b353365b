// A world's tick, and its scripts from start to save.
#include "objects/world.h"

#include "core/suggest.h"
#include "tickyard/core/fields.h"

namespace tickyard::objects {

World::World(const Kind& kind, std::shared_ptr<const LoadedScripts> scripts) : kind_(&kind) {
    if (scripts) {
        simulation_.emplace(std::move(scripts));
    }
}

const ObjectState& World::objects() const {
    static const Catalogue nothing_declared;
    static const ObjectState none(nothing_declared);
    return simulation_ ? simulation_->state() : none;
}

void World::with_environment(std::span<const Input> /*inputs*/, FunctionRef<void(Environment&)> visit) {
    Environment empty;
    visit(empty);
}

void World::step(std::span<const Input> given, Tick& tick) {
    std::ranges::move(std::exchange(warnings, {}), std::back_inserter(tick.messages));
    if (!simulation_ || simulation_->next_tick_is_whole()) {
        begin_tick(tick);
    }

    // These keep only the commands that are for the scripts.
    std::array<Input, most_players> all;
    const std::span<Input> inputs = std::span(all).first(static_cast<std::size_t>(player_count()));
    for (std::size_t player = 0; player < inputs.size(); ++player) {
        Input& input = inputs[player];
        input = player < given.size() && given[player].present ? given[player] : Input{.present = false};
        resolve_actions(input, simulation_ ? simulation_->scripts().settings.actions : std::span<const InputAction>());
        std::erase_if(input.commands, [&](const std::string& command) { return run_command(player, command, tick); });
        take_input(player, input);
    }

    if (simulation_) {
        std::array<Input, most_players> for_bodies = all;
        const std::span<Input> carried = std::span(for_bodies).first(inputs.size());
        simulation_->carry_over_skipped(carried);
        with_environment(carried, [&](Environment& environment) { simulation_->step(inputs, environment, tick); });
    } else {
        move_unscripted(inputs, tick);
    }
    end_tick(tick);
}

const Command* World::command_named(std::string_view name) const {
    const auto found = std::ranges::find(kind_->commands, name, &Command::name);
    return found != kind_->commands.end() ? &*found : nullptr;
}

bool World::run_command(std::size_t player, const std::string& command, Tick& tick) {
    std::string_view arguments = command;
    const std::string name = lower_case(take_word(arguments));
    const Command* known = command_named(name);
    Outcome outcome{static_cast<int>(player), command};
    try {
        if (known != nullptr) {
            const bool applied = known->run(*this, {player, name, arguments, known->usage});
            outcome.result = applied ? Outcome::Result::done : Outcome::Result::ignored;
        } else if (name == console_command) {
            outcome.reason = run_console(arguments, tick);
        } else if (simulation_ && simulation_->takes_commands()) {
            return false;
        } else if (kind_->commands.empty()) {
            throw Error("this game takes no commands but 'lua CODE'", "define on_command(player, command)");
        } else {
            std::vector<std::string> names = names_in(kind_->commands, &Command::name);
            if (simulation_) {
                names.emplace_back(console_command);
            }
            throw Error(fmt::format("there is no command '{}'", name), suggest(name, names));
        }
    } catch (const Error& error) {
        // An error with a place is a mistake in the game's files, such as an `init` that fails in a restart.
        if (known != nullptr && !error.place().file.empty()) {
            throw;
        }
        outcome = refusal(outcome.player, command, error);
    }
    tick.outcomes.push_back(std::move(outcome));
    return true;
}

/// Code that fails changes nothing.
std::string World::run_console(std::string_view code, Tick& tick) {
    if (!simulation_) {
        throw Error(fmt::format("this {} has no script", kind_->noun), std::string(kind_->how_to_add_script));
    }
    const std::unique_ptr<Game> before = clone();
    std::string answer;
    try {
        with_environment({},
                         [&](Environment& environment) { answer = simulation_->run_console(code, environment, tick); });
    } catch (const Error&) {
        assign(dynamic_cast<const World&>(*before));
        throw;
    }
    return answer;
}

Value World::save() const {
    Value::Map saved = save_own();
    if (simulation_) {
        saved.emplace_back(scripts_key(), to_value(simulation_->state()));
    }
    return saved;
}

Hash World::hash() const {
    Hasher hasher;
    hash_own(hasher);
    if (simulation_) {
        hash_into(hasher, simulation_->state());
    }
    return hasher.result();
}

void World::restore_scripts(const Value& saved, SetAside& set_aside, std::uint64_t seed, const Place& place) {
    const Value* own = saved.child(scripts_key());
    if (!simulation_) {
        if (own != nullptr) {
            set_aside.keep(scripts_key(), *own);
            warnings.push_back(no_place_for(place, "the state of its scripts and objects"));
        }
    } else if (const std::optional<Value> earlier = set_aside.take(scripts_key()); own != nullptr || earlier) {
        load_scripts(own != nullptr ? *own : *earlier);
    } else {
        start_scripts(seed);
    }
}

void World::set_up(const Setup& setup) {
    if (simulation_) {
        simulation_->set_up(setup);
    }
}

void World::set_saved(const Value& saved) {
    if (simulation_) {
        simulation_->set_saved(saved);
    }
}

void World::reset_objects() {
    if (simulation_) {
        simulation_->reset();
    }
}

void World::start_scripts(std::uint64_t seed) {
    if (simulation_) {
        with_environment({}, [&](Environment& environment) { simulation_->start(environment, seed, player_count()); });
    }
}

void World::finish_scripts() {
    if (simulation_) {
        simulation_->finish();
    }
}

void World::load_scripts(const Value& state) {
    if (simulation_) {
        simulation_->load(state, player_count(), rate());
    }
}

void World::carry_scripts(const World& old) {
    if (simulation_ && old.simulation_) {
        simulation_ = old.simulation_->carried_into(simulation_->shared_scripts());
        seat_scripts();
    }
}

void World::seat_scripts() {
    if (simulation_) {
        simulation_->seat(player_count());
    }
}

void World::keep_scripts_time(int old_rate) {
    if (simulation_) {
        simulation_->keep_time(old_rate, rate());
    }
}

} // namespace tickyard::objects
