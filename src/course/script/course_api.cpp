#include "course/script/course_api.h"

#include "core/overloaded.h"
#include "core/suggest.h"
#include "course/movement/mover.h"
#include "course/script/course_environment.h"
#include "course/script/fighter_api.h"
#include "course/script/platform_riders.h"
#include "course/view/person_model.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

using namespace objects;

/// Metres a second. Solid objects are gathered for moves of up to this.
constexpr double fastest = 1000;

Player& player_of(ScriptContext& context, Id id) {
    return world_of(context).state.players.at(player_of_id(id));
}

Body& body_of(ScriptContext& context, Id id) {
    return player_of(context, id).body;
}

Field bounded(Field field, double most) {
    return within(std::move(field), -most, most);
}

const Tunable& tunable_of(const Member& member) {
    return *std::ranges::find(tunables(), member.name, &Tunable::name);
}

Data get_tunable(ScriptContext& context, Id id, const Member& member) {
    const Tuning& tuning = world_of(context).tuning(player_of_id(id));
    const Overloaded data{[](float number) { return Data(as_typed(number)); },
                          [](std::optional<float> number) { return number ? Data(as_typed(*number)) : Data(); },
                          [](int whole) { return Data(whole); }, [](bool truth) { return Data(truth); },
                          [](Button button) { return Data(name_of(button)); }};
    return std::visit([&](auto field) { return data(tuning.*field); }, tunable_of(member).member);
}

void set_tunable(ScriptContext& context, Id id, const Member& member, const Data& value) {
    std::optional<std::string> text;
    if (value.as<bool>() != nullptr) {
        text = value.is_true() ? "yes" : "no";
    } else if (!value.is_nil()) {
        text = value.is_number() ? fmt::format("{}", value.narrow()) : value.string();
    }
    world_of(context).tune_player(player_of_id(id), member.name, text);
}

const Class& tuning_class() {
    static const Class type = [] {
        Class made{
            "Tuning",
            "One player's movement rules: the keys of a `profile` line. Assigning nil goes back to the layout's value.",
            {}};
        const Overloaded field{[](float Tuning::*) { return Field{.type = Type::number}; },
                               [](std::optional<float> Tuning::*) { return Field{.type = Type::number}; },
                               [](int Tuning::*) { return Field{.type = Type::whole}; },
                               [](bool Tuning::*) { return Field{.type = Type::flag}; },
                               [](Button Tuning::*) { return button_field(""); }};
        for (const Tunable& tunable : tunables()) {
            Member& member = made.members.emplace_back(
                Member{std::visit(field, tunable.member), get_tunable, tunable.name == "rate" ? nullptr : set_tunable});
            member.name = tunable.name;
            member.help = tunable.meaning;
            member.required = false;
        }
        return made;
    }();
    return type;
}

/// A member is named for its part, but for the player's own `visible`.
std::string part_of(const Member& member) {
    return member.name == "visible" ? "body" : member.name;
}

Data get_shown(ScriptContext& context, Id id, const Member& member) {
    return world_of(context).scripted.players.at(player_of_id(id)).shows(part_of(member));
}

void set_shown(ScriptContext& context, Id id, const Member& member, const Data& value) {
    std::vector<std::string>& unseen = world_of(context).scripted.players.at(player_of_id(id)).unseen.value;
    std::erase(unseen, part_of(member));
    if (!value.is_true()) {
        unseen.insert(std::ranges::lower_bound(unseen, part_of(member)), part_of(member));
    }
}

Acting& acting_of(ScriptContext& context, Id id) {
    return world_of(context).scripted.players.at(player_of_id(id)).acting.value;
}

Data get_clip(ScriptContext& context, Id id, const Member& /*member*/) {
    return is_acting(player_of(context, id), world_of(context)) ? Data(acting_of(context, id).clip) : Data();
}

void set_clip(ScriptContext& context, Id id, const Member& member, const Data& value) {
    const Look* look = look_of(player_of(context, id), world_of(context).layout());
    if (look == nullptr && !value.is_nil()) {
        throw Error("a mannequin has no clips", "give the layout a line such as 'player model=hero.glb'");
    }
    if (!value.is_nil() && look->model) {
        clip_named(*look->model, look->file, value.text());
    }
    if (value != get_clip(context, id, member)) {
        acting_of(context, id).clip = value.string();
        acting_of(context, id).first_tick = world_of(context).state.tick;
    }
}

const Class& hud_class() {
    const auto part = [](const char* name, const char* help) {
        return Member{required(name, Type::flag, help), get_shown, set_shown};
    };
    static const Class type{"Hud",
                            "The parts of one player's built-in HUD. Each is shown until it is set to false.",
                            {part("health", "The health bar."), part("stamina", "The stamina bar."),
                             part("power", "The bar of what holds and throws spend."),
                             part("money", "The money, once there is any."),
                             part("name", "Which player this is, if there are several."),
                             part("clock", "The time, if the course has goals."), part("goals", "The count of goals."),
                             part("prompts", "The hints in a hold or a mugging."),
                             part("bars", "The health bars and the damage over other people."),
                             part("banners", "The messages for finishing and for running out of health.")}};
    return type;
}

