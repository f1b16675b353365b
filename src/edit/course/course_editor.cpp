// What the mouse and the commands do.
#include "edit/course/course_editor.h"

#include "core/point.h"
#include "core/text.h"
#include "course/fly_game.h"
#include "course/world.h"
#include "edit/course/arguments.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

/// With no grid, numbers still come out short.
constexpr float finest_step = 0.01f;
constexpr float turn_step = 15;

float snapped(float number, float step) {
    step = std::max(step, finest_step);
    return std::round(number / step) * step;
}

Vec3 snapped(Vec3 point, float step) {
    return {snapped(point.x, step), snapped(point.y, step), snapped(point.z, step)};
}

std::shared_ptr<const course::Layout> layout_of(const course::Course& course) {
    return {course.shared_from_this(), &course.layout()};
}

} // namespace

const course::Course* course_in(const Game& game) {
    const course::Course* played = course::course_of(game);
    return played != nullptr ? played : course::course_flown(game);
}

CourseEditor::CourseEditor(const Game& game, const std::string& text, const Camera& camera)
    : draft_(text, layout_of(*course_in(game))), camera_{camera.position, camera.heading, camera.pitch},
      first_eye_(camera.position) {
    adopt(game);
}

void CourseEditor::adopt(const Game& game) {
    const course::Course& course = *course_in(game);
    objects_.follow(game);
    // A drag has copies of the draft, so that is read again only once the drag is over.
    const bool names_more = !course.layout().parts.empty() || !course.layout().imports.empty();
    if (&course == course_.get() || (course_ && names_more && is_busy())) {
        return;
    }
    const course::Layout& layout = course.layout();
    const auto light_of = [](const Atmosphere& air) {
        return std::array{air.sun_direction, air.sun_colour, air.ambient_sky, air.ambient_ground};
    };
    const bool same_textures =
        std::ranges::equal(layout.textures, draft_.textures(), {}, &course::Texture::name, &course::Texture::name);
    if (course_ && (!same_textures || names_more)) {
        if (!same_textures) {
            cancel();
        }
        const LayoutDraft::Hidden hidden = draft_.hidden;
        draft_ = LayoutDraft(draft_.text(), layout_of(course));
        draft_.hidden = hidden;
        select(same_textures ? selection_ : Selection{});
        scenery_ = {};
    } else if (course_ && light_of(layout.atmosphere) != light_of(course_->layout().atmosphere)) {
        scenery_ = {};
    }
    course_ = course.shared_from_this();
    has_player_ = course::course_of(game) != nullptr;
    player_height_ = has_player_ ? course::World::in(game)->state.players.front().feet().z : layout.spawns.front().at.z;
    guides_.emplace(layout.tuning);
    shown_.reset();
}

void CourseEditor::set_text(const std::string& text) {
    const std::size_t lines = draft_.size();
    drag_.reset();
    placing_.reset();
    draft_.set_text(text);
    select(draft_.size() == lines ? selection_ : Selection{});
}

void CourseEditor::select(Selection selection) {
    std::erase_if(selection, [this](std::size_t line) {
        return line >= draft_.size() || !draft_.line(line).piece || draft_.line(line).piece->is_fixed() ||
               draft_.is_hidden(line);
    });
    selection_ = std::move(selection);
    if (!selection_.empty() && !selection_.contains(lead_)) {
        lead_ = *selection_.rbegin();
        lead_copy_ = 0;
    }
}

Selection CourseEditor::selected_shapes() const {
    Selection shapes = selection_;
    std::erase_if(shapes, [this](std::size_t line) { return !draft_.line(line).piece->is_shape(); });
    return shapes;
}

std::vector<Handle> CourseEditor::handles(const Lens& lens) const {
    if (selection_.empty() || placing_) {
        return {};
    }
    const bool alone = selection_.size() == 1;
    return handles_of(lead_shape(), lead().can_turn() || !alone, lead().can_resize() && alone, lens);
}

std::optional<LayoutDraft::Hit> CourseEditor::pick(const Mouse& mouse) const {
    const Vec3 eye = mouse.lens.position;
    const Vec3 sight = mouse.lens.direction_through(mouse.at);
    const std::optional<LayoutDraft::Hit> piece =
        draft_.cast(eye, sight, [&](std::size_t line, const LayoutItem& item) {
            return item.keyword != "object" || !objects_.is_seen(line);
        });
    const std::optional<LayoutDraft::Hit> object = objects_.cast(eye, sight);
    return object && (!piece || length(object->point - eye) < length(piece->point - eye)) ? object : piece;
}

