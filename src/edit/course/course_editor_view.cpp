// What the course editor shows.
#include "core/text.h"
#include "course/layout/faces.h"
#include "edit/course/arguments.h"
#include "edit/course/course_editor.h"
#include "edit/paint.h"
#include "objects/loaded_scripts.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

/// Past this many, the rest of a selection is moved but not outlined.
constexpr int most_outlines = 400;

/// Names are shown within this distance, m.
constexpr float legible = 30;

Colour colour_of(const LayoutItem& piece) {
    return piece.keyword == "cut"    ? Colour{1, 0.5f, 0.45f}
           : piece.keyword == "lamp" ? Colour{1, 0.95f, 0.7f}
                                     : Colour{0.55f, 0.85f, 1};
}

bool has_text(const course::Course& course, const LayoutDraft& draft) {
    const SourceText& source = course.layout().source;
    bool same = std::cmp_equal(source.line_count(), draft.size());
    for (std::size_t line = 0; same && line < draft.size(); ++line) {
        same = source.has_line(static_cast<int>(line) + 1, draft.line(line).text);
    }
    return same;
}

} // namespace

/// Outlines what has nothing of its own to be seen by.
void CourseEditor::draw_places(Scene& scene) const {
    for (std::size_t line = 0; line < draft_.size(); ++line) {
        const std::optional<LayoutItem>& piece = draft_.line(line).piece;
        if (!piece || !piece->building.content.shapes.empty() || piece->is_fixed() || draft_.is_hidden(line) ||
            (piece->keyword == "object" && objects_.is_seen(line) && !selection_.contains(line))) {
            continue;
        }
        const std::size_t first = scene.lines.size();
        const Colour colour = selection_.contains(line) ? chosen_colour : colour_of(*piece);
        for (int copy = 0; copy < std::min(piece->copies, most_outlines); ++copy) {
            if (const course::Shape shape = piece->copy(copy);
                shape.at.z < draft_.hidden.above.value_or(infinity) &&
                length(shape.at - scene.camera.position) < scene.atmosphere.fog_end) {
                add_outline(scene.lines, shape, colour, 1.5f);
            }
        }
        if (piece->is_place() && !piece->can_resize() && scene.lines.size() > first) {
            const Vec3 tip = piece->shape.at + direction_of(piece->shape.yaw) * 1.1f + up * 0.03f;
            for (const float side : {-30.0f, 30.0f}) {
                scene.lines.push_back({tip, tip - direction_of(piece->shape.yaw + side) * 0.5f, colour, 2.5f, true});
            }
        }
        // Indoors, the outlines in every other room would be a thicket.
        for (Line& each : std::span(scene.lines).subspan(first)) {
            each.x_ray = selection_.contains(line) || (piece->is_place() && piece->keyword != "object");
        }
    }
}

/// Names what is selected or pointed at. Of the rest, it names only places that are near and in plain sight, and whose
/// look does not say what they are. No name covers another.
void CourseEditor::draw_names(Scene& scene, const Lens& lens) const {
    // Shares of the screen.
    constexpr Vec2 room_for_a_name{0.07f, 0.04f};
    constexpr std::size_t most_names = 40;
    const std::optional<LayoutDraft::Hit> pointed = mouse_ && !is_busy() ? pick(*mouse_) : std::nullopt;
    std::vector<std::pair<float, std::size_t>> wanted;
    for (std::size_t line = 0; line < draft_.size(); ++line) {
        const std::optional<LayoutItem>& piece = draft_.line(line).piece;
        if (!piece || !piece->is_place() || draft_.is_hidden(line)) {
            continue;
        }
        const float distance =
            length(before_top_ ? level(piece->shape.at - lens.position) : piece->shape.at - lens.position);
        if (selection_.contains(line) || (pointed && pointed->line == line)) {
            wanted.emplace_back(0, line);
        } else if (distance < legible && (piece->keyword != "object" || !objects_.is_seen(line))) {
            wanted.emplace_back(distance, line);
        }
    }
    std::ranges::sort(wanted);
    std::vector<Vec2> taken;
    for (const auto& [distance, line] : std::span(wanted).first(std::min(wanted.size(), most_names))) {
        const LayoutItem& piece = *draft_.line(line).piece;
        const Vec3 top = piece.shape.at + up * piece.shape.size.z;
        const std::optional<Vec2> seen = lens.project(top);
        const auto is_covered = [&](Vec2 other) {
            return std::abs(other.x - seen->x) < room_for_a_name.x && std::abs(other.y - seen->y) < room_for_a_name.y;
        };
        const auto is_behind_a_wall = [&] {
            const Vec3 way = lens.position - piece.shape.centre();
            const float to_cutaway =
                draft_.hidden.above && way.z > 0 ? (*draft_.hidden.above - piece.shape.centre().z) / way.z : 1;
            return to_cutaway < 0 || course_->mesh().blocks({piece.shape.centre(), normalised(way),
                                                             length(way) * std::min(to_cutaway, 1.0f)});
        };
        if (seen && std::ranges::none_of(taken, is_covered) && (distance == 0 || !is_behind_a_wall())) {
            taken.push_back(*seen);
            draw_tag(scene, top, piece.name, selection_.contains(line) ? chosen_colour : colour_of(piece), 24);
        }
    }
}

