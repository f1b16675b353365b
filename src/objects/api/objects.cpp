// Making, finding and destroying objects.
#include "objects/lua/stack.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

Data make_object(ScriptContext& context, Arguments arguments) {
    const Data& description = arguments[0];
    const Catalogue& catalogue = context.scripts.catalogue;
    const std::vector<Setting> settings = catalogue.settings_of(description);
    const Data name = conform({"name", Type::text}, description["name"], "");
    if (!name.is_nil()) {
        check_name(name.text(), "an object");
    }
    const Data template_name = conform({"template", Type::text}, description["template"], "");
    return context.make(catalogue.template_named(template_name.text()), name.string(), settings);
}

int find_object(lua_State* lua) {
    static const Field parameter = required("which", Type::object);
    ScriptContext& context = context_of(lua);
    const Data which = lua_isinteger(lua, 1) != 0 || lua_isnoneornil(lua, 1)
                           ? read(lua, 1, "which")
                           : conform(parameter, read(lua, 1, "which"), "Object: ");
    if (const Object* object = context.store.find(which)) {
        push_handle(lua, {&object_class(), object->id});
        return 1;
    }
    const char* why = which.get<Id>() > 0 ? "it has been destroyed" : "the level is 0, and players are below 0";
    context.vm.offer_hint("index a nil value", "Object({}) found nothing: {}", source_of(which),
                          which.is_text() ? "check its spelling, and that it has not been destroyed" : why);
    lua_pushnil(lua);
    return 1;
}

Data list_objects(ScriptContext& context, Arguments arguments) {
    const std::string_view name = arguments[0].text();
    const Property* component = context.scripts.catalogue.find_component(name);
    if (component != nullptr && !context.scripts.catalogue.templates().contains(name)) {
        context.vm.charge(static_cast<std::int64_t>(context.store.size()));
        return id_list(context.store.ids_with(component->slot));
    }
    context.scripts.catalogue.template_named(name);
    Table ids;
    context.store.for_each([&](const Object& object) {
        if (name.empty() || object.is_a(name)) {
            ids.list.emplace_back(object.id);
        }
    });
    context.vm.charge(static_cast<std::int64_t>(context.store.size()));
    return ids;
}

int each_object(lua_State* lua) {
    push(lua, list_objects(context_of(lua), std::array{conform({"kind", Type::text}, read(lua, 1, "kind"), "Each: ")}));
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_object, 2);
    return 1;
}

Data destroy(ScriptContext& context, Arguments arguments) {
    const Object* object = context.store.find(arguments[0]);
    if (object != nullptr) {
        context.store.destroy(object->id);
    }
    return object != nullptr || context.terrain.remove_body(arguments[0].get<Id>());
}

Data teleport(ScriptContext& context, Arguments arguments) {
    const Id id = context.store.at(arguments[0]).id;
    const Pose before = *context.pose_of(id);
    context.apply(id, std::array{Setting{Slot::position, "", arguments[1]}});
    if (!arguments[2].is_nil()) {
        context.apply(id, std::array{Setting{Slot::orientation, "", arguments[2]}});
    }
    context.trails.note_jump(id);
    bring_joined_along(context, id, before);
    return {};
}

Data bind(ScriptContext& /*context*/, Arguments arguments) {
    const bool own = arguments[1].is_nil();
    const std::string_view path = arguments[own ? 0 : 1].text();
    const auto [component, property] = split_path(path);
    if (property.empty()) {
        throw Error("Bind needs the name of a property",
                    R"(write Bind("posori.position"), or Bind(object, "generic.health"))");
    }
    return Binding{own ? 0 : arguments[0].get<Id>(), own ? "" : arguments[0].string(), std::string(component),
                   std::string(property)};
}

Data play_sound(ScriptContext& context, Arguments arguments) {
    constexpr std::size_t most = 32;
    const std::string name = arguments[0].string();
    const Data& options = arguments[1];
    context.check_asset(name);
    Sound sound{.clip = context.scripts.assets.clip(name),
                .range = options["range"].is_nil() ? usual_sound_range(context.scripts) : options["range"].narrow(),
                .volume = options["volume"].narrow(),
                .pitch = options["pitch"].narrow()};
    sound.clip = sound.clip ? sound.clip : context.scripts.assets.clip("blip");
    if (const Data& at = options["at"]; at.as<Vector>() != nullptr) {
        sound.position = at.get<Vector>().narrow();
    } else if (const auto pose = at.is_nil() ? std::nullopt : context.pose_of(context.store.id_of(at))) {
        sound.position = pose->position;
    }
    if (context.tick.sounds.size() < most) {
        context.tick.sounds.push_back(std::move(sound));
    }
    return {};
}

Data or_nil(std::string_view text) {
    return text.empty() ? Data() : Data(text);
}

