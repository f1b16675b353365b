// Players, and the shots that perks change.
#include "sand/arena/loot.h"
#include "sand/script/arguments.h"

namespace tickyard::sand {
namespace {

Data find_player(Turn& turn, Arguments arguments) {
    const Id number = std::abs(arguments[0].get<Id>());
    const std::vector<Player>& players = world_of(turn).state.players;
    return number >= 1 && number <= std::ssize(players) && players[static_cast<std::size_t>(number - 1)].joined
               ? Data(objects::Handle{&player_class(), -number})
               : Data();
}

Player& player_of(Turn& turn, Id id) {
    return world_of(turn).state.players.at(static_cast<std::size_t>(-id - 1));
}

template <std::int32_t Character::* ticks>
Member ailment(std::string name) {
    return {within(required(std::move(name), Type::number, "Seconds left of it."), 0, 3600),
            [](Turn& turn, Id id, const Member&) {
                return Data(static_cast<double>(player_of(turn, id).body.*ticks) / tick_rate);
            },
            [](Turn& turn, Id id, const Member&, const Data& value) {
                player_of(turn, id).body.*ticks = static_cast<std::int32_t>(value.number() * tick_rate);
            }};
}

Class make_player_class() {
    return {"Player",
            "One of a sand level's players.",
            {
                {required("id", Type::whole, "Minus the number: what contacts and hits call the player."),
                 [](Turn&, Id id, const Member&) { return Data(id); }},
                {required("number", Type::whole, "From 1: the place in `inputs`."),
                 [](Turn&, Id id, const Member&) { return Data(-id); }},
                {place("position", "Of the centre. A place that is taken gives the nearest free one."),
                 [](Turn& turn, Id id, const Member&) { return data_of(player_of(turn, id).body.centre()); },
                 [](Turn& turn, Id id, const Member&, const Data& value) {
                     put_near(player_of(turn, id).body.box, Area::about(point_of(value), character_size),
                              world_of(turn).state.atoms);
                 }},
                {place("velocity", "Cells a second."),
                 [](Turn& turn, Id id, const Member&) {
                     return data_of(player_of(turn, id).body.box.velocity * tick_rate);
                 },
                 [](Turn& turn, Id id, const Member&, const Data& value) {
                     Character& body = player_of(turn, id).body;
                     shove(body, point_of(value) * (1.0f / tick_rate) - body.box.velocity);
                 }},
                {required("aim", Type::vector, "Of unit length."),
                 [](Turn& turn, Id id, const Member&) { return data_of(player_of(turn, id).aim); }},
                {required("health", Type::number,
                          "Held between 0 and 100. At 0 the player is down, and more revives him where he lies."),
                 [](Turn& turn, Id id, const Member&) { return Data(player_of(turn, id).body.health); },
                 [](Turn& turn, Id id, const Member&, const Data& value) {
                     Player& player = player_of(turn, id);
                     player.body.health = std::clamp(value.narrow(), 0.0f, full_health);
                     player.dead_ticks = player.body.is_alive() ? 0 : player.dead_ticks;
                 }},
                {required("grounded", Type::flag, "Whether the player stands on something."),
                 [](Turn& turn, Id id, const Member&) { return Data(player_of(turn, id).body.grounded); }},
                {required("swimming", Type::flag, "Whether a third of the body is in liquid."),
                 [](Turn& turn, Id id, const Member&) { return Data(player_of(turn, id).body.swimming); }},
                ailment<&Character::burning>("burning"),
                ailment<&Character::wet>("wet"),
                ailment<&Character::poisoned>("poisoned"),
            },
            true};
}

Data give(Turn& turn, Arguments arguments) {
    return grant(player_of(turn, arguments[0].get<objects::Handle>().id), arguments[1].text(),
                 world_of(turn).design().armoury);
}

Stats& stats_of(Turn& turn) {
    Stats* stats = dynamic_cast<SandStage&>(turn.terrain).shot();
    if (stats == nullptr) {
        throw Error("a shot can be used only inside the perk's function that was given it");
    }
    return *stats;
}

float& stat_of(Turn& turn, const Member& member) {
    return stats_of(turn).*std::ranges::find(stat_table, member.name, &Stat::name)->member;
}

template <std::string Stats::* name>
Member material_of_shot(std::string key, std::string help) {
    return {{std::move(key), Type::text, {}, std::move(help)},
            [](Turn& turn, Id, const Member&) {
                return (stats_of(turn).*name).empty() ? Data() : Data(stats_of(turn).*name);
            },
            [](Turn& turn, Id, const Member&, const Data& value) {
                stats_of(turn).*name = value.is_nil() ? "" : name_of(turn, code_of(turn, value)).string();
            }};
}

Class make_shot_class() {
    Class type{
        "Shot",
        "What the function that a perk's `lua` names is given, each time its ability is used. Numbers are held to "
        "their ranges afterwards.",
        {{required("level", Type::whole, "The perk's."), [](Turn&, Id level, const Member&) { return Data(level); }},
         {required("colour", Type::colour), [](Turn& turn, Id, const Member&) { return Data(stats_of(turn).colour); },
          [](Turn& turn, Id, const Member&, const Data& value) {
              stats_of(turn).colour = value.get<objects::Vector>().narrow();
          }},
         material_of_shot<&Stats::trail>("trail", "The material that it leaves along its way."),
         material_of_shot<&Stats::leaves>("leaves", "The material that it bursts into.")}};
    // The first three are the ability's, and not the shot's.
    for (const Stat& stat : std::span(stat_table).subspan(3)) {
        type.members.push_back(
            {required(std::string(stat.name), Type::number, std::string(stat.meaning)),
             [](Turn& turn, Id, const Member& member) { return Data(objects::as_typed(stat_of(turn, member))); },
             [](Turn& turn, Id, const Member& member, const Data& value) { stat_of(turn, member) = value.narrow(); }});
    }
    return type;
}

} // namespace

const Class& player_class() {
    static const Class type = make_player_class();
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
