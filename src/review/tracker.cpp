#include "review/tracker.h"

#include "core/hash_mixing.h"

namespace tickyard::review {
namespace {

/// In cells. A path gets a point whenever it strays this far from where its last pace would have taken it.
constexpr float path_tolerance = 0.15f;

/// In cells. A longer move in one tick is a warp, unless the player was nearly that fast already.
constexpr float longest_step = 2.5f;

/// In cells. A warp that ends this near to a place has gone there.
constexpr float warp_reach = 3;

/// A shorter time in the air is a bump.
constexpr float shortest_flight_seconds = 0.15f;

// These keep a playthrough within one block of a stored file, however long its replay is.
constexpr std::size_t most_stretches = 5000;
constexpr std::size_t most_steps_in_a_stretch = 400;
constexpr std::size_t most_flights = 20'000;
constexpr std::size_t most_heat_cells = 20'000;
constexpr std::size_t most_doors = 64;

/// A script can put a player anywhere at all.
Vec3 within_reason(Vec3 point) {
    const auto limited = [](float value) { return std::isnan(value) ? 0 : std::clamp(value, -1e7f, 1e7f); };
    return {limited(point.x), limited(point.y), limited(point.z)};
}

} // namespace

Tracker::Tracker(Playthrough& out, std::size_t visit, HeatIndex& heat, Sighting first, int tick)
    : out_(&out), visit_(visit), heat_(&heat), last_{within_reason(first.at), first.grounded}, tick_(tick),
      start_(last_.at) {}

Hash Tracker::cell_key(Vec3 at) const {
    const auto index = [&](float value) { return static_cast<Hash>(static_cast<std::int64_t>(std::floor(value))); };
    const Vec3 cells = at * (1 / visit().cell);
    return hash_combine(hash_combine(index(cells.x), index(cells.y)), index(cells.z / 2 + 0.3f));
}

Vec3 Tracker::over_ground(Vec3 point) const {
    point = within_reason(point);
    point = is_falling() && !visit().is_flat ? sank_at_ : point;
    return flight_ && !visit().is_flat ? Vec3{point.x, point.y, flight_->from.z} : point;
}

/// A game puts a player back at the start, or at a checkpoint that was passed. A door leads somewhere new, or back to
/// where an earlier door was entered.
bool Tracker::is_respawn(Vec3 to) const {
    const auto is_near = [&](Vec3 place) { return length(to - place) < warp_reach * visit().cell; };
    if (std::ranges::any_of(doors_, is_near)) {
        return false;
    }
    return is_near(start_) || std::ranges::any_of(visit().heat, [&](const Heat& cell) {
               return length(to - cell.at) < 1.5f * visit().cell;
           });
}

void Tracker::add_point(Vec3 at, int tick) {
    if (!stretch_ && out_->paths.size() >= most_stretches) {
        out_->is_abridged = true;
        return;
    }
    if (!stretch_) {
        stretch_ = out_->paths.size();
        out_->paths.push_back({visit().level});
        written_ = {};
    }
    const Vec3 steps = at * Stretch::steps_a_unit;
    const std::array<std::int64_t, 4> now{tick, std::llround(steps.x), std::llround(steps.y), std::llround(steps.z)};
    for (std::size_t part = 0; part < now.size(); ++part) {
        out_->paths[*stretch_].steps.push_back(now[part] - written_[part]);
    }
    written_ = now;
    written_at_ = at;
    pace_ = move_;
}

void Tracker::extend_path() {
    const Vec3 expected = written_at_ + pace_ * static_cast<float>(tick_ - written_[0]);
    if (stretch_ && length(last_.at - expected) <= path_tolerance * visit().cell) {
        return;
    }
    add_point(last_.at, tick_);
    if (stretch_ && out_->paths[*stretch_].steps.size() >= most_steps_in_a_stretch) {
        stretch_.reset();
        add_point(last_.at, tick_);
    }
}

void Tracker::end_flight(bool lost) {
    if (flight_ && flight_seconds_ >= shortest_flight_seconds && out_->flights.size() < most_flights) {
        flight_->to = last_.at;
        flight_->lost = lost;
        out_->flights.push_back(std::move(*flight_));
    }
    flight_.reset();
}

void Tracker::follow_flight(Sighting now, float seconds) {
    const float rise = height_of(now.at - last_.at);
    // Where the game does not say, a player is in the air from a sudden rise, and while gathering speed downwards.
    const bool is_in_the_air = now.grounded ? !*now.grounded
                                            : rise < height_of(move_) - 1e-4f * visit().cell ||
                                                  (!flight_ && rise > height_of(move_) + 0.03f * visit().cell);
    if (is_in_the_air && !flight_) {
        flight_ = {visit().level, tick_, last_.at};
        flight_seconds_ = 0;
        sank_at_ = last_.at;
    }
    move_ = now.at - last_.at;
    last_ = now;
    if (flight_) {
        flight_seconds_ += seconds;
        sank_at_ = height_of(now.at - flight_->from) > -0.2f * visit().cell ? now.at : sank_at_;
        flight_->rose = flight_->rose || height_of(now.at - flight_->from) > 0.1f * visit().cell;
    }
    if (!is_in_the_air) {
        end_flight(false);
    }
}

void Tracker::add_heat(float seconds) {
    if (is_falling() && !visit().is_flat) {
        return;
    }
    const Vec3 at = over_ground(last_.at);
    std::vector<Heat>& cells = visit().heat;
    if (const Hash key = cell_key(at); !heat_cell_ || heat_cell_->first != key) {
        if (!heat_->contains(key) && cells.size() >= most_heat_cells) {
            return;
        }
        const auto [entry, is_new] = heat_->try_emplace(key, cells.size());
        const auto middle = [&](float value) { return (std::floor(value / visit().cell) + 0.5f) * visit().cell; };
        if (is_new) {
            cells.push_back({{middle(at.x), middle(at.y), at.z}});
        }
        heat_cell_ = *entry;
    }
    cells[heat_cell_->second].seconds += seconds;
}

void Tracker::cut(bool lost) {
    lost ? end_flight(true) : flight_.reset();
    if (stretch_ && written_[0] != tick_) {
        add_point(last_.at, tick_);
    }
    stretch_.reset();
    move_ = {};
}

Tracker::Move Tracker::follow(Sighting now, int tick, float seconds) {
    now.at = within_reason(now.at);
    const float distance = length(now.at - last_.at);
    Move move = distance > 0.002f * visit().cell ? Move::step : Move::none;
    if (distance > std::max(longest_step * visit().cell, 2 * length(move_))) {
        move = is_respawn(now.at) ? Move::respawn : Move::warp;
        if (move == Move::warp && doors_.size() < most_doors) {
            doors_.push_back(last_.at);
        }
        cut(move == Move::respawn);
        last_ = now;
    } else {
        follow_flight(now, seconds);
    }
    tick_ = tick;
    extend_path();
    add_heat(seconds);
    return move;
}

} // namespace tickyard::review