void CourseEditor::press(const Mouse& mouse) {
    if (placing_) {
        place(mouse);
        placing_->pressed_at = mouse.at;
        return;
    }
    Drag drag{.start = mouse.at, .hit = pick(mouse), .before = draft_};
    const std::vector<Handle> all = handles(mouse.lens);
    if (const Handle* handle = mouse.adds ? nullptr : handle_under(all, mouse)) {
        drag.handle = *handle;
    } else if (!mouse.adds && drag.hit && selection_.contains(drag.hit->line)) {
        drag.handle = Handle{.origin = drag.hit->point};
    }
    const std::optional<Vec3> grip = drag.handle ? point_on(*drag.handle, mouse) : Vec3{};
    if (grip) {
        drag.grip = *grip;
        drag_ = std::move(drag);
    }
}

void CourseEditor::drag_to(Vec3 point, const Mouse& mouse) {
    const Handle& handle = *drag_->handle;
    const LayoutItem& old = *drag_->before.line(lead_).piece;
    const float step = mouse.fine ? 0 : grid_;
    LayoutDraft next = drag_->before;
    if (handle.kind == Handle::Kind::side) {
        // It is the size that lands on the grid.
        const float size = old.shape.size[handle.side / 2];
        const float pulled = dot(point - drag_->grip, handle.way);
        const bool both_ways = is_round(old.shape.kind) && handle.side < 4;
        const float part = both_ways ? size / 2 : size;
        const float by = std::max(snapped(part + pulled, step), std::min(step, part)) - part;
        reshape(next, selection_, [&](const course::Shape& shape) {
            course::Shape wanted = stretched(shape, handle.side, by);
            // A goal is placed by its centre.
            wanted.at += old.keyword == "goal" ? shape.centre() - wanted.centre() : Vec3{};
            return wanted;
        });
    } else if (handle.kind == Handle::Kind::ring) {
        const float turned_by = heading_of(point - handle.origin) - heading_of(drag_->grip - handle.origin);
        const float yaw = snapped(old.shape.yaw + turned_by, step > 0 ? turn_step : 1);
        turn(next, selection_, old.shape.at, yaw - old.shape.yaw);
    } else {
        shift(next, selection_, snapped(point - drag_->grip, step));
    }
    draft_ = std::move(next);
}

void CourseEditor::place(const Mouse& mouse) {
    constexpr float in_mid_air = 12;
    const float step = mouse.fine ? 0 : grid_;
    Vec3& corner = placing_->corner;
    if (!placing_->pressed_at) {
        const Vec3 sight = mouse.lens.direction_through(mouse.at);
        const std::optional<LayoutDraft::Hit> hit = placing_->before.cast_at_solids(mouse.lens.position, sight);
        // With nothing there, it goes to a height of 0 if that is in sight.
        const std::optional<Vec3> on_level = point_on(Handle{}, mouse);
        corner = snapped(hit ? hit->point : on_level.value_or(mouse.lens.position + sight * in_mid_air), step);
        corner.z = hit ? snapped(hit->point.z, 0) : corner.z;
    }
    LayoutDraft next = placing_->before;
    const std::size_t line = add(next, placing_->what, corner);
    const bool is_dragged = placing_->pressed_at && mouse.has_left(*placing_->pressed_at);
    if (const std::optional<Vec3> far = is_dragged ? point_on({.origin = corner}, mouse) : std::nullopt;
        far && next.line(line).piece->can_resize()) {
        reshape(next, {line},
                [&](const course::Shape& shape) { return with_footprint(shape, corner, snapped(*far, step)); });
    }
    draft_ = std::move(next);
    select({line});
}

void CourseEditor::move(const Mouse& mouse) {
    mouse_ = mouse;
    if (placing_) {
        place(mouse);
    }
    if (!drag_) {
        return;
    }
    drag_->begun = drag_->begun || mouse.has_left(drag_->start);
    if (const std::optional<Vec3> point =
            drag_->begun && drag_->handle ? point_on(*drag_->handle, mouse) : std::nullopt) {
        drag_to(*point, mouse);
    }
}

void CourseEditor::select_within(Vec2 corner, const Mouse& mouse) {
    const auto is_inside = [&](Vec3 point) {
        const std::optional<Vec2> seen = mouse.lens.project(point);
        return seen && (seen->x - corner.x) * (seen->x - mouse.at.x) <= 0 &&
               (seen->y - corner.y) * (seen->y - mouse.at.y) <= 0;
    };
    Selection selection = mouse.adds ? selection_ : Selection{};
    for (std::size_t line = 0; line < draft_.size(); ++line) {
        const std::optional<LayoutItem>& piece = draft_.line(line).piece;
        for (int copy = 0; piece && copy < piece->copies; ++copy) {
            if (std::ranges::all_of(corners_of(piece->copy(copy)), is_inside)) {
                selection.insert(line);
            }
        }
    }
    select(std::move(selection));
}

