#include "host/online/online_playback.h"

#include "sim/blend.h"
#include "sim/smoke_test.h"
#include "sim/sticks.h"

namespace tickyard {

void OnlinePlayback::advance(double seconds, const std::function<std::vector<Input>()>& source,
                             const std::function<void()>& on_tick) {
    const int frame = peer().rollback()->frame();
    const std::int64_t rollbacks = peer().stats().rollbacks;
    wrong_ = peer().rollback()->game();
    const net::Seconds now = net::steady_seconds();
    run_.update(now, source, on_tick);

    const net::Rollback& rollback = *peer().rollback();
    const bool corrected = peer().stats().rollbacks > rollbacks;
    right_ =
        corrected && frame >= rollback.first_kept() && frame <= rollback.frame() ? rollback.before(frame) : nullptr;
    for (Smoother& smoother : smoothers_) {
        smoother.fade(seconds);
    }
    measure(now, corrected ? peer().stats().depth : 0);
}

void OnlinePlayback::measure(net::Seconds now, int depth) {
    deepest_ = std::max(deepest_, depth);
    if (const double passed = now - measured_at_; passed >= 1) {
        const net::Traffic traffic = peer().stats().traffic;
        const auto kilobits = [passed](std::int64_t bytes) { return static_cast<double>(bytes) * 8 / 1000 / passed; };
        meters_ = {std::exchange(deepest_, 0), kilobits(traffic.sent - measured_.sent),
                   kilobits(traffic.received - measured_.received)};
        measured_ = traffic;
        measured_at_ = now;
    }
}

Scene OnlinePlayback::scene(Viewer viewer, std::optional<Error>& failure) {
    const net::Rollback& rollback = *peer().rollback();
    const int frame = rollback.frame();
    const bool has_past = frame > rollback.first_kept();
    // The mouse is answered at once, whatever the input delay.
    const bool own = std::ranges::count(peer().seats(), viewer.player) > 0;
    viewer.unsent_look = own ? viewer.unsent_look : Vec2{};
    for (int later = frame; own && later < rollback.inputs().end(viewer.player); ++later) {
        viewer.unsent_look = viewer.unsent_look + degrees_of(rollback.inputs().at(viewer.player, later).look);
    }
    const auto motion_of = [&](const Game& game, Vec2 more_look) {
        Scene scene;
        try_view(game, scene, {viewer.player, viewer.unsent_look + more_look, viewer.camera, {}, true});
        return scene;
    };

    Scene scene;
    failure = try_view(game(), scene, viewer);
    if (has_past && peer().phase() == net::Peer::Phase::playing) {
        const Look last = own ? rollback.tick(frame - 1).inputs[static_cast<std::size_t>(viewer.player)].look : Look{};
        scene = blend(motion_of(*rollback.before(frame - 1), degrees_of(last)), std::move(scene),
                      static_cast<float>(peer().tick_fraction()));
    }
    Smoother& smoother = smoothers_[static_cast<std::size_t>(viewer.player)];
    if (right_) {
        smoother.correct(motion_of(*wrong_, {}), motion_of(*right_, {}));
    }
    smoother.apply(scene);
    return scene;
}

} // namespace tickyard