void set_position(ScriptContext& context, Id id, const Member& /*member*/, const Data& value) {
    constexpr float longest_step = 3;
    Player& player = player_of(context, id);
    const Vec3 move = value.get<Vector>().narrow() - player.body.motion.position;
    put_body(player.body, value.get<Vector>().narrow(), world_of(context).tuning(player_of_id(id)));
    if (length(move) > longest_step) {
        carry(player.camera, move);
        ++player.cuts;
        environment_of(context).orders(player_of_id(id)).placed = true;
    }
}

void set_player_velocity(ScriptContext& context, Id id, const Member& /*member*/, const Data& value) {
    world_of(context).scripted.players[player_of_id(id)].undriven.reset();
    set_velocity(body_of(context, id), value.get<Vector>().narrow(), world_of(context).tuning(player_of_id(id)));
}

void set_health(ScriptContext& context, Id id, const Member& /*member*/, const Data& value) {
    Player& player = player_of(context, id);
    player.body.health = std::clamp(value.narrow(), 0.0f, full_health);
    player.dead_ticks = player.body.health > 0 ? 0 : player.dead_ticks;
}

Data get_ground(ScriptContext& context, Id id, const Member& /*member*/) {
    const std::optional<Hit> hit = ground_under(world_of(context), world_of(context).state.players[player_of_id(id)]);
    if (!hit) {
        return {};
    }
    const SolidObject* solid = owner_of(world_of(context).solid_objects(), hit->triangle);
    return hit_data(CastHit{solid != nullptr ? solid->collider.id : 0, hit->point, hit->triangle->normal, 0, hit->point,
                            solid != nullptr ? context.space.surface_of(solid->collider.id)
                                             : context.terrain.surface_of(*hit->triangle)});
}

Data get_view(ScriptContext& context, Id id, const Member& /*member*/) {
    const FollowCamera& camera = player_of(context, id).camera;
    return Angles{camera.heading, camera.pitch, 0};
}

Data find_player(ScriptContext& context, Arguments arguments) {
    const Id number = arguments[0].get<Id>();
    return number != 0 && std::abs(number) <= std::ssize(world_of(context).state.players)
               ? Data(Handle{&player_class(), -std::abs(number)})
               : Data();
}

CourseEnvironment::Orders& orders_of(ScriptContext& context, Arguments arguments) {
    return environment_of(context).orders(player_of_id(arguments[0].get<Handle>().id));
}

Data consume(ScriptContext& context, Arguments arguments) {
    orders_of(context, arguments).consumed.set(*button_named(arguments[1].text()));
    return {};
}

Data drive(ScriptContext& context, Arguments arguments) {
    orders_of(context, arguments).drive = arguments[1].get<Vector>().narrow();
    return {};
}

Data respawn(ScriptContext& context, Arguments arguments) {
    world_of(context).scripted.players.at(player_of_id(arguments[0].get<Handle>().id)).recalled = true;
    return {};
}

Data set_checkpoint(ScriptContext& context, Arguments arguments) {
    World& world = world_of(context);
    const Data& where = arguments[0];
    const std::vector<Marker>& spawns = world.layout().spawns;
    SpawnPoint home{"", where.get<Vector>().narrow()};
    if (const auto spawn = std::ranges::find(spawns, where.text(), &Marker::name); spawn != spawns.end()) {
        home = {spawn->name, spawn->at, spawn->heading};
    } else if (where.is_text() && context.store.find(where) == nullptr) {
        throw Error(fmt::format("there is no spawn or object called '{}'", where.text()),
                    suggest(where.text(), spawns));
    } else if (where.as<Vector>() == nullptr && !where.is_nil()) {
        const std::optional<Pose> own = context.pose_of(context.store.id_of(where));
        const Pose pose = own ? *own : context.store.world_pose(context.store.at(where));
        home = {"", pose.position, static_cast<float>(angles_of(pose.rotation).yaw)};
    }
    if (length(home.at) > 2 * farthest_coordinate) {
        throw Error("that checkpoint is too far away");
    }
    home.heading = arguments[1].is_nil() ? home.heading : wrap_degrees(arguments[1].narrow());
    world.scripted.checkpoint = where.is_nil() ? std::nullopt : std::optional(home);
    return {};
}

