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

bool has_text(const course::Course& course, const LayoutDraft& draft) {
    const SourceText& source = course.layout().source;
    bool same = std::cmp_equal(source.line_count(), draft.size());
    for (std::size_t line = 0; same && line < draft.size(); ++line) {
        same = source.has_line(static_cast<int>(line) + 1, draft.line(line).text);
    }
    return same;
}

} // namespace

void CourseEditor::draw_places(Scene& scene, const Lens& lens) const {
    for (std::size_t line = 0; line < draft_.size(); ++line) {
        const std::optional<LayoutItem>& piece = draft_.line(line).piece;
        const float distance = piece ? length(piece->shape.at - lens.position) : infinity;
        if (!piece || piece->is_shape() || distance > scene.atmosphere.fog_end) {
            continue;
        }
        const course::Shape& shape = piece->shape;
        const Colour colour = selection_.contains(line) ? chosen_colour : Colour{0.55f, 0.85f, 1};
        add_outline(scene.lines, shape, colour, 1.5f);
        if (!piece->can_resize()) {
            const Vec3 tip = shape.at + direction_of(shape.yaw) * 1.1f + up * 0.03f;
            for (const float side : {-30.0f, 30.0f}) {
                scene.lines.push_back({tip, tip - direction_of(shape.yaw + side) * 0.5f, colour, 2.5f, true});
            }
        }
        if (distance < legible || selection_.contains(line)) {
            draw_tag(scene, shape.at + up * shape.size.z, piece->name, colour, 24);
        }
    }
}

void CourseEditor::draw(Scene& scene, const Lens& lens, bool settled) {
    if (!shown_ || shown_->first != draft_.text() || shown_->second != selection_) {
        shown_.emplace(draft_.text(), selection_);
        scenery_.update(draft_, selection_, course_->layout().atmosphere);
        loaded_ = has_text(*course_, draft_);
    }
    if (!loaded_ || !settled) {
        scenery_.draw(scene, *course_);
    }
    scene.labels.clear();
    draw_places(scene, lens);
    int outlines = 0;
    for (const std::size_t line : selection_) {
        const LayoutItem& piece = *draft_.line(line).piece;
        for (int copy = 0; piece.is_shape() && copy < piece.copies && outlines++ < most_outlines; ++copy) {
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
        if (lead().is_shape() && (changing || guided_)) {
            guides_->draw(scene, lens, shape, draft_, selection_);
        }
    }

    const std::vector<Handle> all = handles(lens);
    const Handle* pointed = mouse_ && !drag_ ? handle_under(all, *mouse_) : nullptr;
    for (const Handle& handle : all) {
        const bool held = changing && handle.kind == drag_->handle->kind && handle.side == drag_->handle->side;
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
                    button("Align", "align")}};
    page.items[2].help = "Stand it on what is under it";
    page.items[3].help = "Move it on the level to the nearest point of the grid";
    const auto field = [&](const std::string& key, std::string value) {
        page.items.push_back(
            {.kind = Kind::field, .label = key, .command = fmt::format("set {} ", key), .text = std::move(value)});
    };
    if (alone && !lead().is_shape()) {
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
        page.items.push_back({.label = "Texture"});
        for (int index = 0; const course::Texture& texture : draft_.textures()) {
            page.items.push_back(button(texture.name.empty() ? "grid" : texture.name, "set texture " + texture.name,
                                        shape.texture == index++));
        }
        page.items.push_back(button("none", "set texture none", shape.texture == course::Shape::no_texture));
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
    std::vector<DebugPage> pages{std::move(adding), std::move(grid)};
    if (!selection_.empty() && !placing_) {
        pages.push_back(selection_page());
    }
    return pages;
}

std::string CourseEditor::hint() const {
    if (placing_) {
        return "Click to put it there  ·  Esc gives up";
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
