// What the mouse and the commands do.
#include "edit/room/room_editor.h"

#include "adventure/view/drawables.h"
#include "adventure/world.h"
#include "core/disk.h"
#include "core/point.h"
#include "core/text.h"
#include "edit/names.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

/// A game's folder, as it would be with one file saved.
class FilesWith final : public Files {
public:
    FilesWith(const std::filesystem::path& folder, std::string name, std::string text)
        : disk_(folder), name_(std::move(name)), text_(std::move(text)) {}

    std::string display_name(std::string_view path) const override { return disk_.display_name(path); }

private:
    std::optional<std::string> fetch(const std::string& path) override {
        return display_name(path) == name_ ? text_ : disk_.read(path);
    }
    std::optional<LazyFile> fetch_lazily(const std::string& path) override { return disk_.read_lazily(path); }
    std::vector<std::string> names_in(const std::string& folder) override { return disk_.list(folder); }

    DiskFiles disk_;
    std::string name_;
    std::string text_;
};

Vec2 place_of(const Mouse& mouse) {
    const Vec3 point = mouse.lens.origin_through(mouse.at);
    return {point.x, point.y};
}

} // namespace

RoomEditor::RoomEditor(const Game& game, const LoadedGame& loaded, const std::string& text)
    : world_(*adventure::World::in(game)), folder_(loaded.folder), main_file_(loaded.file), draft_(text) {}

void RoomEditor::follow(const Game& game, const LoadedGame& loaded) {
    folder_ = loaded.folder;
    main_file_ = loaded.file;
    world_ = *adventure::World::in(game);
}

void RoomEditor::set_text(const std::string& text) {
    const std::size_t spots = draft_.spots().size();
    drag_.reset();
    draft_ = RoomDraft(text);
    selection_ = draft_.spots().size() == spots ? selection_ : Selection{};
}

adventure::World RoomEditor::shown_world() const {
    adventure::World world = world_;
    for (const RoomPoint& spot : draft_.spots()) {
        const adventure::Element* element = spot.kind == RoomPoint::Kind::thing ? world.element(spot.id) : nullptr;
        if (element != nullptr && element->type != adventure::Type::character) {
            world.edit_change(*element).at = spot.at;
        } else if (element != nullptr && !world.is_player(*element)) {
            world.edit_person(*element).at = spot.at;
        }
    }
    return world;
}

std::optional<std::size_t> RoomEditor::spot_under(const Mouse& mouse) const {
    const std::vector<RoomPoint>& spots = draft_.spots();
    std::optional<std::size_t> found;
    float nearest = 1.2f;
    for (std::size_t index = 0; index < spots.size(); ++index) {
        const float reach = mouse.reach_to({spots[index].at.x, spots[index].at.y, 0});
        found = reach <= nearest ? index : found;
        nearest = std::min(nearest, reach);
    }
    if (found || edge_under(mouse)) {
        return found;
    }
    // Otherwise the thing that is in front.
    const adventure::World world = shown_world();
    for (const adventure::Drawable& drawable : drawables_of(world)) {
        const auto spot = std::ranges::find_if(spots, [&](const RoomPoint& each) {
            return each.kind == RoomPoint::Kind::thing && each.id == drawable.element->id;
        });
        if (spot != spots.end() && !world.is_player(*drawable.element) && is_on(drawable, place_of(mouse))) {
            found = static_cast<std::size_t>(spot - spots.begin());
        }
    }
    return found;
}

std::optional<std::size_t> RoomEditor::edge_under(const Mouse& mouse) const {
    const std::vector<RoomPoint>& spots = draft_.spots();
    for (std::size_t index = 0; index < spots.size() && spots[index].kind == RoomPoint::Kind::corner; ++index) {
        const Vec2 middle = mix(spots[index].at, spots[draft_.next_corner(index)].at, 0.5f);
        if (mouse.reach_to({middle.x, middle.y, 0}) < 0.8f) {
            return index;
        }
    }
    return std::nullopt;
}

Vec2 RoomEditor::on_grid(Vec2 point, bool fine) const {
    const float step = fine ? 1 : static_cast<float>(grid_);
    return Vec2{std::round(point.x / step), std::round(point.y / step)} * step;
}

void RoomEditor::accept(std::string text) {
    FilesWith files(folder_, world_.story->place(world_.room().spot).file, text);
    Diagnostics diagnostics;
    const std::filesystem::path main = full_path(main_file_);
    adventure::load_story(files, main.lexically_relative(full_path(folder_ / ".")).generic_string(), diagnostics);
    if (const std::optional<Error> first = diagnostics.first_error()) {
        throw Error(fmt::format("Not done, since {} would then have an error: {}", first->place().file, first->what()));
    }
    const RoomDraft old = std::exchange(draft_, RoomDraft(std::move(text)));
    const std::vector<RoomPoint>& spots = draft_.spots();
    const auto is_same = [](const RoomPoint& a, const RoomPoint& b) {
        return a.kind == b.kind && a.id == b.id && a.at == b.at;
    };
    auto index = static_cast<std::size_t>(std::ranges::mismatch(spots, old.spots(), is_same).in1 - spots.begin());
    selection_.clear();
    while (old.spots().size() + selection_.size() < spots.size()) {
        selection_.insert(index++);
    }
}