Class make_player_class() {
    Class type{
        "Player",
        "One of a course's players. `step` runs before the mover, so what a script writes is where the tick's move "
        "starts from.",
        {
            {required("id", Type::whole, "Minus the number: what contacts and hits call the player."),
             [](ScriptContext&, Id id, const Member&) { return Data(id); }},
            {required("number", Type::whole, "From 1: the place in `inputs`."),
             [](ScriptContext&, Id id, const Member&) { return Data(-id); }},
            {bounded(required("position", Type::vector, "Of the feet."), 2 * farthest_coordinate),
             [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).motion.position); },
             set_position},
            {bounded(required("velocity", Type::vector, "Metres a second. An upward one leaves the ground."), fastest),
             [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).motion.velocity); },
             set_player_velocity},
            {required("heading", Type::number, "The way the body faces, in degrees."),
             [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).heading); },
             [](ScriptContext& context, Id id, const Member&, const Data& value) {
                 body_of(context, id).heading = wrap_degrees(value.narrow());
             }},
            {required("health", Type::number, "From 0 to 900. At 0 the player collapses, and respawns 3 s later."),
             [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).health); },
             set_health},
            {required("stamina", Type::number, "From 0 to 135."),
             [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).stamina); },
             [](ScriptContext& context, Id id, const Member&, const Data& value) {
                 body_of(context, id).stamina = std::clamp(value.narrow(), 0.0f, full_stamina);
             }},
            {required("tuning", Type::any, "Live, and this player's alone.").called("Tuning"),
             [](ScriptContext&, Id id, const Member&) { return Data(Handle{&tuning_class(), id}); }},
            {required("visible", Type::flag, "False hides the body from everyone. It still moves and collides."),
             get_shown, set_shown},
            {{"clip", Type::text, {}, "A clip of the player's model to play once. It is nil again when that is over."},
             get_clip,
             set_clip},
            {bounded(required("scale", Type::vector, "Stretches the player's model, but not the body that collides."),
                     100),
             [](ScriptContext& context, Id id, const Member&) { return Data(acting_of(context, id).scale); },
             [](ScriptContext& context, Id id, const Member&, const Data& value) {
                 acting_of(context, id).scale = value.get<Vector>().narrow();
             }},
            {required("hud", Type::any, "What this player's screen shows.").called("Hud"),
             [](ScriptContext&, Id id, const Member&) { return Data(Handle{&hud_class(), id}); }},
            {required("forward", Type::vector, "The heading, as a direction."),
             [](ScriptContext& context, Id id, const Member&) {
                 return Data(direction_of(body_of(context, id).heading));
             }},
            {required("view", Type::orientation,
                      "The way the follow camera looks. The left stick is relative to its yaw."),
             get_view},
            {required("grounded", Type::flag, "Whether the player stands on something."),
             [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).motion.grounded); }},
            {required("traversal", Type::text,
                      "`ground`, `jump`, `fall`, `fence`, `short_fence`, `wall` or `short_wall`."),
             [](ScriptContext& context, Id id, const Member&) {
                 return Data(name_of(body_of(context, id).traversal));
             }},
            {Field{"ground", Type::any, {}, "What is under the feet; nil in the air."}.called("Hit"), get_ground},
        },
        true};
    std::ranges::move(fighting_members(), std::back_inserter(type.members));
    return type;
}

} // namespace

const Class& player_class() {
    static const Class type = make_player_class();
    return type;
}

void add_course_api(objects::Api& api) {
    api.levels_are_files = true;
    api.has_fixed_step = true;
    const Field player = required("player", Type::any).called("Player");
    api.callbacks.insert(
        api.callbacks.end(),
        {{"on_land",
          {player, required("speed", Type::number)},
          "",
          "In a course: a player has landed, falling at that speed."},
         {"on_climb",
          {player, required("kind", Type::text)},
          "",
          "In a course: a player has begun a climb. The kind is a `traversal`."},
         {"on_hit",
          {player, required("damage", Type::number), required("cause", Type::text),
           Field{"attacker", Type::any}.called("any")},
          "",
          "In a course: the engine has hurt a player. The cause is `fall`, or the name of an attacker's move."},
         {"on_goal",
          {player, required("goal", Type::text)},
          "boolean?",
          "In a course: a goal has been reached for the first time. Returning false keeps it shut: it does not count, "
          "and this is called again for as long as the player is in it."},
         {"on_respawn", {player}, "", "In a course: a player is back at the spawn or the checkpoint."}});
    api.chapters.push_back(
        {"Courses",
         {
             {"Player",
              {{"number", Type::whole, 1}},
              "Player",
              "By number from 1, or by id. Nil if there is none.",
              When::running,
              find_player},
             {"Player:consume",
              {button_field("button")},
              "",
              "Hides this press from the mover, until the button is let go.",
              When::playing,
              consume},
             {"Player:drive",
              {bounded(required("velocity", Type::vector), fastest)},
              "",
              "Moves at this velocity for this tick, with no gravity, and still collides. Afterwards the player has "
              "the level velocity from before.",
              When::playing,
              drive},
             {"Player:respawn",
              {},
              "",
              "Sends the player back to the spawn or the checkpoint, after the next move.",
              When::playing,
              respawn},
             {"Checkpoint",
              {{"where", Type::target}, {"heading", Type::number}},
              "",
              "Players respawn at this point, object or named spawn from now on. Nil goes back to the start.",
              When::playing,
              set_checkpoint},
         },
         {&player_class(), &tuning_class(), &hud_class()}});
    api.chapters.back().functions.push_back(hurt_method("Player"));
    api.chapters.push_back(fighters_chapter());
    std::ranges::move(melee_callbacks(), std::back_inserter(api.callbacks));
}

} // namespace tickyard::course
