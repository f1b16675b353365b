#include "adventure/story/story_file.h"
#include "core/png.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t most_barriers = std::numeric_limits<BarrierSet>::digits;

/// A picture of a whole room is as tall as the room. One made for a 1080-line screen keeps its pixels, so that
/// coordinates read off it hold, and the bar covers its foot.
Vec2 fitted(Vec2 pixels) {
    const float scale = pixels.y >= room_size.y && pixels.y <= 1080 ? 1 : room_size.y / pixels.y;
    return {std::clamp(std::round(pixels.x * scale), room_size.x, widest_room), pixels.y * scale};
}

/// Returns how many corners it has.
std::size_t read_blocked(const StoryFile& page, const YamlNode& node, GroundPlan& plan) {
    if (node.kind != Kind::map) {
        return plan.blocked.emplace_back(page.polygon(node)).size();
    }
    YamlReader keys(page.yaml, node);
    const YamlNode* polygon = keys.need("polygon");
    Barrier barrier{polygon != nullptr ? page.polygon(*polygon) : Ring(), page.conditions(keys.need("if"))};
    keys.finish();
    if (plan.barriers.size() == most_barriers) {
        page.yaml.error(node, fmt::format("a room can have {} polygons with an 'if'", most_barriers));
        return 0;
    }
    return plan.barriers.emplace_back(std::move(barrier)).polygon.size();
}

void read_ground_map(const StoryFile& page, const YamlNode& node, GroundPlan& plan) {
    const std::string path = StoryFile::picture_path(page.word(&node));
    plan.spot = page.spot(node);
    try {
        if (std::optional<std::string> bytes = page.draft.files.read(path)) {
            plan.map_size = fitted(png_size(*bytes));
            plan.map = std::move(*bytes);
        } else {
            page.draft.diagnostics.warning(page.yaml.place(node),
                                           fmt::format("'{}' is missing, so plain ground stands in for it", path));
        }
    } catch (const Error& error) {
        page.yaml.error(node, fmt::format("cannot use '{}': {}", path, error.what()), error.hint());
    }
}

void read_ground(const StoryFile& page, YamlReader& keys, Room& room) {
    GroundPlan& plan = *room.plan;
    plan.spot = room.spot;
    const YamlNode* walkable = keys.take("walkable");
    const YamlNode* map = keys.take("ground_map");
    const YamlNode* blocked = keys.take("blocked");
    if (walkable != nullptr) {
        plan.walkable = page.polygon(*walkable);
        plan.spot = page.spot(*walkable);
    }
    std::size_t corners = plan.walkable.size();
    for (const YamlNode& ring : page.yaml.items(blocked)) {
        corners += read_blocked(page, ring, plan);
    }
    if (corners > most_corners) {
        page.yaml.error(walkable != nullptr ? *walkable : *blocked,
                        fmt::format("a room's polygons can have {} corners in all", most_corners));
    }
    if (map != nullptr && walkable != nullptr) {
        page.yaml.error(*map, "a room has a ground map or a walkable polygon, but not both");
    } else if (map != nullptr) {
        read_ground_map(page, *map, plan);
    }

    room.width = room.background.size.value_or(room_size).x;
    if (!room.background.size) {
        room.width = std::max(room.width, plan.map_size.x);
        for (const Vec2 corner : plan.walkable) {
            room.width = std::max(room.width, corner.x);
        }
    }
    keys.number("width", room.width, room_size.x, widest_room);
    plan.map_size.x = room.width;
    if (plan.walkable.empty()) {
        const Vec2 size{room.width, room_size.y};
        plan.walkable = {{0, size.y / 2}, {size.x, size.y / 2}, size, {0, size.y}};
    }
}

void read_depths(const StoryFile& page, YamlReader& keys, Room& room) {
    const YamlNode* front = keys.take("front_z");
    const YamlNode* back = keys.take("back_z");
    const auto number = [&](const YamlNode* node) {
        return node != nullptr ? page.yaml.number(*node, -largest_number, largest_number).value_or(0) : 0;
    };
    if (front != nullptr || back != nullptr) {
        room.depths = {number(back), number(front != nullptr ? front : keys.need("front_z"))};
    }
    if (front != nullptr && room.depths->y < room.depths->x) {
        page.yaml.error(*front, "front_z is less than back_z", "a greater z is nearer");
    }
    if (const YamlNode* scale = keys.take("scale")) {
        const std::vector<float> sizes = page.yaml.numbers(*scale, "back, front", 0.05f, 20);
        room.scales = sizes.empty() ? room.scales : Vec2{sizes[0], sizes[1]};
    }
}

DialogLine read_hint(const StoryFile& page, const YamlNode& row) {
    if (row.kind != Kind::map) {
        return {.text = page.phrase(&row), .spot = page.spot(row)};
    }
    YamlReader keys(page.yaml, row);
    const YamlNode* text = keys.take("text");
    DialogLine hint{.text = page.phrase(text != nullptr ? text : keys.need("line")),
                    .conditions = page.conditions(keys.take("if")),
                    .spot = page.spot(row)};
    keys.finish();
    return hint;
}

} // namespace

void read_room(const StoryFile& page, const std::string& id) {
    const YamlNode& root = page.yaml.root();
    YamlReader keys(page.yaml, root);
    Room room{.id = id, .name = id, .spot = page.spot(root)};
    keys.take("kind");
    if (const YamlNode* name = keys.take("name")) {
        room.name = page.phrase(name);
    }
    room.background = page.picture(keys.take("background"), root, id);
    room.background.size = room.background.size ? std::optional(fitted(*room.background.size)) : std::nullopt;
    read_ground(page, keys, room);
    read_depths(page, keys, room);
    page.add_scripts(keys.take("script"));
    room.music = page.sound_element(keys.take("music"), Type::music, id + "_music");
    const YamlNode* hints = keys.take("hints");
    page.doubt_commas(hints);
    for (const YamlNode& row : page.yaml.items(hints)) {
        room.hints.push_back(read_hint(page, row));
    }
    for (const YamlNode& row : page.yaml.items(keys.take("content"))) {
        read_element(page, row, room);
    }
    for (Element& sound : std::exchange(page.draft.sounds, {})) {
        add_element(page, std::move(sound), room);
    }
    keys.finish();
    if (!page.story.room_places.try_emplace(id, page.story.rooms.size()).second) {
        page.yaml.error(root, fmt::format("two files are both the room '{}'", id));
    }
    page.story.rooms.push_back(std::move(room));
}

} // namespace tickyard::adventure
