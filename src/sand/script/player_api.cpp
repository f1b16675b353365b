// Players, and the shots that perks change.
#include "sand/arena/loot.h"
#include "sand/script/arguments.h"

namespace tickyard::sand {
namespace {

Data find_player(ScriptContext& context, Arguments arguments) {
    const Id number = std::abs(arguments[0].get<Id>());
    const std::vector<Player>& players = world_of(context).state.players;
    return number >= 1 && number <= std::ssize(players) && players[static_cast<std::size_t>(number - 1)].joined
               ? Data(objects::Handle{&player_class(), -number})
               : Data();
}

Player& player_of(ScriptContext& context, Id id) {
    return world_of(context).state.players.at(static_cast<std::size_t>(-id - 1));
}

template <std::int32_t Character::* ticks>
Member ailment(std::string name) {
    return {within(required(std::move(name), Type::number, "Seconds left of it."), 0, 3600),
            [](ScriptContext& context, Id id, const Member&) {
                return Data(static_cast<double>(player_of(context, id).body.*ticks) / tick_rate);
            },
            [](ScriptContext& context, Id id, const Member&, const Data& value) {
                player_of(context, id).body.*ticks = static_cast<std::int32_t>(value.number() * tick_rate);
            }};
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
    static const Class type{
        "Player",
        "One of a sand level's players.",
        {
            {required("id", Type::whole, "Minus the number: what contacts and hits call the player."),
             [](ScriptContext&, Id id, const Member&) { return Data(id); }},
            {required("number", Type::whole, "From 1: the place in `inputs`."),
             [](ScriptContext&, Id id, const Member&) { return Data(-id); }},
            {place("position", "Of the centre. A place that is taken gives the nearest free one."),
             [](ScriptContext& context, Id id, const Member&) { return data_of(player_of(context, id).body.centre()); },
             [](ScriptContext& context, Id id, const Member&, const Data& value) {
                 put_near(player_of(context, id).body.box, Area::about(point_of(value), character_size),
                          world_of(context).state.atoms);
             }},
            {place("velocity", "Cells a second."),
             [](ScriptContext& context, Id id, const Member&) {
                 return data_of(player_of(context, id).body.box.velocity * tick_rate);
             },
             [](ScriptContext& context, Id id, const Member&, const Data& value) {
                 Character& body = player_of(context, id).body;
                 shove(body, point_of(value) * (1.0f / tick_rate) - body.box.velocity);
             }},
            {required("aim", Type::vector, "Of unit length."),
             [](ScriptContext& context, Id id, const Member&) { return data_of(player_of(context, id).aim); }},
            {required("health", Type::number,
                      "Held between 0 and 100. At 0 the player is down, and more revives them where they lie."),
             [](ScriptContext& context, Id id, const Member&) { return Data(player_of(context, id).body.health); },
             [](ScriptContext& context, Id id, const Member&, const Data& value) {
                 Player& player = player_of(context, id);
                 player.body.health = std::clamp(value.narrow(), 0.0f, full_health);
                 player.dead_ticks = player.body.is_alive() ? 0 : player.dead_ticks;
             }},
            {required("grounded", Type::flag, "Whether the player stands on something."),
             [](ScriptContext& context, Id id, const Member&) { return Data(player_of(context, id).body.grounded); }},
            {required("swimming", Type::flag, "Whether a third of the body is in liquid."),
             [](ScriptContext& context, Id id, const Member&) { return Data(player_of(context, id).body.swimming); }},
            ailment<&Character::burning>("burning"),
            ailment<&Character::wet>("wet"),
            ailment<&Character::poisoned>("poisoned"),
        },
        true};
    return type;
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
    chapter.classes.insert(chapter.classes.end(), {&player_class(), &shot_class()});
}

} // namespace tickyard::sand
