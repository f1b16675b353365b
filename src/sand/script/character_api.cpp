// Players and enemies as handles, and the shots that perks change.
#include "core/suggest.h"
#include "sand/arena/harm.h"
#include "sand/arena/loot.h"
#include "sand/bodies/status.h"
#include "sand/script/arguments.h"

namespace tickyard::sand {
namespace {

Data find_player(ScriptContext& context, Arguments arguments) {
    const Id number = std::abs(arguments[0].get<Id>());
    const std::vector<Player>& players = world_of(context).state.players;
    return number >= 1 && number <= std::ssize(players) && players[static_cast<std::size_t>(number - 1)].joined
               ? handle_of(-number)
               : Data();
}

Player& player_of(ScriptContext& context, Id id) {
    return world_of(context).state.players.at(static_cast<std::size_t>(-id - 1));
}

Combatant* find_character(ScriptContext& context, Id id) {
    return dynamic_cast<SandEnvironment&>(context.terrain).character_with(id);
}

Combatant& character_of(ScriptContext& context, Id id) {
    Combatant* character = find_character(context, id);
    if (character == nullptr) {
        throw Error("this enemy has died or been destroyed", "check its `alive` first");
    }
    return *character;
}

Character& body_of(ScriptContext& context, Id id) {
    return character_of(context, id).body;
}

const Creature& creature_of(ScriptContext& context, Id id) {
    const Design& design = world_of(context).design();
    return (id >= -most_players ? design.player_types : design.enemy_types)[character_of(context, id).type];
}

Data seconds_of(ScriptContext& context, Id id, std::string_view status) {
    return static_cast<double>(ticks_of(body_of(context, id), status)) / tick_rate;
}

Member built_in_status(std::string name) {
    return {within(required(std::move(name), Type::number, "Seconds left of it."), 0, 3600),
            [](ScriptContext& context, Id id, const Member& member) { return seconds_of(context, id, member.name); },
            [](ScriptContext& context, Id id, const Member& member, const Data& value) {
                set_status(body_of(context, id), member.name, static_cast<std::int32_t>(value.number() * tick_rate));
            }};
}

Data status(ScriptContext& context, Arguments arguments) {
    const Id id = arguments[0].get<objects::Handle>().id;
    const Materials& materials = world_of(context).materials();
    const std::string_view name = arguments[1].text();
    if (materials.status(name) == nullptr) {
        throw Error(fmt::format("there is no status called '{}'", name), suggest(name, materials.statuses));
    }
    if (!arguments[2].is_nil() && !creature_of(context, id).physique.is_immune_to(name)) {
        set_status(body_of(context, id), name, static_cast<std::int32_t>(arguments[2].number() * tick_rate));
    }
    return seconds_of(context, id, name);
}

Data hurt(ScriptContext& context, Arguments arguments) {
    const Id id = arguments[0].get<objects::Handle>().id;
    if (Combatant& character = character_of(context, id); character.body.is_alive()) {
        harm(world_of(context), character, creature_of(context, id), {arguments[1].narrow()});
    }
    return {};
}

void set_type(ScriptContext& context, Id id, const Member& /*member*/, const Data& name) {
    World& world = world_of(context);
    const Creatures& types = id >= -most_players ? world.design().player_types : world.design().enemy_types;
    if (types.find(name.text()) == nullptr) {
        throw Error(fmt::format("there is no such type as '{}'", name.text()), suggest(name.text(), types.all));
    }
    character_of(context, id).type = types.stored_name(name.string());
    body_of(context, id).set_most_health(creature_of(context, id).health);
    world.fit_to_types();
}

void set_health(ScriptContext& context, Id id, const Member& /*member*/, const Data& value) {
    Character& body = body_of(context, id);
    body.health = std::clamp(value.narrow(), 0.0f, body.most_health);
    if (id >= -most_players && body.is_alive()) {
        player_of(context, id).dead_ticks = 0;
    }
}

/// `own`, and then what both players and enemies have.
std::vector<Member> with_character(std::vector<Member> own) {
    own.insert(
        own.end(),
        {{required("type", Type::text,
                   "One of `player_types` or `enemy_types`. Setting it keeps the abilities, and the share of health "
                   "that is left."),
          [](ScriptContext& context, Id id, const Member&) { return Data(creature_of(context, id).name); }, set_type},
         {required("alive", Type::flag),
          [](ScriptContext& context, Id id, const Member&) {
              return Data(find_character(context, id) != nullptr && body_of(context, id).is_alive());
          }},
         {place("position", "Of the centre. A place that is taken gives the nearest free one."),
          [](ScriptContext& context, Id id, const Member&) { return data_of(body_of(context, id).centre()); },
          [](ScriptContext& context, Id id, const Member&, const Data& value) {
              Box& box = body_of(context, id).box;
              put_near(box, Area::about(point_of(value), box.area.size()), world_of(context).state.atoms);
          }},
         {place("velocity", "Cells a second."),
          [](ScriptContext& context, Id id, const Member&) {
              return data_of(body_of(context, id).box.velocity * tick_rate);
          },
          [](ScriptContext& context, Id id, const Member&, const Data& value) {
              Character& body = body_of(context, id);
              shove(body, point_of(value) * (1.0f / tick_rate) - body.box.velocity);
          }},
         {required("aim", Type::vector, "Of unit length."),
          [](ScriptContext& context, Id id, const Member&) { return data_of(character_of(context, id).aim); }},
         {required("health", Type::number,
                   "Held between 0 and `max_health`. More than 0 revives a player who is down."),
          [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).health); }, set_health},
         {required("max_health", Type::number),
          [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).most_health); }},
         {required("grounded", Type::flag, "Whether it stands on something."),
          [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).grounded); }},
         {required("swimming", Type::flag, "Whether a third of the body is in liquid."),
          [](ScriptContext& context, Id id, const Member&) { return Data(body_of(context, id).swimming); }},
         built_in_status("burning"),
         built_in_status("wet"),
         built_in_status("poisoned")});
    return own;
}

