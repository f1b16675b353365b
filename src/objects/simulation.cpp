#include "objects/simulation.h"

#include "core/state_ranges.h"
#include "core/text.h"
#include "objects/api/api.h"
#include "objects/api/timers.h"
#include "objects/loose_ends.h"
#include "objects/lua/machine.h"
#include "objects/lua/stack.h"
#include "objects/lua/variables.h"
#include "objects/systems/systems.h"
#include "objects/view/canvas.h"
#include "objects/view/object_view.h"
#include "script/reload/merge.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <atomic>
#include <charconv>
#include <mutex>
#include <set>
#include <thread>

namespace tickyard::objects {
namespace {

/// Adds the queries in what `queries()` returned: one, or a list of them and of more lists.
void gather(const Data& returned, const Turn& turn, RecycledVector<const Query*>& asked) {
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

Message message_for(const script::Notice& notice, const Rules& rules) {
    using Of = script::Notice::Of;
    const Place found = rules.place_in(notice.chunk, notice.line);
    const Place place = found.file.empty() ? rules.guess_place("") : found;
    const std::string function = notice.name.empty() ? "a function" : fmt::format("'{}'", notice.name);
    switch (notice.of) {
    case Of::local_set_aside:
        return no_place_for(place, fmt::format("the local '{}'", notice.name));
    case Of::coroutine_in_old_code:
        return {
            place,
            fmt::format("a task or a coroutine is waiting inside {}, and finishes that call in the old code", function),
            true, "what it calls has the new code. In a window, F7 plays the same input again with all of it"};
    case Of::function_gone:
        return {place,
                fmt::format("the game still holds {} that the file no longer has, so it keeps its old code", function),
                true, "in a window, F2 starts afresh"};
    default:
        return {place, fmt::format("a closure that play made did not keep '{}', so it keeps its old code", notice.name),
                true, "those that are made from now on have the new code. In a window, F2 starts afresh"};
    }
}

} // namespace

class Simulation::Machines {
public:
    Machine& get(const Rules& rules) {
        const std::lock_guard lock(mutex_);
        std::unique_ptr<Machine>& machine = machines_[std::this_thread::get_id()];
        machine = machine ? std::move(machine) : std::make_unique<Machine>(rules);
        return *machine;
    }

    /// Whether `draw` has been found to change something, which is told once.
    std::atomic<bool> draw_has_written = false;

    void warn(Message message) {
        const std::lock_guard lock(mutex_);
        warnings_.push_back(std::move(message));
    }

    std::vector<Message> take_warnings() {
        const std::lock_guard lock(mutex_);
        return std::exchange(warnings_, {});
    }

private:
    std::mutex mutex_;
    std::map<std::thread::id, std::unique_ptr<Machine>> machines_;
    std::vector<Message> warnings_;
};

Simulation::Simulation(std::shared_ptr<const Rules> rules)
    : rules_(std::move(rules)), machines_(std::make_shared<Machines>()), state_(rules_->catalogue) {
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
            const RecycledVector<Data> replies =
                turn.machine.call("on_command", std::array{Data(player + 1), Data(command)}, true);
            Outcome outcome{player, command};
            if (!takes_commands()) {
                outcome =
                    refusal(player, command,
                            Error("this game takes no commands but 'lua CODE'", "define on_command(player, command)"));
            } else if (!replies.empty() && replies.front().is_text()) {
                outcome = refusal(player, command, Error(replies.front().string()));
            } else if (!replies.empty() && std::ranges::none_of(replies, &Data::is_true)) {
                outcome.result = Outcome::Result::ignored;
            }
            turn.tick.outcomes.push_back(std::move(outcome));
        }
    }
}