Data world_position(ScriptContext& context, Id id, const Member& /*member*/) {
    const Object& object = context.store.at(id);
    return object.parent == 0 ? context.store.get(object, Slot::position) : context.store.world_pose(object).position;
}

Data world_orientation(ScriptContext& context, Id id, const Member& /*member*/) {
    const Object& object = context.store.at(id);
    return object.parent == 0 ? context.store.get(object, Slot::orientation)
                              : angles_of(context.store.world_pose(object).rotation);
}

void set_world_position(ScriptContext& context, Id id, const Member& /*member*/, const Data& value) {
    context.store.move_to(context.store.at(id).id, value.get<Vector>());
}

} // namespace

int next_object(lua_State* lua) {
    for (lua_Integer place = static_cast<std::int32_t>(lua_tointeger(lua, lua_upvalueindex(2))) + lua_Integer{1};
         lua_rawgeti(lua, lua_upvalueindex(1), place) != LUA_TNIL; ++place) {
        const Id id = lua_tointeger(lua, -1);
        lua_pop(lua, 1);
        if (context_of(lua).store.find(id) != nullptr) {
            lua_pushinteger(lua, place);
            lua_replace(lua, lua_upvalueindex(2));
            push_handle(lua, {&object_class(), id});
            return 1;
        }
    }
    return 1;
}

const Class& object_class() {
    static const Class type{
        "Object",
        "A handle, which can be kept and can be a table's key. It also has each of its components: one that it lacks "
        "is nil. Assigning a table "
        "to a component adds it or sets some of its properties, and assigning nil takes it away.",
        {
            {required("id", Type::whole, "Ids rise in order of creation, and are never used again."),
             [](ScriptContext&, Id id, const Member&) { return Data(id); }},
            {{"name", Type::text, {}, "If it was given one."},
             [](ScriptContext& context, Id id, const Member&) { return or_nil(context.store.at(id).name()); }},
            {{"template", Type::text, {}, "If it was made from one."},
             [](ScriptContext& context, Id id, const Member&) {
                 return or_nil(context.store.at(id).prototype->template_name());
             }},
            {required("children", Type::objects, "The objects whose parent it is."),
             [](ScriptContext& context, Id id, const Member&) { return id_list(context.store.at(id).children()); }},
            {required("world_position", Type::vector, "With its parents' poses."), world_position, set_world_position},
            {required("world_orientation", Type::orientation, "With its parents' turns."), world_orientation},
        },
        true};
    return type;
}

Chapter objects_chapter() {
    return {
        "Objects",
        {
            {"MakeObject",
             {required("description", Type::table).called("Description")},
             "integer",
             "Makes an object from a table of components, with an optional `name` and `template`, and returns its id.",
             When::playing,
             make_object},
            {.name = "Object",
             .parameters = {required("which", Type::object)},
             .returns = "Object",
             .help = "By id or by name. Nil if there is none.",
             .when = When::running,
             .raw = find_object},
            {"Objects",
             {{"kind", Type::text}},
             "integer[]",
             "In order, the ids of those made from a template or from one that extends it; or of those with a "
             "component; or of all.",
             When::running,
             list_objects},
            {.name = "Each",
             .parameters = {{"kind", Type::text}},
             .returns = "fun(): Object",
             .help =
                 "The same objects as handles, for `for bat in Each(\"bat\") do`. It skips any that the loop destroys.",
             .when = When::running,
             .raw = each_object},
            {"Destroy",
             {required("which", Type::object)},
             "boolean",
             "Its children go too. False if it had gone already.",
             When::playing,
             destroy},
            {"Teleport",
             {required("which", Type::object), required("position", Type::vector), {"orientation", Type::orientation}},
             "",
             "Sets `posori` as a jump: it touches and pushes nothing on the way. A short move by assignment "
             "does both. A rigid body arrives at rest, with all the bodies that are joined to it.",
             When::playing,
             teleport},
            {"Bind",
             {required("from", Type::object), {"property", Type::text}},
             "any",
             "A value that follows another property until it is assigned again: `Bind(\"generic.health\")` on the same "
             "object, or `Bind(\"hero\", \"posori.position\")`. "
             "If that has gone or does not fit, the property has its default.",
             When::always,
             bind},
            {"PlaySound",
             {required("clip", Type::text).one_of(sound_choices())},
             "",
             "Plays a `.wav`, `.ogg`, `.flac` or `.mp3` file once, or a stock sound.",
             When::playing,
             play_sound,
             {{"at", Type::target, {}, "Where it comes from. Without this it is the same everywhere."},
              {"range", Type::number, {}, "How far away it can be heard; 30 m unless given.", 0.001},
              {"volume", Type::number, 1, "1 is as recorded.", 0, 4},
              {"pitch", Type::number, 1, "2 is an octave higher.", 0.05, 20}}},
        },
        {&object_class()}};
}

} // namespace tickyard::objects
