#include "adventure/view/drawables.h"
#include "adventure/view/room_view.h"
#include "core/text.h"
#include "core/transformed.h"
#include "sim/debug_lines.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using Kind = DebugItem::Kind;

constexpr float line_width = 2;
constexpr Colour green{0.3f, 1, 0.45f};
constexpr Colour yellow{1, 0.85f, 0.3f};
constexpr Colour blue{0.4f, 0.75f, 1};

void add_rect(std::vector<tickyard::Line>& lines, Rect box, Colour colour) {
    add_box(lines, box.corner, box.end(), colour, line_width);
}

DebugItem state_item(const World& world, const Element& element) {
    DebugItem item{.kind = Kind::choice,
                   .label = element.id,
                   .command = fmt::format("set {} ", element.id),
                   .value = static_cast<float>(world.values[world.slot_of(element)])};
    if (element.type == Type::integer) {
        item.kind = Kind::field;
        item.text = std::to_string(world.values[element.index]);
    }
    std::ranges::transform(element.states, std::back_inserter(item.options), &ElementState::id);
    return item;
}

} // namespace

std::vector<DebugPage> World::own_debug_pages(int /*player*/) const {
    DebugItem rooms{.kind = Kind::choice,
                    .label = "Room",
                    .command = "room ",
                    .value = static_cast<float>(&room() - story->rooms.data()),
                    .options = transformed(story->rooms, &Room::id)};
    DebugPage page{"Adventure",
                   {std::move(rooms),
                    {.kind = Kind::layer, .label = "Ground, regions and routes", .command = "ground"},
                    {.kind = Kind::layer, .label = "Boxes, views and origins", .command = "places"},
                    {.label = fmt::format("{} running, {}", counted(std::ssize(state.tasks), "action"),
                                          counted(state.locks, "lock"))}}};
    for (const Element& element : story->elements) {
        const bool belongs = element.room && &story->rooms[*element.room] == &room();
        if ((belongs || is_carried(element)) && (element.states.size() > 1 || element.type == Type::integer)) {
            page.items.push_back(state_item(*this, element));
        }
    }
    return {page};
}

void draw_debug_layers(Scene& scene, const Viewer& viewer, const World& world) {
    if (viewer.shows("ground")) {
        for (const auto& [from, to] : world.ground().borders()) {
            add_line(scene.lines, from, to, green, line_width);
        }
        for (const std::size_t index : world.room().regions) {
            const Ring& polygon = world.story->elements[index].polygon;
            for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
                add_line(scene.lines, polygon[corner], polygon[(corner + 1) % polygon.size()], blue, line_width);
            }
        }
        Vec2 from = world.state.player.at;
        for (const Vec2 to : world.state.player.route) {
            add_line(scene.lines, std::exchange(from, to), to, yellow, line_width);
        }
    }
    if (!viewer.shows("places")) {
        return;
    }
    for (const Drawable& drawable : drawables_of(world)) {
        add_rect(scene.lines, drawable.box, yellow);
        if (const std::optional<Vec2>& view = drawable.element->view) {
            add_line(scene.lines, world.place_of(*drawable.element), *view, green, line_width);
            add_rect(scene.lines, Rect{*view}.grown(8), green);
        }
    }
    for (const Element& origin : world.room().origins) {
        add_rect(scene.lines, Rect{origin.at}.grown(14), blue);
    }
}

/// The thing at a point of the room, or else the room.
std::optional<Pick> World::own_pick(Vec3 origin, Vec3 /*direction*/) const {
    const Vec2 point = flat(origin);
    const std::vector<Drawable> drawables = drawables_of(*this);
    const auto found =
        std::find_if(drawables.rbegin(), drawables.rend(), [&](const Drawable& each) { return is_on(each, point); });
    const Element* element = found != drawables.rend() ? found->element : nullptr;
    const Place place = story->place(element != nullptr ? element->spot : room().spot);
    Pick pick{.point = {point.x, point.y, 0},
              .place = fmt::format("{}:{}", place.file, place.line),
              .source = std::string(trimmed(place.text)),
              .description = fmt::format("{} {}, clicked at [{:.0f}, {:.0f}]",
                                         element != nullptr ? name_of(element->type) : "room",
                                         element != nullptr ? element->id : room().id, point.x, point.y)};
    if (element != nullptr) {
        add_rect(pick.outline, found->box, yellow);
    }
    return pick;
}

} // namespace tickyard::adventure
