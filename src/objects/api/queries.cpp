// Questions about shapes: those that are answered at the end of the tick, and those that are answered at once.
#include "objects/api/api.h"
#include "objects/lua/lua_vm.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

Query query_from(ScriptContext& context, QueryKind kind, const Data& options) {
    Query query{{kind, context.store.id_of(options["owner"]), options["slot"].get<std::int64_t>()}};
    const Pose pose{options[kind == QueryKind::overlap ? "position" : "origin"].get<Vector>().narrow(),
                    rotation_of(options["orientation"].get<Angles>())};
    query.shape.centre = context.space.is_flat() ? level(pose.position) : pose.position;
    if (kind != QueryKind::ray) {
        const auto given = [&](const char* shape) { return options[shape].is_nil() ? 0 : 1; };
        if (given("box") + given("sphere") + given("capsule") != 1) {
            throw Error(fmt::format("this {} needs one shape", name_of(kind)), "give one of box, sphere and capsule");
        }
        query.shape = *shape_from(options["box"], options["sphere"], options["capsule"], pose, context.space.is_flat());
    }
    // In doubles, so that a very short direction still has one.
    auto direction = options["direction"].get<Vector>();
    direction.z = context.space.is_flat() ? 0 : direction.z;
    query.direction = length(direction) > 0 ? normalised((direction * (1 / length(direction))).narrow()) : Vec3{};
    query.distance = static_cast<float>(std::min(options["distance"].number(), largest_number));
    query.mask =
        options["solid"].is_true() ? solid_layer : static_cast<std::uint64_t>(options["mask"].get<std::int64_t>());
    for (const auto& [option, layer] :
         {std::pair("players", player_layer), {"npcs", npc_layer}, {"shots", shot_layer}, {"items", item_layer}}) {
        query.mask |= options[option].is_true() ? layer : 0;
    }
    if (!options["owner"].is_nil()) {
        query.exclude.push_back(query.key.owner);
    }
    for (const Data& each : options["exclude"].get<Table>().list) {
        const Object* named = context.store.find(each);
        if (named != nullptr || each.as<Id>() != nullptr) {
            query.exclude.push_back(named != nullptr ? named->id : each.get<Id>());
        } else if (const auto body = each.is_text() ? context.terrain.body_named(each.text()) : std::nullopt) {
            query.exclude.push_back(*body);
        }
    }
    return query;
}

Data keep(ScriptContext& context, Query query) {
    context.queries.push_back(std::move(query));
    return Handle{&query_class(), context.first_query() + std::ssize(context.queries) - 1};
}

Data ask_contacts(ScriptContext& context, Arguments arguments) {
    const std::uint64_t mask =
        arguments[1].is_nil() ? script_layers : static_cast<std::uint64_t>(arguments[1].get<std::int64_t>());
    return keep(context, {.key = {QueryKind::contacts_of, context.store.id_of(arguments[0])},
                          .mask = mask | ((mask & 1) != 0 ? player_layer : 0)});
}

template <QueryKind Kind>
Data ask(ScriptContext& context, Arguments arguments) {
    return keep(context, query_from(context, Kind, arguments[0]));
}

template <QueryKind Kind>
Data ask_now(ScriptContext& context, Arguments arguments) {
    constexpr int cost = 100;
    context.vm.charge(cost);
    const Answer answer = context.space.answer(query_from(context, Kind, arguments[0]));
    return Kind == QueryKind::overlap ? id_list(answer.ids) : hit_data(answer.hit);
}

template <QueryKind Kind>
Data result(ScriptContext& context, Arguments arguments) {
    const Answer* answer =
        context.state.answers.find({Kind, context.store.id_of(arguments[0]), arguments[1].get<std::int64_t>()});
    if (Kind == QueryKind::overlap) {
        return id_list(answer != nullptr ? std::span(answer->ids) : std::span<const Id>());
    }
    return answer != nullptr ? hit_data(answer->hit) : Data();
}

std::vector<Field> options_of(QueryKind kind, bool now) {
    std::vector<Field> options;
    if (now) {
        options.push_back({"owner", Type::object, {}, "Its own collider is skipped."});
    } else {
        options = {required("owner", Type::object, "Whose answer it is. It needs no collider; its own is skipped."),
                   {"slot", Type::whole, 0, "Tells apart several of one kind and owner."}};
    }
    if (kind == QueryKind::overlap) {
        options.push_back(required("position", Type::vector, "The shape's middle, in the world."));
    } else {
        options.insert(options.end(), {required("origin", Type::vector, "Where it starts, in the world."),
                                       required("direction", Type::vector, "Of any length. Zero hits nothing."),
                                       {"distance", Type::number, 1000, "A hit at exactly this distance counts.", 0,
                                        std::numeric_limits<double>::infinity()}});
    }
    if (kind != QueryKind::ray) {
        options.insert(
            options.end(),
            {{"box", Type::size, {}, "Half its width, depth and height. Give one of the three shapes.", 0},
             {"sphere", Type::number, {}, "Its radius.", 0.0001},
             {"capsule", Type::capsule, {}, "Upright unless turned."},
             {"orientation", Type::orientation, {}, "Without this the shape is not turned, whatever its owner does."}});
    }
    options.insert(
        options.end(),
        {{"exclude", Type::objects, {}, "More to skip, which may include fighters. 0 skips the level."},
         {"mask", Type::mask, script_layers,
          "The layers of objects that it sees. The level is in layer 1. It does not affect `players`, `npcs`, `shots` "
          "or `items`."},
         {"solid", Type::flag, false, "It sees the level and solid colliders, in place of a mask."},
         {"players", Type::flag, false, "It sees the players of a course or a sand level too."},
         {"npcs", Type::flag, false, "It sees a course's living fighters and targets, or a sand level's enemies."},
         {"shots", Type::flag, false, "It sees a sand level's shots."},
         {"items", Type::flag, false, "It sees a sand level's chests and pickups."}});
    return options;
}

