#include "objects/simulation.h"

#include "core/text.h"
#include "objects/api/api.h"
#include "objects/api/timers.h"
#include "objects/components/systems.h"
#include "objects/loose_ends.h"
#include "objects/lua/machine_pool.h"
#include "objects/lua/variables.h"
#include "objects/view/canvas.h"
#include "objects/view/object_view.h"
#include "script/heap/tables.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <charconv>
#include <set>

namespace tickyard::objects {
namespace {

/// Adds the queries in what `queries()` returned: one, or a list of them and of more lists.
void gather(const Data& returned, const Turn& turn, std::vector<const Query*>& asked) {
    if (const auto* table = returned.as<Table>()) {
        for (const Data& item : table->list) {
            gather(item, turn, asked);
        }
        for (const auto& [key, item] : table->rest) {
            gather(item, turn, asked);
        }
    } else if (const auto handle = returned.get<Handle>(); handle.type == &query_class() &&
                                                           handle.id >= turn.first_query() &&
                                                           handle.id < turn.first_query() + std::ssize(turn.queries)) {
        asked.push_back(&turn.queries[static_cast<std::size_t>(handle.id - turn.first_query())]);
    } else if (returned.is_true()) {
        throw Error(turn.rules.guess_place("queries"),
                    fmt::format("queries() returned {}, which is no query of this tick", kind_of(returned)),
                    "return a list such as { Query.contacts_of(id) }");
    }
}

/// A level's name as `init` gets it: nil for none, and a number for one that is only digits.
Data level_data(const std::string& name) {
    std::int64_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (name == std::to_string(number)) {
        return number;
    }
    return name.empty() ? Data() : Data(name);
}

} // namespace

Simulation::Simulation(std::shared_ptr<const Rules> rules)
    : rules_(std::move(rules)), machines_(rules_->machines), state_(rules_->catalogue) {
    state_.lua = {rules_->program, rules_->program->base};
}

Camera Stage::camera(const Turn& turn, int /*player*/) const {
    return own_camera(turn.rules, turn.state);
}

void place_objects(const Rules& rules, ObjectState& state) {
    Store& store = state.objects.store;
    std::vector<std::string> placed;
    std::ranges::sort(state.placed);
    for (const Prototype* prototype : rules.catalogue.placed()) {
        if (!std::ranges::binary_search(state.placed, prototype->placed) &&
            store.find(std::string_view(prototype->placed)) == nullptr) {
            store.make(*prototype, prototype->placed, {});
        }
        placed.push_back(prototype->placed);
    }
    if (const MapLevel* map = rules.maps.find(state.map)) {
        place_entities(*map, store, state.placed);
        for (const MapLevel::Entity& entity : map->entities) {
            placed.push_back(entity.prototype->placed);
        }
    }
    // A line that has gone may come back, and its object with it.
    const std::set<std::string_view> present(placed.begin(), placed.end());
    std::erase_if(state.placed, [&](const std::string& name) { return present.contains(name); });
    state.placed.insert(state.placed.begin(), placed.begin(), placed.end());
    store.link_parents();
}

void Simulation::reset() {
    ObjectState fresh(rules_->catalogue);
    fresh.lua = {rules_->program, rules_->program->base};
    fresh.cuts = state_.cuts + 1;
    fresh.saved = state_.saved;
    fresh.start = state_.start;
    fresh.held = state_.held;
    fresh.leans = state_.leans;
    state_ = std::move(fresh);
    wants_start_ = false;
    place_objects(*rules_, state_);
}

void Simulation::set_saved(const Value& saved) {
    const Data table = from_saved_form(saved);
    state_.saved.data = table.as<Table>() != nullptr ? table : Table{};
    state_.saved_objects = nullptr;
}

void Simulation::set_up(const Setup& setup) {
    set_saved(setup.saved);
    state_.start = {setup.level.value_or(""), {from_saved_form(setup.carry)}};
}

void Simulation::note_request(const Turn& turn) {
    state_.start = turn.next_start.value_or(state_.start);
    wants_start_ = wants_start_ || turn.next_start;
}

void Simulation::start(Stage& stage, std::uint64_t seed, int players) {
    Machine& machine = machines_->get(*rules_);
    reset();
    state_.random.state = seed;
    state_.held.resize(static_cast<std::size_t>(players));

    JobPool alone(1);
    Tick heard{.jobs = alone, .messages = rules_->printed};
    Turn turn(Phase::playing, *rules_, state_, stage, machine, stage.rate(), heard);
    try {
        machine.enter(turn, Machine::start_budget);
        stage.furnish(turn);
        machine.call("init", std::array{level_data(state_.start.level), state_.start.carry.data});
        if (turn.next_start || heard.next_level) {
            throw Error(rules_->guess_place("init"), "init cannot restart or load a level",
                        "do it from step, or with After(0, function() ... end)");
        }
        aim_camera(turn);
        machine.leave();
    } catch (const Error& error) {
        // There will be no tick to pass on what it printed, and that may be the clue.
        std::string hint = error.hint();
        for (const Message& message : std::span(heard.messages).last(std::min<std::size_t>(heard.messages.size(), 5))) {
            hint +=
                fmt::format("{}line {} had printed: {}", hint.empty() ? "" : "\n", message.place.line, message.text);
        }
        throw Error(error.place(), error.what(), hint);
    }
    turn.store.settle();
    early_messages_ = std::move(heard.messages);
    std::ranges::move(loose_ends(*rules_, store()), std::back_inserter(early_messages_));
    early_sounds_ = std::move(heard.sounds);
}

void Simulation::hear_commands(Turn& turn, std::span<const Input> inputs) {
    for (int player = 0; player < std::ssize(inputs); ++player) {
        for (const std::string& command : inputs[static_cast<std::size_t>(player)].commands) {
            const std::vector<Data> replies =
                turn.machine.call("on_command", std::array{Data(player + 1), Data(command)}, true);
            Outcome outcome{player, command};
            if (!replies.empty() && replies.front().is_text()) {
                outcome = refusal(player, command, Error(replies.front().string()));
            } else if (!replies.empty() && std::ranges::none_of(replies, &Data::is_true)) {
                outcome.result = Outcome::Result::ignored;
            }
            turn.tick.outcomes.push_back(std::move(outcome));
        }
    }
}

void Simulation::answer_queries(Turn& turn) {
    std::vector<const Query*> asked;
    for (const Data& returned : turn.machine.call("queries", {}, true)) {
        gather(returned, turn, asked);
    }
    std::vector<QueryKey> repeated;
    state_.answers = turn.space.answer(asked, repeated);
    for (const QueryKey& key : repeated) {
        if (key.kind != QueryKind::contacts_of) {
            turn.say({rules_->guess_place("queries"),
                      fmt::format("more than one {} has owner {} and slot {}, and only the first is answered",
                                  name_of(key.kind), key.owner, key.slot),
                      true, "give each its own slot"});
        }
    }
}

void Simulation::step(std::span<const Input> given, Stage& stage, Tick& tick) {
    std::ranges::move(std::exchange(early_messages_, {}), std::back_inserter(tick.messages));
    std::ranges::move(std::exchange(early_sounds_, {}), std::back_inserter(tick.sounds));
    std::vector<Input> inputs(state_.held.size(), Input{.present = false});
    for (std::size_t player = 0; player < std::min(given.size(), inputs.size()); ++player) {
        inputs[player] = given[player].present ? given[player] : inputs[player];
    }
    ++state_.tick;

    Machine& machine = machines_->get(*rules_);
    Turn turn(Phase::playing, *rules_, state_, stage, machine, stage.rate(), tick);
    machine.enter(turn, Machine::tick_budget);
    stage.begin(turn);
    turn.trails.begin(state_.tick == 1);
    hear_commands(turn, inputs);
    run_timers(turn);
    if (machine.defines("step")) {
        std::vector<Camera> pointer_cameras(inputs.size());
        for (std::size_t player = 0; player < inputs.size(); ++player) {
            pointer_cameras[player] = inputs[player].pointer ? stage.camera(turn, static_cast<int>(player)) : Camera{};
        }
        machine.call_step(inputs_data(turn, inputs, pointer_cameras));
    }
    for (const Slot component : rules_->components_with(Hook::step)) {
        machine.call_hook(Hook::step, component, turn.store.ids_with(component), std::array{Data(turn.dt())});
    }
    turn.trails.note_scripts(longest_scripted_step(*rules_), state_.leaps.value);
    run_animations(turn);
    run_tweens(turn);
    run_field_tweens(turn);
    run_locomotion(turn);
    // Before the stage's hooks can put anything elsewhere.
    std::vector<Trail> trails = trails_for_touches(turn);
    run_spawners(turn);
    stage.move(turn);
    report_touches(turn, std::move(trails));
    aim_camera(turn);
    count_spawned(turn);
    answer_queries(turn);
    machine.leave();

    note_request(turn);
    turn.store.settle();
    std::ranges::transform(inputs, state_.held.begin(), &Input::buttons);
}

bool Simulation::defines(std::string_view callback) const {
    // Where a later script replaces an earlier one's callback, the engine keeps both.
    const script::Heap& heap = state_.lua.heap;
    return std::ranges::any_of(std::array{"globals", "callbacks"}, [&](const char* part) {
        return !script::find_field(heap, script::find_field(heap, script::root_ref, part).ref(), callback).is_nil();
    });
}

std::string Simulation::run_console(std::string_view code, Stage& stage, Tick& tick) {
    Machine& machine = machines_->get(*rules_);
    Turn turn(Phase::playing, *rules_, state_, stage, machine, stage.rate(), tick);
    machine.enter(turn, Machine::tick_budget);
    std::string answer = machine.run(code);
    machine.leave();
    note_request(turn);
    return answer;
}

void Simulation::draw(Scene& scene, const Viewer& viewer, Stage& stage) {
    JobPool alone(1);
    Tick unheard{alone};
    Machine& machine = machines_->get(*rules_);
    Canvas canvas(scene, *rules_, viewer.player);
    Turn turn(Phase::drawing, *rules_, state_, stage, machine, stage.rate(), unheard);
    turn.canvas = &canvas;
    machine.enter(turn, Machine::tick_budget);
    machine.call("draw", std::array{Data(Handle{&canvas_class(), 0})});
    if (machine.has_written() && !machines_->draw_has_written) {
        warn_of_write_in_draw(turn);
    }
    canvas.finish();
}

void Simulation::warn_of_write_in_draw(Turn& turn) const {
    const script::Snapshot before = turn.state.lua;
    turn.state.lua.heap = turn.machine.commit();
    if (before.heap.hash() == turn.state.lua.heap.hash() || machines_->draw_has_written.exchange(true)) {
        return;
    }
    const Variables variables(*rules_, before);
    if (const auto changed = objects::first_difference(Variables(*rules_, turn.state.lua), variables)) {
        const Place place = variables.place_of(variables.global("draw"));
        machines_->warn({place.file.empty() ? rules_->guess_place("draw") : place,
                         fmt::format("draw changed {}, which is undone after each picture", changed->path), true,
                         "change the game in step. For a value that only this picture needs, write 'local' before it"});
    }
}

std::vector<Message> Simulation::take_warnings() const {
    return machines_->take_warnings();
}

std::size_t Simulation::bytes_beyond(const Simulation* earlier) const {
    const ObjectState* then = earlier != nullptr ? &earlier->state_ : nullptr;
    std::size_t bytes = store().bytes_beyond(then != nullptr ? &then->objects.store : nullptr) +
                        state_.lua.heap.bytes_beyond(then != nullptr ? then->lua.heap : script::Heap()) +
                        objects::bytes_beyond(state_.saved.data, then != nullptr ? then->saved.data : Data()) +
                        state_.tweens.size() * sizeof(Tween) + state_.meetings.size() * sizeof(Meeting) +
                        state_.answers.contacts.size() * sizeof(Touch) + state_.answers.others.size() * sizeof(Answer);
    for (const Timer& timer : state_.timers) {
        bytes += sizeof(Timer) + bytes_of(timer.data.data);
    }
    return bytes;
}

Outcome refusal(int player, const std::string& command, const Error& error) {
    const std::string_view hint = split(error.hint(), '\n').front();
    return {player, command, Outcome::Result::refused,
            hint.empty() ? error.what() : fmt::format("{} ({})", error.what(), hint)};
}

} // namespace tickyard::objects