Member id_member(std::string help) {
    return {required("id", Type::whole, std::move(help)),
            [](ScriptContext&, Id id, const Member&) { return Data(id); }};
}

Enemy& enemy_of(ScriptContext& context, Id id) {
    return static_cast<Enemy&>(character_of(context, id)); // NOLINT(*-static-cast-downcast): its class says so.
}

Data give(ScriptContext& context, Arguments arguments) {
    return grant(player_of(context, arguments[0].get<objects::Handle>().id), arguments[1].text(),
                 world_of(context).design().armoury);
}

Stats& stats_of(ScriptContext& context) {
    Stats* stats = dynamic_cast<SandEnvironment&>(context.terrain).shot();
    if (stats == nullptr) {
        throw Error("a shot can be used only inside the perk's function that was given it");
    }
    return *stats;
}

float& stat_of(ScriptContext& context, const Member& member) {
    return stats_of(context).*std::ranges::find(stat_table, member.name, &Stat::name)->member;
}

template <std::string Stats::* name>
Member material_of_shot(std::string key, std::string help) {
    return {{std::move(key), Type::text, {}, std::move(help)},
            [](ScriptContext& context, Id, const Member&) {
                return (stats_of(context).*name).empty() ? Data() : Data(stats_of(context).*name);
            },
            [](ScriptContext& context, Id, const Member&, const Data& value) {
                stats_of(context).*name = value.is_nil() ? "" : name_of(context, code_of(context, value)).string();
            }};
}

Class make_shot_class() {
    Class type{
        "Shot",
        "What the function that a perk's `lua` names is given, each time its ability is used. Numbers are held to "
        "their ranges afterwards.",
        {{required("level", Type::whole, "The perk's."),
          [](ScriptContext&, Id level, const Member&) { return Data(level); }},
         {required("colour", Type::colour),
          [](ScriptContext& context, Id, const Member&) { return Data(stats_of(context).colour); },
          [](ScriptContext& context, Id, const Member&, const Data& value) {
              stats_of(context).colour = value.get<objects::Vector>().narrow();
          }},
         material_of_shot<&Stats::trail>("trail", "The material that it leaves along its way."),
         material_of_shot<&Stats::leaves>("leaves", "The material that it bursts into.")}};
    // The first three are the ability's, and not the shot's.
    for (const Stat& stat : std::span(stat_table).subspan(3)) {
        type.members.push_back({required(std::string(stat.name), Type::number, std::string(stat.meaning)),
                                [](ScriptContext& context, Id, const Member& member) {
                                    return Data(objects::as_typed(stat_of(context, member)));
                                },
                                [](ScriptContext& context, Id, const Member& member, const Data& value) {
                                    stat_of(context, member) = value.narrow();
                                }});
    }
    return type;
}

} // namespace

const Class& player_class() {
    static const Class type{"Player", "One of a sand level's players.",
                            with_character({id_member("Minus the number: what contacts and hits call the player."),
                                            {required("number", Type::whole, "From 1: the place in `inputs`."),
                                             [](ScriptContext&, Id id, const Member&) { return Data(-id); }}}),
                            true};
    return type;
}

const Class& enemy_class() {
    static const Class type{
        "Enemy", "One of a sand level's enemies. After `on_kill`, only its `id` and `alive` can be read.",
        with_character({id_member("What queries call it."),
                        {{"name", Type::text},
                         [](ScriptContext& context, Id id, const Member&) {
                             return enemy_of(context, id).name.empty() ? Data() : Data(enemy_of(context, id).name);
                         }},
                        {required("alert", Type::flag, "Whether it is after a player."),
                         [](ScriptContext& context, Id id, const Member&) {
                             return Data(enemy_of(context, id).alert_ticks > 0);
                         }}}),
        true};
    return type;
}

Data handle_of(Id id) {
    return id == 0 ? Data() : Data(objects::Handle{id >= -most_players ? &player_class() : &enemy_class(), id});
}

const Class& shot_class() {
    static const Class type = make_shot_class();
    return type;
}

void add_players(objects::Chapter& chapter) {
    chapter.functions.insert(chapter.functions.end(), {
                                                          {"Player",
                                                           {{"number", Type::whole, 1}},
                                                           "Player",
                                                           "By number from 1, or by id. Nil if there is none.",
                                                           When::running,
                                                           find_player},
                                                          {"Player:give",
                                                           {required("name", Type::text)},
                                                           "boolean",
                                                           "Adds a perk or an ability. False if there is no room.",
                                                           When::playing,
                                                           give},
                                                      });
    for (const std::string name : {"Player", "Enemy"}) {
        chapter.functions.push_back({name + ":hurt",
                                     {required("damage", Type::number)},
                                     "",
                                     "Takes health away as a hit does, with a flash and a number.",
                                     When::playing,
                                     hurt});
        chapter.functions.push_back(
            {name + ":status",
             {required("name", Type::text), within({"seconds", Type::number}, 0, 3600)},
             "number",
             "The seconds left of a status. With `seconds`, it sets them first, unless the type is immune.",
             When::running,
             status});
    }
    chapter.classes.insert(chapter.classes.end(), {&player_class(), &shot_class()});
}

} // namespace tickyard::sand