void CourseEditor::draw(Scene& scene, const Lens& lens, bool settled) {
    if (shown_ != std::tie(draft_.text(), selection_, draft_.hidden)) {
        shown_.emplace(draft_.text(), selection_, draft_.hidden);
        scenery_.update(draft_, selection_, sketch_atmosphere(course_->layout()));
        loaded_ = has_text(*course_, draft_);
    }
    if (!loaded_ || !settled || draft_.hidden != LayoutDraft::Hidden{}) {
        scenery_.draw(scene, *course_);
    }
    if (before_top_) {
        scene.atmosphere.fog_start = 2 * (lens.position.z - player_height_) + 100;
        scene.atmosphere.fog_end = 2 * scene.atmosphere.fog_start;
    }
    objects_.take_from(scene, draft_);
    scene.labels.clear();
    draw_places(scene);
    draw_names(scene, lens);
    int outlines = 0;
    for (const std::size_t line : selection_) {
        const LayoutItem& piece = *draft_.line(line).piece;
        for (int copy = 0; !piece.building.content.shapes.empty() && copy < piece.copies && outlines++ < most_outlines;
             ++copy) {
            add_outline(scene.lines, piece.copy(copy), chosen_colour, 2.5f);
        }
    }
    const bool changing = placing_ || (drag_ && drag_->begun && drag_->handle);
    if (!selection_.empty()) {
        const course::Shape shape = lead_shape();
        if (const std::optional<LayoutDraft::Hit> ground =
                draft_.cast_at_solids(shape.at + up * 0.01f, down, selection_)) {
            scene.lines.push_back({shape.at, ground->point, chosen_colour, 1, true});
        }
        if (!lead().is_place() && lead().keyword != "lamp" && (changing || guided_)) {
            guides_->draw(scene, lens, shape, has_level_top(lead()), draft_, selection_);
        }
    }

    const std::vector<Handle> all = handles(lens);
    const Handle* pointed = mouse_ && !drag_ ? handle_under(all, *mouse_) : nullptr;
    for (const Handle& handle : all) {
        const bool held = changing && drag_ && handle.kind == drag_->handle->kind && handle.side == drag_->handle->side;
        if (!changing || held) {
            draw_handle(scene, handle, held || &handle == pointed);
        }
    }
    if (drag_ && drag_->begun && !drag_->handle && mouse_) {
        const auto corner = [&](float x, float y) { return lens.position + lens.direction_through({x, y}) * 0.6f; };
        const auto [a, b] = std::pair(drag_->start, mouse_->at);
        const std::array box{corner(a.x, a.y), corner(b.x, a.y), corner(b.x, b.y), corner(a.x, b.y)};
        for (std::size_t index = 0; index < box.size(); ++index) {
            scene.lines.push_back({box[index], box[(index + 1) % box.size()], pointed_colour, 1.5f, true});
        }
    }
}

DebugPage CourseEditor::selection_page() const {
    using Kind = DebugItem::Kind;
    const bool alone = selection_.size() == 1;
    DebugPage page{alone ? fmt::format("{}, line {}", lead().keyword, lead_ + 1)
                         : counted(std::ssize(selection_), "line"),
                   {button("Duplicate", "duplicate"), button("Delete", "delete"), button("Drop", "drop"),
                    button("Align", "align"), button("Hide", "hide")}};
    page.items[2].help = "Stand it on what is under it";
    page.items[3].help = "Move it on the level to the nearest point of the grid";
    const auto field = [&](const std::string& key, std::string value) {
        page.items.push_back(
            {.kind = Kind::field, .label = key, .command = fmt::format("set {} ", key), .text = std::move(value)});
    };
    if (alone && lead().is_place()) {
        field("name", lead().name);
    }
    for (auto& [key, value] : alone ? arguments_of(draft_.line(lead_).text) : decltype(arguments_of(""))()) {
        if (key != "tag" && key != "texture" && key != "climb" && key != "kind") {
            field(key, std::move(value));
        }
    }
    page.items.push_back({.kind = Kind::field, .label = "key=value", .command = "give "});
    if (alone && lead().keyword == "goal") {
        const bool ends = lower_case(argument_of(draft_.line(lead_).text, "kind").value_or("")) == "exit";
        page.items.push_back({Kind::toggle, "Ends the level", "exit ", ends ? 1.0f : 0.0f});
    }
    if (const Selection shapes = selected_shapes(); !shapes.empty()) {
        const course::Shape& shape = lead().is_shape() ? lead().shape : draft_.line(*shapes.begin()).piece->shape;
        field("tag", shape.tag);
        page.items.push_back({Kind::toggle, "Climbable", "climb ", is_climbable(shape) ? 1.0f : 0.0f});
        if (lead().keyword == "mesh") {
            return page;
        }
        page.items.push_back({.label = "Texture"});
        for (int index = 0; const course::Texture& texture : draft_.textures()) {
            page.items.push_back(button(texture.name.empty() ? "grid" : texture.name, "set texture " + texture.name,
                                        shape.texture == index++));
        }
        page.items.push_back(button("none", "set texture none", shape.texture == course::Shape::no_texture));
    }
    return page;
}

