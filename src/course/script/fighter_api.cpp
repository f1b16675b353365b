#include "course/script/fighter_api.h"

#include "core/transformed.h"
#include "course/combat/melee.h"
#include "course/movement/mover.h"
#include "course/npc_list.h"
#include "course/script/course_environment.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

using namespace objects;

constexpr double farthest = 2 * farthest_coordinate;

Person& person_of(ScriptContext& context, Id id) {
    Person* person = find_person(world_of(context).state, id);
    if (person == nullptr) {
        throw Error("that fighter has been removed", "Fighter(name) gives nil for one that has gone");
    }
    return *person;
}

Npc& npc_of(ScriptContext& context, Id id) {
    Person& person = person_of(context, id);
    if (person.is_player()) {
        throw Error("that is a player, and no fighter");
    }
    return static_cast<Npc&>(person);
}

/// By a handle, an id or a name.
Person* find_by(ScriptContext& context, const Data& which) {
    const std::optional<Id> id =
        which.is_text() ? context.terrain.body_named(which.text()) : context.store.id_of(which);
    return id ? find_person(world_of(context).state, *id) : nullptr;
}

Data handle_of(ScriptContext& context, const Person* person) {
    return person != nullptr ? context.terrain.player_handle(person->id) : Data();
}

Data find_fighter(ScriptContext& context, Arguments arguments) {
    const Person* person = find_by(context, arguments[0]);
    return handle_of(context, person != nullptr && !person->is_player() ? person : nullptr);
}

Data list_fighters(ScriptContext& context, Arguments /*arguments*/) {
    return Table{
        transformed(world_of(context).state.npcs.all, [&](const Npc& npc) { return handle_of(context, &npc); })};
}

Data spawn_fighter(ScriptContext& context, Arguments arguments) {
    const Data& given = arguments[0];
    World& world = world_of(context);
    const bool passive = given["passive"].is_true();
    const std::string name = given["name"].string();
    if (!given["name"].is_nil()) {
        check_name(name, "a fighter");
        if (find_by(context, name) != nullptr) {
            throw Error(fmt::format("there is already a target or a fighter called '{}'", name),
                        "names are optional: leave it out, or make each differ");
        }
    }
    const Vec3 at = given["at"].get<Vector>().narrow();
    const auto health = static_cast<int>(given["health"].is_nil() ? usual_health(passive) : given["health"].number());
    world.gather_solids(at);
    Npc& npc = add_npc(
        world.state.npcs,
        {name, passive, false, at, given["heading"].narrow(), health, static_cast<int>(given["money"].number())},
        world.tuning(), world.solids());
    npc.brain.engages = given["engages"].is_true();
    npc.colour = given["colour"].is_nil() ? npc.colour : given["colour"].get<Vector>().narrow();
    return handle_of(context, &npc);
}

/// Its brain, with nothing on its mind.
Brain& cleared_brain(ScriptContext& context, Arguments arguments) {
    Npc& npc = npc_of(context, arguments[0].get<Handle>().id);
    if (npc.origin.passive) {
        throw Error(fmt::format("'{}' is a target, and takes no orders", npc.origin.name), "make it a fighter");
    }
    return npc.brain = {.engages = npc.brain.engages};
}

Data attack(ScriptContext& context, Arguments arguments) {
    const Id id = arguments[0].get<Handle>().id;
    const Person* foe = find_by(context, arguments[1]);
    if (foe == nullptr || foe->id == id) {
        throw Error(fmt::format("a fighter cannot attack {}", foe == nullptr ? source_of(arguments[1]) : "itself"),
                    "give a Player, a Fighter or a fighter's name");
    }
    // The same order on every tick must not keep it from ever starting.
    Brain& brain =
        npc_of(context, id).brain.foe == foe->id ? npc_of(context, id).brain : cleared_brain(context, arguments);
    brain.foe = foe->id;
    brain.ordered = true;
    return {};
}

