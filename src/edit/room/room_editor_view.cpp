// What the room editor shows.
#include "adventure/view/drawables.h"
#include "adventure/view/room_view.h"
#include "core/text.h"
#include "edit/paint.h"
#include "edit/room/room_editor.h"
#include "sim/debug_lines.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

constexpr Colour walkable_colour{0.35f, 1, 0.5f};
constexpr Colour blocked_colour{1, 0.45f, 0.4f};
constexpr Colour origin_colour{0.4f, 0.75f, 1};
constexpr Colour view_colour{0.85f, 0.6f, 1};
constexpr Colour thing_colour{1, 0.65f, 0.35f};

Colour colour_of(const RoomPoint& spot) {
    const std::array colours{thing_colour, origin_colour, view_colour,
                             spot.id == "walkable" ? walkable_colour : blocked_colour};
    return colours[static_cast<std::size_t>(spot.kind)];
}

std::string description_of(const RoomPoint& spot) {
    constexpr std::array prefixes{"", "origin ", "view of ", "corner of "};
    return fmt::format("{}{} [{}, {}]", prefixes[static_cast<std::size_t>(spot.kind)], spot.id, short_number(spot.at.x),
                       short_number(spot.at.y));
}

} // namespace

Camera RoomEditor::camera(Vec2 screen, Vec2 covered) const {
    constexpr float margin = 1.06f;
    const Vec2 room{world_.room().width, adventure::room_size.y};
    const Vec2 free = screen - covered;
    const float scale = std::min(std::max(free.x, 1.0f) / room.x, free.y / room.y) / margin * zoom_;
    const Vec2 middle = room * 0.5f + pan_ + Vec2{-covered.x, covered.y} * (0.5f / scale);
    return {.position = in_plane(middle), .pixels = screen, .zoom = scale};
}

void RoomEditor::draw_spots(Scene& scene) const {
    const std::vector<RoomPoint>& spots = draft_.spots();
    const std::optional<std::size_t> pointed = mouse_ && !drag_ ? spot_under(*mouse_) : std::nullopt;
    for (std::size_t index = 0; index < spots.size(); ++index) {
        const RoomPoint& spot = spots[index];
        if (spot.kind == RoomPoint::Kind::corner) {
            const Vec2 next = spots[draft_.next_corner(index)].at;
            add_line(scene.lines, spot.at, next, colour_of(spot), 2);
            draw_knob(scene, in_plane(mix(spot.at, next, 0.5f)), colour_of(spot), true, 6);
        } else if (spot.kind == RoomPoint::Kind::view && index > 0 && spots[index - 1].owner == spot.owner) {
            add_line(scene.lines, spots[index - 1].at, spot.at, view_colour, 1.5f);
        }
        const bool chosen = selection_.contains(index);
        const Colour colour = chosen ? chosen_colour : (pointed == index ? pointed_colour : colour_of(spot));
        draw_knob(scene, in_plane(spot.at), colour, spot.kind != RoomPoint::Kind::corner);
        if (spot.kind == RoomPoint::Kind::origin || pointed == index ||
            (chosen && spot.kind == RoomPoint::Kind::thing)) {
            draw_tag(scene, in_plane(spot.at), pointed == index ? description_of(spot) : spot.id, colour, -24);
        }
    }
}

void RoomEditor::draw(Scene& scene, const Lens& lens, bool /*settled*/) {
    seen_ = lens.screen * (1 / lens.world_scale);
    const adventure::World world = shown_world();
    Scene room;
    draw_room(room, world);
    scene = {.camera = scene.camera, .atmosphere = room.atmosphere, .sprites = std::move(room.sprites)};
    for (const adventure::Drawable& drawable : drawables_of(world)) {
        const bool chosen = std::ranges::any_of(selection_, [&](std::size_t index) {
            return draft_.spots()[index].kind == RoomPoint::Kind::thing &&
                   draft_.spots()[index].id == drawable.element->id;
        });
        if (!world.is_player(*drawable.element)) {
            add_box(scene.lines, drawable.box.corner, drawable.box.end(),
                    chosen ? chosen_colour : Colour{1, 1, 1, 0.3f}, chosen ? 2.5f : 1);
            if (drawable.is_placeholder()) {
                draw_tag(scene, in_plane(drawable.box.centre()), drawable.element->id);
            }
        }
    }
    draw_spots(scene);
    if (drag_ && drag_->begun && !drag_->moves && mouse_) {
        const Vec3 end = lens.origin_through(mouse_->at);
        add_box(scene.lines, drag_->grip, {end.x, end.y}, pointed_colour, 1.5f);
    }
}

std::vector<DebugPage> RoomEditor::panel() const {
    std::vector<DebugPage> pages;
    DebugPage& adding = pages.emplace_back(DebugPage{"Add"});
    for (const std::string what : {"object", "origin", "blocked", "walkable"}) {
        const bool is_ground = what == "blocked" || what == "walkable";
        if (!(is_ground && draft_.has("ground_map")) && !(what == "walkable" && draft_.has(what))) {
            adding.items.push_back(button(what, "add " + what, placing_ == what));
        }
    }
    DebugPage& grid = pages.emplace_back(DebugPage{"Grid, pixels"});
    for (const int step : grids) {
        grid.items.push_back(button(std::to_string(step), fmt::format("grid {}", step), step == grid_));
    }
    DebugPage& rooms = pages.emplace_back(DebugPage{"Room"});
    for (const adventure::Room& room : world_.story->rooms) {
        rooms.items.push_back(button(room.id, "send room " + room.id, &room == &world_.room()));
    }
    if (!selection_.empty()) {
        const std::size_t index = *selection_.begin();
        const RoomPoint& first = draft_.spots()[index];
        const bool alone = selection_.size() == 1;
        DebugPage& page = pages.emplace_back(DebugPage{
            alone ? description_of(first) : counted(std::ssize(selection_), "point"), {button("Delete", "delete")}});
        const adventure::Element* element = first.kind == RoomPoint::Kind::thing ? world_.element(first.id) : nullptr;
        if (alone && (element != nullptr || first.kind == RoomPoint::Kind::origin)) {
            page.items.push_back(button("Duplicate", "duplicate"));
        }
        if (alone && element != nullptr && element->type <= adventure::Type::character &&
            YamlText::entry(*first.owner, "view") == nullptr) {
            page.items.push_back(button("Add a view", "view"));
        }
        if (alone && (first.kind == RoomPoint::Kind::thing || first.kind == RoomPoint::Kind::origin)) {
            page.items.push_back(
                {.kind = DebugItem::Kind::field, .label = "id", .command = "rename ", .text = first.id});
        }
    }
    return pages;
}

std::string RoomEditor::hint() const {
    if (!placing_.empty()) {
        return "Click where it goes  ·  Esc gives up";
    }
    return drag_ && drag_->moves && !selection_.empty()
               ? description_of(draft_.spots()[*selection_.begin()])
               : "Drag a thing or a point  ·  an edge's dot makes a corner  ·  right-drag pans, the wheel zooms";
}

} // namespace tickyard::edit