std::string RoomEditor::free_id(const std::string& wanted) const {
    std::set<std::string> taken;
    for (const adventure::Element& element : world_.story->elements) {
        taken.insert(element.id);
    }
    for (const RoomPoint& spot : draft_.spots()) {
        taken.insert(spot.id);
    }
    return free_name(wanted, taken);
}

void RoomEditor::add_at(Vec2 at) {
    const std::string what = std::exchange(placing_, "");
    if (what == "blocked") {
        constexpr Vec2 half{100, 40};
        accept(draft_.with_polygon(
            what, std::array{at - half, at + Vec2{half.x, -half.y}, at + half, at + Vec2{-half.x, half.y}}));
    } else {
        accept(draft_.with_element(what, free_id(what), at));
    }
}

void RoomEditor::press(const Mouse& mouse) {
    const Vec2 point = place_of(mouse);
    if (!placing_.empty()) {
        add_at(on_grid(point, mouse.fine));
        return;
    }
    const RoomDraft before = draft_;
    const std::optional<std::size_t> spot = spot_under(mouse);
    const std::optional<std::size_t> edge = spot ? std::nullopt : edge_under(mouse);
    if (edge) {
        const Vec2 middle = mix(draft_.spots()[*edge].at, draft_.spots()[draft_.next_corner(*edge)].at, 0.5f);
        accept(draft_.with_corner(*edge, on_grid(middle, mouse.fine)));
    } else if (!mouse.adds && !(spot && selection_.contains(*spot))) {
        selection_ = spot ? Selection{*spot} : Selection{};
    } else if (mouse.adds && spot && selection_.erase(*spot) == 0) {
        selection_.insert(*spot);
    }
    drag_ = {mouse.at, point, spot || edge, before, draft_};
}

void RoomEditor::move(const Mouse& mouse) {
    mouse_ = mouse;
    if (drag_) {
        drag_->begun = drag_->begun || mouse.has_left(drag_->start);
    }
    if (drag_ && drag_->begun && drag_->moves) {
        draft_ = RoomDraft(drag_->base.moved(selection_, on_grid(place_of(mouse) - drag_->grip, mouse.fine)));
    }
}

void RoomEditor::release(const Mouse& mouse) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    const Vec2 end = place_of(mouse);
    for (std::size_t index = 0; drag && drag->begun && !drag->moves && index < draft_.spots().size(); ++index) {
        const Vec2 at = draft_.spots()[index].at;
        if ((at.x - drag->grip.x) * (at.x - end.x) <= 0 && (at.y - drag->grip.y) * (at.y - end.y) <= 0) {
            selection_.insert(index);
        }
    }
}

bool RoomEditor::cancel() {
    const bool had_any = drag_ || !placing_.empty() || !selection_.empty();
    if (drag_) {
        draft_ = std::exchange(drag_, std::nullopt)->before;
    }
    placing_.clear();
    selection_.clear();
    return had_any;
}

void RoomEditor::command(std::string_view command) {
    const std::string_view verb = take_word(command);
    if (drag_) {
        return;
    }
    const RoomPoint* first = selection_.empty() ? nullptr : &draft_.spots()[*selection_.begin()];
    if (verb == "grid") {
        grid_ = static_cast<int>(parse_whole(command).value_or(1));
    } else if (verb == "add" && command == "walkable") {
        accept(draft_.with_polygon(command, world_.room().plan->walkable));
    } else if (verb == "add") {
        placing_ = command;
    } else if (verb == "all") {
        for (std::size_t index = 0; index < draft_.spots().size(); ++index) {
            selection_.insert(index);
        }
    } else if (verb == "focus") {
        pan_ = {};
        zoom_ = 1;
    } else if (first == nullptr) {
        return;
    } else if (verb == "delete") {
        accept(draft_.without(selection_));
    } else if (verb == "duplicate" &&
               (first->kind == RoomPoint::Kind::thing || first->kind == RoomPoint::Kind::origin)) {
        accept(draft_.with_copy(*selection_.begin(), free_id(first->id), {100, 0}));
    } else if (verb == "view") {
        accept(
            draft_.with_view(*selection_.begin(), on_grid(world_.ground().nearest(first->at + Vec2{-80, 40}), true)));
    } else if (verb == "rename") {
        accept(draft_.with_id(*selection_.begin(), std::string(command)));
    } else if (verb == "nudge") {
        const Vec3 way = parse_point(command);
        draft_ = RoomDraft(draft_.moved(selection_, Vec2{way.x, -way.y} * static_cast<float>(grid_)));
    }
}

void RoomEditor::fly(const Flight& flight) {
    constexpr float screens_a_second = 0.6f;
    pan_ = pan_ + Vec2{flight.keys.x, -flight.keys.y} * (seen_.x * screens_a_second) - flight.drag * seen_.y;
    zoom_ = std::clamp(zoom_ * static_cast<float>(portable::pow(1.2, flight.wheel + 5 * flight.keys.z)), 0.5f, 40.0f);
}

} // namespace tickyard::edit