Data go_to(ScriptContext& context, Arguments arguments) {
    Npc& npc = npc_of(context, arguments[0].get<Handle>().id);
    Brain& brain = npc.brain.goal && npc.brain.foe == 0 ? npc.brain : cleared_brain(context, arguments);
    brain.goal = arguments[1].get<Vector>().narrow();
    return {};
}

Data stop(ScriptContext& context, Arguments arguments) {
    cleared_brain(context, arguments);
    return {};
}

Data remove(ScriptContext& context, Arguments arguments) {
    remove_npcs(world_of(context).state.npcs, [&](const Npc& npc) { return npc.id == arguments[0].get<Handle>().id; });
    return {};
}

Data hurt(ScriptContext& context, Arguments arguments) {
    const World& world = world_of(context);
    if (Person& person = person_of(context, arguments[0].get<Handle>().id); person.is_alive()) {
        injure(person, arguments[1].narrow(), *enum_named<Effect>(arguments[2].text()), world.course().moves().rules,
               world.tuning());
    }
    return {};
}

Field place_field(std::string name, std::string help) {
    return {std::move(name), Type::vector, {}, std::move(help), -farthest, farthest, true};
}

std::vector<Member> own_members() {
    return {
        {required("id", Type::whole, "Below -4. It can be kept in `state`, followed by a camera, or be a `goal`."),
         [](ScriptContext&, Id id, const Member&) { return Data(id); }},
        {required("name", Type::text, "As written, or such as `fighter_3`."),
         [](ScriptContext& context, Id id, const Member&) { return Data(npc_of(context, id).origin.name); }},
        {required("passive", Type::flag, "Whether it is a target."),
         [](ScriptContext& context, Id id, const Member&) { return Data(npc_of(context, id).origin.passive); }},
        {place_field("position", "Of the feet."),
         [](ScriptContext& context, Id id, const Member&) { return Data(person_of(context, id).feet()); },
         [](ScriptContext& context, Id id, const Member&, const Data& value) {
             put_body(person_of(context, id).body, value.get<Vector>().narrow(), world_of(context).tuning());
         }},
        {required("heading", Type::number, "In degrees."),
         [](ScriptContext& context, Id id, const Member&) { return Data(person_of(context, id).body.heading); },
         [](ScriptContext& context, Id id, const Member&, const Data& value) {
             person_of(context, id).body.heading = wrap_degrees(value.narrow());
         }},
        {required("health", Type::number, "At 0 it stays down. Given more, it gets up."),
         [](ScriptContext& context, Id id, const Member&) { return Data(person_of(context, id).body.health); },
         [](ScriptContext& context, Id id, const Member&, const Data& value) {
             person_of(context, id).body.health = std::max(value.narrow(), 0.0f);
         }},
        {required("engages", Type::flag, "It takes on a player who comes near, and whoever hits it."),
         [](ScriptContext& context, Id id, const Member&) { return Data(npc_of(context, id).brain.engages); },
         [](ScriptContext& context, Id id, const Member&, const Data& value) {
             npc_of(context, id).brain.engages = value.is_true();
         }},
        {{"foe", Type::any, {}, "The Player or Fighter that it is fighting."},
         [](ScriptContext& context, Id id, const Member&) {
             return handle_of(context, find_person(world_of(context).state, npc_of(context, id).brain.foe));
         }},
        {{"goal", Type::vector, {}, "Where `go_to` sent it; nil once it is there."},
         [](ScriptContext& context, Id id, const Member&) {
             const std::optional<Vec3>& goal = npc_of(context, id).brain.goal;
             return goal ? Data(*goal) : Data();
         }},
    };
}

} // namespace

Function hurt_method(const std::string& owner) {
    const auto effects = names_of(Effect{});
    return {
        owner + ":hurt",
        {required("damage", Type::number, "", 0),
         Field{"effect", Type::text, "none"}.one_of({effects.begin(), effects.end()})},
        "",
        "As a blow does, with a reaction, a `stun` or a `knockdown`. Nothing blocks it, and no callback hears of it.",
        When::playing,
        hurt};
}