void CourseEditor::release(const Mouse& mouse) {
    if (placing_ && placing_->pressed_at) {
        placing_.reset();
    }
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (!drag || (drag->begun && drag->handle)) {
        return;
    }
    if (drag->begun) {
        select_within(drag->start, mouse);
        return;
    }
    Selection selection = mouse.adds ? selection_ : Selection{};
    if (drag->hit && selection.erase(drag->hit->line) == 0) {
        selection.insert(drag->hit->line);
        lead_ = drag->hit->line;
        lead_copy_ = drag->hit->copy;
    }
    select(std::move(selection));
}

bool CourseEditor::cancel() {
    const bool had_any = is_busy() || !selection_.empty();
    if (drag_) {
        draft_ = std::exchange(drag_, std::nullopt)->before;
        return true;
    }
    if (placing_) {
        draft_ = std::exchange(placing_, std::nullopt)->before;
    }
    select({});
    return had_any;
}

void CourseEditor::change_selection(std::string_view verb, std::string_view rest) {
    // The keys go along the world's axes, by those that are nearest to the camera's.
    const SinCos facing = sin_cos(std::round(camera_.heading / 90) * 90);
    if (verb == "delete") {
        remove(draft_, selection_);
        select({});
    } else if (verb == "duplicate") {
        const Vec3 right = turned({1, 0, 0}, facing);
        Bounds all;
        for (const std::size_t line : selection_) {
            for (const Vec3 corner : corners_of(draft_.line(line).piece->shape)) {
                all.add(corner);
            }
        }
        const float width = dot(all.size(), absolute(right));
        select(duplicate(draft_, selection_, right * (width < 8 ? snapped(width + 0.5f, grid_) : 1)));
    } else if (verb == "nudge") {
        shift(draft_, selection_, turned(parse_point(rest), facing) * std::max(grid_, finest_step));
    } else if (verb == "align") {
        LayoutDraft next = draft_;
        for (const std::size_t line : selection_) {
            const Vec3 origin = draft_.line(line).piece->building.row.first.at;
            shift(next, {line}, level(snapped(origin, grid_) - origin));
        }
        draft_ = std::move(next);
    } else if (verb == "drop") {
        const course::Shape shape = lead_shape();
        const std::optional<LayoutDraft::Hit> ground = draft_.cast_at_solids(shape.centre(), down, selection_);
        if (!ground) {
            throw Error("there is nothing under it");
        }
        shift(draft_, selection_, up * (ground->point.z - (lead().keyword == "goal" ? shape.centre() : shape.at).z));
    } else if (verb == "climb") {
        set_climbable(draft_, selected_shapes(), rest == "yes");
    } else if (verb == "set") {
        const std::string_view key = take_word(rest);
        set_on_each(draft_, key == "tag" || key == "texture" ? selected_shapes() : selection_,
                    {{std::string(key), std::string(rest)}});
    } else if (verb == "exit") {
        set_on_each(draft_, selection_, {{"kind", rest == "yes" ? "exit" : ""}});
    } else if (verb == "give") {
        const std::size_t equals = rest.find('=');
        if (equals == std::string_view::npos) {
            throw Error("an argument is written KEY=VALUE", "such as tint=1,0,0");
        }
        // Some, such as repeat= and step=, are good only together.
        set_on_each(draft_, selection_, arguments_of("_ " + std::string(rest)));
    } else if (verb == "focus") {
        const course::Shape shape = lead_shape();
        camera_.position = shape.centre() - direction_of(camera_.heading, camera_.pitch) *
                                                ((length(shape.size) * 1.4f + 4) * (before_top_ ? 2.0f : 1.0f));
    } else if (verb == "hide") {
        for (const std::size_t line : selection_) {
            draft_.hidden.lines.insert(draft_.line(line).hash);
        }
        select({});
    }
}

void CourseEditor::command(std::string_view command) {
    const std::string_view verb = take_word(command);
    if (change_view(verb, command)) {
        return;
    }
    if (verb == "grid") {
        grid_ = static_cast<float>(parse_number(command).value_or(0));
    } else if (verb == "guides") {
        guided_ = command == "yes";
    } else if (verb == "add" && !drag_) {
        cancel();
        placing_ = {std::string(command), draft_};
    } else if (verb == "all" && !is_busy()) {
        Selection all;
        for (std::size_t line = 0; line < draft_.size(); ++line) {
            all.insert(all.end(), line);
        }
        select(std::move(all));
    } else if (!is_busy() && !selection_.empty()) {
        change_selection(verb, command);
    }
}

} // namespace tickyard::edit
