#include "review/level_view.h"

#include "core/transformed.h"
#include "solve/routes/level.h"

namespace tickyard::review {

LevelView::LevelView(const Game& game)
    : level_(&game.current_level()), name_(solve::level_name(game)),
      is_flat_(adventure_ != nullptr || solve::is_flat_game(game)) {
    std::ranges::copy(name_parts(), parts_.begin());
    if (adventure_ != nullptr) {
        name_ = (level_ != &game ? name_ + ", " : "") + adventure_->state.player.room;
    }
}

std::array<std::string_view, 4> LevelView::name_parts() const {
    if (world_ == nullptr) {
        return {};
    }
    const objects::ObjectState& state = world_->objects();
    const std::string& own = adventure_ != nullptr ? adventure_->state.player.room
                                                   : (sand_ != nullptr ? sand_->state.level : state.start.level);
    return {own, state.start.level, state.map.file, state.map.level};
}

bool LevelView::is_of(const Game& game) const {
    return &game.current_level() == level_ && std::ranges::equal(name_parts(), parts_);
}

float LevelView::cell() const {
    constexpr float cells_in_a_room = 24;
    return adventure_ != nullptr ? adventure::room_size.y / cells_in_a_room : solve::unit_of(*level_);
}

std::optional<Sighting> LevelView::player(int number) const {
    const auto seat = static_cast<std::size_t>(number);
    if (world_ == nullptr || (adventure_ != nullptr && number > 0) ||
        (course_ != nullptr && seat >= course_->state.players.size())) {
        return std::nullopt;
    }
    if (course_ != nullptr) {
        const course::Body& body = course_->state.players[seat].body;
        return Sighting{body.visible_feet(), !course_->tuning().walks || (body.motion.grounded && !body.climb)};
    }
    const std::optional<Vec3> at = world_->position(number);
    if (!at || adventure_ != nullptr || (sand_ != nullptr && sand_->is_sandbox())) {
        return at ? std::optional(Sighting{*at, true}) : std::nullopt;
    }
    if (sand_ != nullptr) {
        return Sighting{*at, sand_->state.players[seat].body.grounded};
    }
    const objects::Object& object = *object_of_player(world_->objects(), number);
    if (!object.has(objects::Slot::locomotion)) {
        return Sighting{*at};
    }
    return Sighting{*at, object.raw(objects::Slot::grounded).is_true() ||
                             world_->simulation()->store().number(object, objects::Slot::gravity) == 0};
}

bool LevelView::is_finished() const {
    if (world_ == nullptr) {
        return level_->probe("finished") == Value(true);
    }
    return world_->objects().ending || (course_ != nullptr && course_->state.progress.finished) ||
           (sand_ != nullptr && sand_->state.finished_at) || (adventure_ != nullptr && adventure_->state.finished);
}

std::vector<std::string> LevelView::goals() const {
    return course_ != nullptr ? transformed(course_->layout().goals, &course::Goal::name) : std::vector<std::string>();
}

std::span<const std::string> LevelView::inventory() const {
    return adventure_ != nullptr ? std::span(adventure_->state.inventory) : std::span<const std::string>();
}

} // namespace tickyard::review
