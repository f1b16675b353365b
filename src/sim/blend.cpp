#include "sim/blend.h"

#include "tickyard/core/maths.h"

#include <span>
#include <unordered_map>
#include <utility>

namespace tickyard {
namespace {

/// Metres.
constexpr float longest_move = 5;

template <class Item, class Mix>
void blend_by_id(const std::vector<Item>& before, std::vector<Item>& after, const Mix& mix_into) {
    // Most lists have the same things in the same order, until something comes or goes.
    std::size_t same = 0;
    for (; same < std::min(before.size(), after.size()) && before[same].id == after[same].id; ++same) {
        if (after[same].id != 0) {
            mix_into(before[same], after[same]);
        }
    }
    std::unordered_map<std::uint64_t, const Item*> earlier;
    for (const Item& item : std::span(before).subspan(same)) {
        if (item.id != 0) {
            earlier.emplace(item.id, &item);
        }
    }
    for (Item& item : std::span(after).subspan(same)) {
        if (const auto found = earlier.find(item.id); found != earlier.end()) {
            mix_into(*found->second, item);
        }
    }
}

/// They are of one model. A joint turns little in a tick, so its matrix is blended as it is.
std::shared_ptr<const Skeleton> between(const Skeleton& from, Skeleton to, float t) {
    for (std::size_t index = 0; index < std::min(from.joints.size(), to.joints.size()); ++index) {
        const Affine& old = from.joints[index];
        Affine& joint = to.joints[index];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            joint.axes[axis] = mix(old.axes[axis], joint.axes[axis], t);
        }
        joint.origin = mix(old.origin, joint.origin, t);
    }
    to.bounds.add(from.bounds);
    return std::make_shared<Skeleton>(std::move(to));
}

} // namespace

float longest_glide(const Camera& camera) {
    return camera.pixels != Vec2{} ? camera.pixels.y / 4 : longest_move;
}

Scene blend(const Scene& before, Scene after, float t) {
    if (before.camera.cut != after.camera.cut) {
        return after;
    }

    const Camera& old = before.camera;
    Camera& camera = after.camera;
    camera.position = mix(old.position, camera.position, t);
    camera.heading = old.heading + wrap_degrees(camera.heading - old.heading) * t;
    camera.pitch = mix(old.pitch, camera.pitch, t);
    camera.field_of_view = mix(old.field_of_view, camera.field_of_view, t);

    const float longest = longest_glide(camera);
    const auto glide = [t, longest](const auto& from, auto& to) {
        to.position = length(to.position - from.position) <= longest ? mix(from.position, to.position, t) : to.position;
    };
    camera.zoom = mix(old.zoom, camera.zoom, t);
    blend_by_id(before.sprites, after.sprites, [t, longest](const Panel& from, Panel& to) {
        const Vec2 move = to.at.offset - from.at.offset + (to.size - from.size) * 0.5f;
        if (length(move) <= longest) {
            to.at.offset = to.at.offset - move * (1 - t);
            to.angle = from.angle + wrap_degrees(to.angle - from.angle) * t;
        }
    });
    blend_by_id(before.lights, after.lights, glide);
    blend_by_id(before.billboards, after.billboards, glide);
    blend_by_id(before.labels, after.labels, glide);
    std::shared_ptr<const Skeleton> last_blended;
    std::shared_ptr<const Skeleton> skeleton;
    blend_by_id(before.draws, after.draws, [&](const Draw& from, Draw& to) {
        if (length(to.transform.position - from.transform.position) > longest_move) {
            return;
        }
        to.transform = {mix(from.transform.position, to.transform.position, t),
                        mix(from.transform.rotation, to.transform.rotation, t),
                        mix(from.transform.scale, to.transform.scale, t)};
        to.sunlight = mix(from.sunlight, to.sunlight, t);
        to.lamplight = mix(from.lamplight, to.lamplight, t);
        if (from.skeleton && to.skeleton && from.skeleton != to.skeleton && from.material == to.material) {
            // The parts of one model come together, and share their skeleton.
            if (std::exchange(last_blended, to.skeleton) != to.skeleton) {
                skeleton = between(*from.skeleton, *to.skeleton, t);
            }
            to.skeleton = skeleton;
        }
    });
    blend_by_id(before.shadows, after.shadows, [t](const Shadow& from, Shadow& to) {
        to.centre = mix(from.centre, to.centre, t);
        to.radius = mix(from.radius, to.radius, t);
        to.strength = mix(from.strength, to.strength, t);
    });
    return after;
}

} // namespace tickyard