std::vector<Entry> with_surface(std::vector<Entry> entries, const Surface& surface) {
    if (surface.tag) {
        entries.emplace_back("tag", *surface.tag);
    }
    if (surface.material) {
        entries.emplace_back("material", *surface.material);
    }
    if (surface.area) {
        entries.emplace_back("area", *surface.area);
    }
    return entries;
}

const Class& hit_class() {
    static const Class type{
        "Hit",
        "Where a ray or a sweep stopped. One that starts inside something has distance 0, and the "
        "reverse of its direction as its normal. A tie goes to the lower id.",
        {
            {required(
                "id", Type::whole,
                "An object's; 0 for the level; minus a player's number; below -4 for an NPC, a shot or an item.")},
            {required("point", Type::vector, "On the surface.")},
            {required("normal", Type::vector, "Out of the surface.")},
            {required("distance", Type::number, "From the origin.")},
            {required("position", Type::vector, "Where the middle of a swept shape stopped.")},
            {{"tag", Type::text, {}, "Of the collider, or of the level's shape; or else `npc`, `shot` or `item`."}},
            {{"material", Type::whole, {}, "Of the level's shape."}},
            {{"area", Type::whole, {}, "Of the level's shape."}},
        }};
    return type;
}

const Class& contact_class() {
    static const Class type{
        "Contact",
        "Two shapes that overlap. Touching is not overlapping.",
        {
            {required("a", Type::whole, "The lower id.")},
            {required("b", Type::whole, "The higher id.")},
            {required("normal", Type::vector, "From `a` to `b`.")},
            {required("depth", Type::number, "How far they overlap along the normal.")},
            {{"tag", Type::text, {}, "If `a` is the level, of its shape. There are also `material` and `area`."}},
        }};
    return type;
}

const Class& results_class() {
    static const Class type{
        "Results",
        "What `step` is given. On the first tick it is empty.",
        {
            {required("contacts", Type::table,
                      "Each pair that includes the owner of a `contacts_of`, once, in order of `a` and then of `b`.")
                 .called("Contact[]")},
        }};
    return type;
}

} // namespace

Data hit_data(const std::optional<CastHit>& found) {
    if (!found) {
        return {};
    }
    return record(with_surface({{"distance", found->distance},
                                {"id", found->id},
                                {"normal", found->normal},
                                {"point", found->point},
                                {"position", found->position}},
                               found->surface));
}

Data contacts_data(std::span<const Touch> touches) {
    Table contacts;
    contacts.list.reserve(touches.size());
    for (const Touch& touch : touches) {
        contacts.list.push_back(record(with_surface(
            {{"a", touch.a}, {"b", touch.b}, {"depth", touch.depth}, {"normal", touch.normal}}, touch.surface)));
    }
    return contacts;
}

const Class& query_class() {
    static const Class type{"Query",
                            "A question, to be returned by `queries()` in the tick that made it. Of two with one kind, "
                            "owner and slot, the first is answered.",
                            {}};
    return type;
}

Chapter queries_chapter() {
    using enum QueryKind;
    const std::vector<Field> key{required("owner", Type::object), {"slot", Type::whole, 0}};
    return {"Queries",
            {
                {"Query.contacts_of",
                 {required("owner", Type::object), {"mask", Type::mask}},
                 "Query",
                 "What the owner's collider overlaps. Players are in layer 1.",
                 When::playing,
                 ask_contacts},
                {"Query.ray",
                 {},
                 "Query",
                 "The first thing along a line.",
                 When::playing,
                 ask<ray>,
                 options_of(ray, false)},
                {"Query.overlap",
                 {},
                 "Query",
                 "All that a shape overlaps.",
                 When::playing,
                 ask<overlap>,
                 options_of(overlap, false)},
                {"Query.sweep",
                 {},
                 "Query",
                 "The first thing that a moving shape would meet, however fast it goes.",
                 When::playing,
                 ask<sweep>,
                 options_of(sweep, false)},
                {"results.ray", key, "Hit?", "Nil for a miss.", When::playing, result<ray>},
                {"results.overlaps", key, "integer[]", "The ids, in order.", When::playing, result<overlap>},
                {"results.sweep", key, "Hit?", "Nil for a miss.", When::playing, result<sweep>},
                {"World.ray",
                 {},
                 "Hit?",
                 "As `Query.ray`, answered at once from where things are now.",
                 When::running,
                 ask_now<ray>,
                 options_of(ray, true)},
                {"World.overlap",
                 {},
                 "integer[]",
                 "As `Query.overlap`, answered at once.",
                 When::running,
                 ask_now<overlap>,
                 options_of(overlap, true)},
                {"World.sweep",
                 {},
                 "Hit?",
                 "As `Query.sweep`, answered at once.",
                 When::running,
                 ask_now<sweep>,
                 options_of(sweep, true)},
            },
            {&query_class(), &results_class(), &hit_class(), &contact_class()}};
}

} // namespace tickyard::objects