DebugPage CourseEditor::adding_page() const {
    DebugPage adding{"Add"};
    const auto offer = [&](const std::string& label, const std::string& what) {
        adding.items.push_back(button(label, "add " + what, placing_ && placing_->what == what));
    };
    for (const std::string_view keyword : palette()) {
        offer(std::string(keyword), std::string(keyword));
    }
    if (course_->scripts() && !course_->scripts()->catalogue.templates().empty()) {
        adding.items.push_back({.label = "Objects"});
        for (const auto& [name, made] : course_->scripts()->catalogue.templates()) {
            offer(name, "object " + name);
        }
    }
    const course::Layout& layout = course_->layout();
    const std::size_t before = adding.items.size();
    for (const auto& [name, part] : layout.parts) {
        offer(name, "place " + name);
    }
    for (const auto& [key, read] : layout.imports) {
        if (const std::string start = course::Import{"mesh"}.key(); key.starts_with(start)) {
            offer(typed_path(key.substr(start.size())).stem().string(), "mesh " + key.substr(start.size()));
        }
    }
    if (adding.items.size() > before) {
        adding.items.insert(adding.items.begin() + static_cast<std::ptrdiff_t>(before), {.label = "Parts and meshes"});
    }
    return adding;
}

DebugPage CourseEditor::view_page() const {
    using Kind = DebugItem::Kind;
    const auto& [lines, above] = draft_.hidden;
    DebugPage page{"View",
                   {{Kind::toggle, "From above (T)", "top ", before_top_ ? 1.0f : 0.0f},
                    {Kind::toggle, "Cut away roofs (C)", "cutaway ", above ? 1.0f : 0.0f}}};
    if (above) {
        Bounds all{up * *above, up * *above};
        for (const course::Shape& shape : course_->layout().shapes) {
            all.add(shape.box().bounds());
        }
        page.items.push_back({Kind::slider, "Height", "cutaway_at ", *above, all.low.z, all.high.z});
    }
    if (!lines.empty()) {
        page.items.push_back(button(fmt::format("Show {} hidden", lines.size()), "show"));
    }
    return page;
}

std::vector<DebugPage> CourseEditor::panel() const {
    DebugPage grid{"Grid, m"};
    for (const float step : grids) {
        grid.items.push_back(
            button(step > 0 ? short_number(step) : "off", "grid " + short_number(step), step == grid_));
    }
    grid.items.push_back({DebugItem::Kind::toggle, "Guides when still", "guides ", guided_ ? 1.0f : 0.0f});
    std::vector<DebugPage> pages{adding_page(), view_page(), std::move(grid)};
    if (!selection_.empty() && !placing_) {
        pages.push_back(selection_page());
    }
    return pages;
}

std::string CourseEditor::hint() const {
    if (placing_) {
        return placing_->pressed_at && !selection_.empty()
                   ? without_comment(draft_.line(lead_).text)
                   : "Click to put it there, or drag out its footprint  ·  Esc gives up";
    }
    if (drag_ && drag_->begun && drag_->handle) {
        return without_comment(draft_.line(lead_).text);
    }
    return selection_.empty() ? "Click or drag a box to select  ·  right-drag looks  ·  {W} {A} {S} {D} {Q} {E} fly"
                              : "Drag it or an arrow to move, a square to resize, the ring to turn  ·  Shift-click "
                                "adds  ·  Esc deselects";
}

std::string CourseEditor::caution() const {
    for (const std::size_t line : selection_) {
        if (const int copies = draft_.line(line).piece->copies; copies > 1) {
            return fmt::format("Line {} has repeat={}: an edit moves or changes all {} copies", line + 1, copies,
                               copies);
        }
    }
    return {};
}

} // namespace tickyard::edit
