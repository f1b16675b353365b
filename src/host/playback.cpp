#include "host/playback.h"

#include "sim/blend.h"
#include "sim/smoke_test.h"
#include "sim/sticks.h"

namespace tickyard {
namespace {

/// The seconds that one frame may spend on ticks. To do all that is owed would make the next frame longer still.
constexpr double tick_budget = 0.05;

} // namespace

Playback::Playback(Timeline& timeline, Source source, std::function<void()> on_tick, net::OnlineRun* online)
    : timeline_(timeline), source_(std::move(source)), on_tick_(std::move(on_tick)),
      online_(online != nullptr ? std::make_unique<OnlinePlayback>(*online) : nullptr) {}

void Playback::shift_speed(bool faster) {
    const auto next = faster ? std::ranges::upper_bound(speeds, speed_) : std::ranges::lower_bound(speeds, speed_);
    speed_ = faster ? *std::min(next, speeds.end() - 1) : *(std::max(next, speeds.begin() + 1) - 1);
}

std::vector<Input> Playback::take_input() {
    std::vector<Input> live = source_();
    for (std::size_t player = 0; player < std::min(live.size(), commands_.size()); ++player) {
        std::ranges::move(std::exchange(commands_[player], {}), std::back_inserter(live[player].commands));
    }
    return live;
}

void Playback::tick() {
    const Run& run = timeline_.run();
    const std::vector<Input> live = take_input();
    last_look_ = degrees_of(live.front().look);
    before_ = run.game().clone();
    const bool was_replaying = run.replaying();
    timeline_.tick(live);
    paused_ = paused_ || run.failure();
    if (run.jumped_from() != nullptr) {
        before_ = run.jumped_from()->clone();
    }
    // A replay's last moment is usually what it was sent to show.
    if (was_replaying && timeline_.cursor() == run.replay_length()) {
        paused_ = !run.has_frame_limit();
    }
    on_tick_();
}

void Playback::advance(double seconds, bool rewind) {
    if (online_) {
        const auto follow = [this] {
            timeline_.note_followed();
            on_tick_();
        };
        online_->advance(seconds, [this] { return take_input(); }, follow);
        return;
    }
    rewound_seconds_ = rewind ? rewound_seconds_ + std::max(seconds, 1e-6) : 0;
    owed_ = rewind ? owed_ : std::max(owed_, 0.0);
    if (paused_ && !rewind) {
        return;
    }
    owed_ += seconds * speed_ * game().rate() * std::clamp(rewound_seconds_, 1.0, 6.0);
    rewind ? run_backwards() : run_forwards();
}

void Playback::run_forwards() {
    for (double spent = 0; owed_ >= 1 && spent < tick_budget && !paused_ && !timeline_.run().stopped(); owed_ -= 1) {
        const double start = clock_();
        tick();
        const double cost = clock_() - start;
        spent += cost;
        tick_seconds_ += (cost - tick_seconds_) / 8;
        overloaded_seconds_ = cost * game().rate() > 1 ? overloaded_seconds_ + cost : 0;
    }
    owed_ = std::min(owed_, 1.0);
}

void Playback::run_backwards() {
    if (owed_ >= 1) {
        int moment = timeline_.cursor() - static_cast<int>(owed_);
        // A moment is got by stepping on from a kept one. Where that is slow, skip to the kept one and wait there.
        const int steps = moment - timeline_.history().last_kept(moment);
        if (steps * tick_seconds_ > 2 * tick_budget && steps <= game().rate()) {
            moment -= steps;
        }
        owed_ -= timeline_.cursor() - moment;
        timeline_.seek(moment);
    }
    forget_last_tick();
}

bool Playback::is_overloaded() const {
    return !paused_ && overloaded_seconds_ > 2;
}

void Playback::step(bool forwards) {
    if (online_) {
        return;
    }
    if (forwards && (timeline_.cursor() >= timeline_.history().last() || timeline_.just_loaded())) {
        if (!timeline_.run().stopped()) {
            tick();
        }
        paused_ = true;
    } else {
        seek(timeline_.cursor() + (forwards ? 1 : -1));
    }
}

void Playback::seek(int moment) {
    if (online_) {
        return;
    }
    paused_ = true;
    timeline_.seek(moment);
    forget_last_tick();
}

void Playback::send(std::string command, std::size_t player) {
    commands_.at(player).push_back(std::move(command));
    if (paused_ && !timeline_.run().stopped()) {
        tick();
    }
}

/// A flat picture does not follow the mouse, so the last tick's was usually made for an earlier frame.
const Scene& Playback::flat_scene_before(const Viewer& viewer, const Scene& now) {
    auto& seen = flat_scenes_.at(static_cast<std::size_t>(viewer.player));
    const Hash then = before_->hash();
    const Hash present = timeline_.run().game().hash();
    seen.remove_if([&](const auto& each) { return each.first != then && each.first != present; });
    const auto find = [&](Hash hash) { return std::ranges::find(seen, hash, &std::pair<Hash, Scene>::first); };
    if (find(present) == seen.end()) {
        seen.emplace_back(
            present, Scene{.camera = now.camera, .lights = now.lights, .sprites = now.sprites, .labels = now.labels});
    }
    if (find(then) == seen.end()) {
        try_view(*before_, seen.emplace_back(then, Scene()).second, {.player = viewer.player, .only_motion = true});
    }
    return find(then)->second;
}

Scene Playback::scene(const Viewer& viewer) {
    if (online_) {
        return online_->scene(viewer, view_failure_);
    }
    Scene after;
    // A picture has about as many as the last, and growing so long a list a step at a time costs more than filling it.
    const auto& earlier = flat_scenes_.at(static_cast<std::size_t>(viewer.player));
    after.sprites.reserve(earlier.empty() ? 0 : earlier.back().second.sprites.size());
    view_failure_ = try_view(timeline_.run().game(), after, viewer);
    paused_ = paused_ || view_failure_;
    if (!before_ || paused_) {
        return after;
    }
    if (after.camera.pixels != Vec2{} && !viewer.camera) {
        const Scene& before = flat_scene_before(viewer, after);
        return blend(before, std::move(after), static_cast<float>(owed_));
    }
    // Both ticks are seen with all the mouse movement so far, so blending them never delays the mouse.
    Scene before;
    const Vec2 last_look = viewer.player == 0 ? last_look_ : Vec2{};
    try_view(*before_, before, {viewer.player, viewer.unsent_look + last_look, viewer.camera, {}, true});
    return blend(before, std::move(after), static_cast<float>(owed_));
}

} // namespace tickyard