void Simulation::answer_queries(Turn& turn) {
    RecycledVector<const Query*> asked;
    for (const Data& returned : turn.machine.call("queries", {}, true)) {
        gather(returned, turn, asked);
    }
    RecycledVector<QueryKey> repeated;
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
    RecycledVector<Input> inputs(state_.held.size(), Input{.present = false});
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
        RecycledVector<Camera> pointer_cameras(inputs.size());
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
    RecycledVector<Trail> trails = trails_for_touches(turn);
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

std::optional<std::string_view> Simulation::console_code(std::string_view command) {
    return lower_case(take_word(command)) == "lua" ? std::optional(command) : std::nullopt;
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

void Simulation::draw(Scene& scene, const Viewer& viewer, Stage& stage) const {
    if (!rules_->mentions("draw")) {
        return;
    }
    // On a copy, where a random number or a query changes nothing.
    ObjectState state = state_;
    JobPool alone(1);
    Tick unheard{alone};
    Machine& machine = machines_->get(*rules_);
    Canvas canvas(scene, *rules_, viewer.player);
    Turn turn(Phase::drawing, *rules_, state, stage, machine, stage.rate(), unheard);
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

void Simulation::adopt(const script::Snapshot& played) {
    std::vector<script::Notice> notices;
    state_.lua = script::merged(played, rules_->program, notices);
    state_.saved_objects = nullptr;
    for (const script::Notice& notice : notices) {
        early_messages_.push_back(message_for(notice, *rules_));
    }
}

Simulation Simulation::carried_into(std::shared_ptr<const Rules> rules) const {
    Simulation next(std::move(rules));
    next.state_ = state_;
    next.early_messages_ = early_messages_;
    next.adopt(state_.lua);
    next.state_.objects.take(carried_over(store(), next.rules_->catalogue));
    next.tell_of_misfits();
    place_objects(*next.rules_, next.state_);
    next.state_.objects.store.settle();
    return next;
}

void Simulation::keep_time(int old_rate, int new_rate) {
    state_.tick = state_.tick * new_rate / old_rate;
    if (state_.ending) {
        state_.ending->tick = state_.ending->tick * new_rate / old_rate;
    }
    for (Timer& timer : state_.timers) {
        timer.due = timer.due * new_rate / old_rate;
    }
}

void Simulation::load(const Value& saved, int players) {
    Simulation loaded = *this;
    ObjectState& state = loaded.state_ = ObjectState(rules_->catalogue);
    state.lua = {rules_->program, rules_->program->base};
    read_state(state, saved);
    const auto in_order = [](const auto& list, auto key) { return std::ranges::is_sorted(list, {}, key); };
    if (state.saved.data.as<Table>() == nullptr || std::ssize(state.held) > players || state.tick < 0 ||
        state.tick > Id{1} << 52 || !in_order(state.timers, &Timer::due) ||
        !in_order(state.meetings, std::identity()) || !in_order(state.answers.others, &Answer::key) ||
        !std::ranges::all_of(state.timers, [](const Timer& timer) { return std::abs(timer.rounding.value) <= 1; })) {
        throw Error("this is not the state of a game of objects");
    }
    loaded.early_messages_.clear();
    loaded.early_sounds_.clear();
    loaded.adopt(script::Snapshot(state.lua));
    machines_->get(*rules_).restore(state.lua.heap);
    if (const Value* table = saved.child("state")) {
        loaded.migrate_state_table(*table);
    }
    loaded.seat(players);
    loaded.tell_of_misfits();
    *this = std::move(loaded);
}

/// Format 1 has the table `state` in place of a heap. Nothing else could change once the files had loaded.
void Simulation::migrate_state_table(const Value& table) {
    SavedData state;
    read_into(state, table);
    if (state.data.as<Table>() == nullptr) {
        throw Error("this is not the state of a game of objects");
    }
    Machine& machine = machines_->get(*rules_);
    machine.protect([&](lua_State* lua) {
        // As in that version, only the outer table is the one that the files made.
        push_global(lua, "state");
        assign(lua, Table{});
        fill(lua, state.data.get<Table>());
        lua_setglobal(lua, "state");
    });
    state_.lua.heap = machine.commit();
}

void Simulation::tell_of_misfits() {
    for (const std::string& what : std::exchange(state_.objects.misfits, {})) {
        early_messages_.push_back(no_place_for(rules_->guess_place(""), what));
    }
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
