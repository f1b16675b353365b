// Spawning things, and what scripts hear of shots and kills.
#include "objects/lua/lua_vm.h"
#include "sand/arena/shots.h"
#include "sand/level/reading.h"
#include "sand/script/arguments.h"

namespace tickyard::sand {
namespace {

/// So that a script's table is read by the reader of `things`.
YamlNode yaml_of(const Data& data, std::string key = {}) {
    YamlNode node{.key = std::move(key)};
    if (const auto* table = data.as<objects::Table>()) {
        for (const Data& item : table->list) {
            node.kind = YamlNode::Kind::list;
            node.items.push_back(yaml_of(item));
        }
        for (const auto& [name, value] : table->rest) {
            node.kind = YamlNode::Kind::map;
            node.items.push_back(yaml_of(value, text_of(name)));
        }
    } else if (!data.is_nil()) {
        node.kind = YamlNode::Kind::scalar;
        node.text = text_of(data);
    }
    return node;
}

/// Throws the first fault that `read` reports, as the script's own.
auto read_as_yaml(ScriptContext& context, auto&& read) {
    context.vm.charge(500);
    Diagnostics faults;
    auto result = read(YamlFile("", "", faults));
    if (const std::optional<Error> error = faults.first_error()) {
        throw Error(error->what(), error->hint());
    }
    return result;
}

void check_name_is_free(const World& world, const std::string& name) {
    const auto has_it = [&](const auto& things) {
        return std::ranges::any_of(things, [&](const auto& thing) { return thing.name == name; });
    };
    const auto& state = world.state;
    if (!name.empty() && (has_it(state.enemies) || has_it(state.blocks) || has_it(state.rigid.all()))) {
        throw Error(fmt::format("there is already a thing called '{}'", name),
                    "names are optional: leave it out, or make each differ");
    }
}

Data spawn(ScriptContext& context, Arguments arguments) {
    World& world = world_of(context);
    dynamic_cast<SandEnvironment&>(context.terrain).check_enemies_may_change();
    ThingSpawn thing = read_as_yaml(context, [&](const YamlFile& file) {
        return read_spawn(file, yaml_of(arguments[0], "the kind"), yaml_of(arguments[2], "the options"),
                          world.design());
    });
    thing.at = point_of(arguments[1]);
    if (const Area area = world.state.atoms.area(); !area.holds(cell_at(thing.at))) {
        throw Error(fmt::format("that place is outside the world, which is {} x {}", area.high.x, area.high.y));
    }
    if (!world.has_room_for(thing.kind)) {
        throw Error(fmt::format("a level can have at most {} enemies, {} chests and pickups, and {} exits",
                                most_enemies, most_blocks, most_exits));
    }
    check_name_is_free(world, thing.name);
    // Deep in the ground, the search for a free place is long.
    context.vm.charge(is_solid(world.state.atoms.code(cell_at(thing.at))) ? 100'000 : 0);
    world.add_thing(thing);
    return thing.kind == ThingKind::enemy ? handle_of(id_of_body(world.state.enemies.back().id)) : Data();
}

Data find_enemy(ScriptContext& context, Arguments arguments) {
    for (const Enemy& enemy : world_of(context).state.enemies) {
        if (arguments[0].is_text() ? enemy.name == arguments[0].text()
                                   : id_of_body(enemy.id) == arguments[0].get<Id>()) {
            return handle_of(id_of_body(enemy.id));
        }
    }
    return {};
}

Data list_enemies(ScriptContext& context, Arguments /*arguments*/) {
    objects::Table list;
    for (const Enemy& enemy : world_of(context).state.enemies) {
        list.list.push_back(handle_of(id_of_body(enemy.id)));
    }
    return list;
}

Data fire(ScriptContext& context, Arguments arguments) {
    World& world = world_of(context);
    const Data& options = arguments[3];
    const Data row = objects::record({{"id", arguments[0]}, {"perks", options["perks"]}});
    const Loadout loadout = read_as_yaml(context, [&](const YamlFile& file) {
        return read_loadout(file, yaml_of(objects::Table{{row}}), world.design().armoury);
    });
    const Vec2 way = point_of(arguments[2]);
    if (length(way) < 1e-6f) {
        throw Error("Fire needs a direction that is not zero", "such as target.position - from");
    }
    Order order{loadout.weapons.front(), point_of(arguments[1]), way * (1 / length(way))};
    const Id owner = options["owner"].is_nil() ? 0 : context.store.id_of(options["owner"]);
    order.object = std::max<Id>(owner, 0);
    order.owner = owner > 0 ? object_owner : owner_of_body(owner);
    if (world.state.orders.size() < most_shots_a_tick && world.state.atoms.area().holds(cell_at(order.from))) {
        world.state.orders.push_back(std::move(order));
    }
    return {};
}

Data hit_data(const ScriptContext& context, const ShotHit& hit, const Data& level) {
    const auto handle = [&](Id id) {
        return id > 0 ? (context.store.find(id) != nullptr ? objects::object_handle(id) : Data()) : handle_of(id);
    };
    const auto text = [](const std::string& name) { return name.empty() ? Data() : Data(name); };
    return objects::record({{"position", data_of(hit.at)},
                            {"direction", data_of(hit.way)},
                            {"damage", objects::as_typed(hit.damage)},
                            {"blast", hit.is_blast},
                            {"ability", text(hit.ability)},
                            {"owner", handle(hit.owner)},
                            {"target", handle(hit.target)},
                            {"material", text(hit.material)},
                            {"level", level}});
}

const Class& shot_hit_class() {
    static const Class type{
        "ShotHit",
        "What a component's `on_shot` is given, and the function that a perk's `on_impact` names.",
        {{required("position", Type::vector, "Where it hit.")},
         {required("direction", Type::vector, "The way that it was going, of unit length.")},
         {required("damage", Type::number, "What a character would lose by it.")},
         {required("blast", Type::flag, "Whether it is an explosion.")},
         {{"ability", Type::text, {}, "The ability or the effect that made it."}},
         {Field{"owner", Type::any, {}, "Who fired it."}.called("Player|Enemy|Object")},
         {Field{"target", Type::any, {}, "Who was hit, unless it was the ground."}.called("Player|Enemy|Object")},
         {{"material", Type::text, {}, "What was hit, if it was the ground."}},
         {{"level", Type::whole, {}, "For `on_impact`, the perk's level."}}}};
    return type;
}

} // namespace

void tell_of_hits(ScriptContext& context) {
    World& world = world_of(context);
    for (const ShotHit& hit : std::exchange(world.state.hits, {})) {
        for (const objects::Slot component : context.scripts.components_with(objects::Hook::on_shot)) {
            if (hit.is_heard) {
                context.vm.call_hook(objects::Hook::on_shot, component, std::array{hit.target},
                                     std::array{hit_data(context, hit, {})});
            }
        }
        for (const Stack& hook : hit.hooks) {
            if (const Perk* perk = world.design().armoury.perk(hook.id); perk != nullptr && !perk->on_impact.empty()) {
                context.vm.call_function(perk->on_impact, hit_data(context, hit, hook.level));
            }
        }
    }
    for (const Enemy& enemy : world.fallen) {
        context.vm.call("on_kill",
                        std::array{handle_of(id_of_body(enemy.id)), handle_of(body_of_owner(enemy.attacker.value))});
    }
}

void add_enemies(objects::Api& api) {
    api.callbacks.push_back({"on_kill",
                             {required("enemy", Type::any).called("Enemy"), Field{"killer"}.called("Player|Enemy")},
                             "",
                             "In a sand level: when an enemy dies. The killer is whoever last hurt it."});
    objects::Chapter& chapter = api.chapters.back();
    chapter.functions.insert(
        chapter.functions.end(),
        {{"Spawn",
          {required("kind", Type::text), place("at"), {"options", Type::table}},
          "Enemy?",
          "Makes a `chest`, a `pickup`, an `exit`, an `enemy` or one of the `enemy_types`, at the nearest free place. "
          "Its options are the keys that it has in `things`.",
          When::playing,
          spawn},
         {"Enemy",
          {required("id", Type::object).called("integer|string")},
          "Enemy?",
          "By its id or its name. Nil if there is none.",
          When::running,
          find_enemy},
         {"Enemies", {}, "Enemy[]", "All of them, oldest first.", When::running, list_enemies},
         {"Fire",
          {required("ability", Type::text), place("from"), place("direction")},
          "",
          "Fires an ability once, with all of its effects. It needs no ammunition.",
          When::playing,
          fire,
          {{"owner",
            Type::object,
            {},
            "A player's shots hurt enemies. An enemy's and an object's hurt players. With no owner they hurt both."},
           {"perks", Type::table, {}, "As in a character's `abilities`."}}}});
    chapter.classes.insert(chapter.classes.end(), {&enemy_class(), &shot_hit_class()});
}

} // namespace tickyard::sand
