#include "sim/smoother.h"

#include "sim/blend.h"
#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

/// Seconds in which an offset falls to a third. Much longer, and players seem to slide.
constexpr double fading_time = 0.07;

/// Calls `visit(key, position, rotation)` for all that can be told from one tick to the next.
void for_each_pose(Scene& scene, auto&& visit) {
    const auto unturned = [&](int list, std::uint64_t id, Vec3& position) {
        Rotation none;
        if (id != 0) {
            visit(std::pair(list, id), position, none);
        }
    };
    unturned(0, 1, scene.camera.position);
    for (Draw& draw : scene.draws) {
        if (draw.id != 0) {
            visit(std::pair(1, draw.id), draw.transform.position, draw.transform.rotation);
        }
    }
    for (Shadow& shadow : scene.shadows) {
        unturned(2, shadow.id, shadow.centre);
    }
    for (Light& light : scene.lights) {
        unturned(3, light.id, light.position);
    }
    for (Label& label : scene.labels) {
        unturned(4, label.id, label.position);
    }
    for (Billboard& billboard : scene.billboards) {
        unturned(6, billboard.id, billboard.position);
    }
    for (Panel& sprite : scene.sprites) {
        const Vec2 was = sprite.at.offset + sprite.size * 0.5f;
        Vec3 centre{was.x, was.y, 0};
        unturned(5, sprite.id, centre);
        sprite.at.offset = sprite.at.offset + (Vec2{centre.x, centre.y} - was);
    }
}

} // namespace

void Smoother::correct(Scene wrong, Scene right) {
    apply(wrong);
    offsets_.clear();
    cut_ = right.camera.cut;
    if (wrong.camera.cut != cut_) {
        return;
    }
    decltype(offsets_) shown;
    for_each_pose(wrong, [&](auto key, Vec3 position, Rotation rotation) { shown[key] = {position, rotation}; });
    for_each_pose(right, [&, longest = longest_glide(right.camera)](auto key, Vec3 position, Rotation rotation) {
        const auto was = shown.find(key);
        if (was != shown.end() && length(was->second.move - position) <= longest) {
            offsets_[key] = {was->second.move - position, was->second.turn * Rotation{rotation.v * -1, rotation.w}};
        }
    });
    fade(0);
}

void Smoother::fade(double seconds) {
    const auto left = static_cast<float>(portable::exp(-seconds / fading_time));
    for (auto& [key, offset] : offsets_) {
        offset = {offset.move * left, mix(Rotation{}, offset.turn, left)};
    }
    std::erase_if(offsets_,
                  [](const auto& each) { return length(each.second.move) + length(each.second.turn.v) < 1e-3f; });
}

void Smoother::apply(Scene& scene) const {
    if (offsets_.empty() || scene.camera.cut != cut_) {
        return;
    }
    for_each_pose(scene, [&](auto key, Vec3& position, Rotation& rotation) {
        if (const auto found = offsets_.find(key); found != offsets_.end()) {
            position += found->second.move;
            rotation = found->second.turn * rotation;
        }
    });
}

} // namespace tickyard