std::vector<Member> fighting_members() {
    return {
        {required("is_player", Type::flag, "Tells a Player from a Fighter."),
         [](ScriptContext&, Id id, const Member&) { return Data(id >= -most_players); }},
        {required("state", Type::text, "As the probe: `idle`, `attacking`, `stunned`, `down`, `dead` and so on."),
         [](ScriptContext& context, Id id, const Member&) {
             return Data(state_name(person_of(context, id), world_of(context).state));
         }},
        {required("power", Type::number, "What holds and throws spend."),
         [](ScriptContext& context, Id id, const Member&) {
             return Data(world_of(context).power_of(person_of(context, id)));
         },
         [](ScriptContext& context, Id id, const Member&, const Data& value) {
             const float full = world_of(context).course().moves().rules.power;
             person_of(context, id).fight.fatigue = std::clamp(full - value.narrow(), 0.0f, full);
         }},
        {required("money", Type::whole, "What a mugging takes.", 0),
         [](ScriptContext& context, Id id, const Member&) { return Data(person_of(context, id).fight.money); },
         [](ScriptContext& context, Id id, const Member&, const Data& value) {
             person_of(context, id).fight.money = static_cast<int>(value.number());
         }},
    };
}

const Class& fighter_class() {
    static const Class type = [] {
        Class made{"Fighter", "A handle to a fighter or a target. `Fighter(handle)` is nil once it has been removed.",
                   own_members(), true};
        std::ranges::move(fighting_members(), std::back_inserter(made.members));
        return made;
    }();
    return type;
}

Chapter fighters_chapter() {
    return {"Fighters",
            {
                {"SpawnFighter",
                 {},
                 "Fighter",
                 "Drops one onto the ground.",
                 When::playing,
                 spawn_fighter,
                 {place_field("at", "Within 2 m of the ground."),
                  {"heading", Type::number, 0, "In degrees."},
                  {"name", Type::text, {}, "For `Fighter` and for probes."},
                  {"passive", Type::flag, false, "True makes a target."},
                  {"engages", Type::flag, true, "False makes it wait for orders."},
                  {"health", Type::whole, {}, "1400, or 600 for a target.", 1, 1e6},
                  {"money", Type::whole, usual_money, "For a mugging.", 0, 1e6},
                  {"colour", Type::colour, {}, "Without this, one is chosen.", 0, 4}}},
                {"Fighter",
                 {required("which", Type::object)},
                 "Fighter",
                 "A fighter or a target, by name or by id. Nil if there is none.",
                 When::running,
                 find_fighter},
                {"Fighters",
                 {},
                 "Fighter[]",
                 "All of both kinds, the dead too, oldest first.",
                 When::running,
                 list_fighters},
                {"Fighter:attack",
                 {required("foe", Type::object)},
                 "",
                 "It fights this Player or Fighter from any distance, until one of them is dead.",
                 When::playing,
                 attack},
                {"Fighter:go_to",
                 {place_field("point", "")},
                 "",
                 "It finds a way there. If it `engages`, it still stops to fight.",
                 When::playing,
                 go_to},
                {"Fighter:stop", {}, "", "It forgets its orders and its foe.", When::playing, stop},
                {"Fighter:remove", {}, "", "It vanishes.", When::playing, remove},
                hurt_method("Fighter"),
            },
            {&fighter_class()}};
}

std::vector<Function> melee_callbacks() {
    const Field attacker = required("attacker", Type::any).called("any");
    const Field victim = required("victim", Type::any).called("any");
    return {
        {"on_strike",
         {attacker, victim, required("move", Type::text), required("damage", Type::number)},
         "",
         "In a course: a blow has landed, or with a damage of 0 been blocked. Each of the two is a Player or a "
         "Fighter."},
        {"on_mug", {attacker, victim, required("money", Type::whole)}, "", "In a course: a mugging has succeeded."}};
}

} // namespace tickyard::course
