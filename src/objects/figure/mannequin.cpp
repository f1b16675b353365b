#include "objects/figure/mannequin.h"

#include "objects/figure/contact_shadow.h"
#include "objects/figure/sunlight.h"
#include "sim/solid_meshes.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

constexpr Colour shell{0.95f, 0.94f, 0.91f};
constexpr Colour joint{0.19f, 0.21f, 0.26f};

/// A place on the skeleton, and the way it is turned.
struct Frame {
    Vec3 position;
    Rotation rotation;

    Frame moved(Vec3 offset) const { return {position + rotation * offset, rotation}; }
    /// Positive swings what hangs from it forwards, and so tips what stands on it backwards.
    Frame pitched(float degrees) const { return {position, rotation * rotation_about({1, 0, 0}, degrees)}; }
    /// Positive tips what stands on it to the right.
    Frame rolled(float degrees) const { return {position, rotation * rotation_about({0, 1, 0}, degrees)}; }
    Frame yawed(float degrees) const { return {position, rotation * rotation_about(up, degrees)}; }
};

struct Parts {
    std::shared_ptr<const Mesh> chest = make_limb_mesh(0.125f, 0.1f, 0.17f);
    std::shared_ptr<const Mesh> upper_arm = make_limb_mesh(0.052f, 0.041f, bones::upper_arm - 0.07f);
    std::shared_ptr<const Mesh> forearm = make_limb_mesh(0.043f, 0.031f, bones::forearm - 0.08f);
    std::shared_ptr<const Mesh> thigh = make_limb_mesh(0.083f, 0.059f, bones::thigh - 0.1f);
    std::shared_ptr<const Mesh> shin = make_limb_mesh(0.059f, 0.039f, bones::shin - 0.09f);
    std::shared_ptr<const Mesh> foot = make_limb_mesh(0.05f, 0.044f, 0.15f);
};

class Builder {
public:
    Builder(Scene& scene, const Mannequin& mannequin, float sunlight)
        : scene_(scene), mannequin_(mannequin), facing_(rotation_about(up, mannequin.heading)), sunlight_(sunlight),
          next_id_(mannequin.id) {}

    void body() {
        const Posture& pose = mannequin_.pose;
        const Frame hips = Frame{pose.hips, {}}.rolled(-pose.roll).pitched(-pose.tip);
        const Frame waist = hips.moved(up * bones::waist).pitched(-pose.lean).yawed(pose.twist);
        const Frame collar = waist.moved(up * bones::spine);
        const Frame head = collar.moved(up * 0.09f).yawed(-pose.twist).pitched(-pose.nod).moved({0, 0.01f, 0.125f});

        add(ball_mesh(), hips.moved(up * 0.02f), joint, {0.158f, 0.112f, 0.125f});
        add(ball_mesh(), waist.moved(up * 0.07f), joint, {0.122f, 0.092f, 0.13f});
        add(parts().chest, collar.moved(down * 0.075f), mannequin_.colour, {1.42f, 0.95f, 1});
        add(ball_mesh(), collar.moved(up * 0.07f), joint, {0.046f, 0.046f, 0.075f});
        add(ball_mesh(), head, shell, {0.1f, 0.113f, 0.127f});
        add(ball_mesh(), head.moved({0, 0.056f, 0.014f}), joint, {0.086f, 0.068f, 0.043f});
        for (std::size_t side = 0; side < 2; ++side) {
            const float right = side == 0 ? -1 : 1;
            arm(collar.moved({0.2f * right, 0, -0.02f}), pose.arms[side], right);
            leg(hips.moved({0.09f * right, 0, 0}), pose.legs[side], right);
        }
    }

private:
    static const Parts& parts() {
        static const Parts made;
        return made;
    }

    void arm(Frame shoulder, const Limb& limb, float right) {
        shoulder = shoulder.pitched(limb.swing).rolled(-limb.spread * right);
        const Frame elbow = shoulder.moved(down * bones::upper_arm).pitched(limb.bend);
        add(ball_mesh(), shoulder, mannequin_.colour, {0.066f, 0.066f, 0.07f});
        add(parts().upper_arm, shoulder.moved(down * 0.035f), shell);
        add(ball_mesh(), elbow, joint, {0.039f, 0.039f, 0.039f});
        add(parts().forearm, elbow.moved(down * 0.045f), shell);
        add(ball_mesh(), elbow.moved(down * (bones::forearm + 0.025f)), joint, {0.034f, 0.046f, 0.062f});
    }

    void leg(Frame hip, const Limb& limb, float right) {
        hip = hip.pitched(limb.swing).rolled(-limb.spread * right);
        const Frame knee = hip.moved(down * bones::thigh).pitched(-limb.bend);
        // The ankle keeps the sole level for as long as it can.
        const float ankle = std::clamp(limb.bend - limb.swing + mannequin_.pose.tip, -18.0f, 28.0f);
        add(parts().thigh, hip.moved(down * 0.05f), shell);
        add(ball_mesh(), knee, joint, {0.055f, 0.055f, 0.055f});
        add(parts().shin, knee.moved(down * 0.06f), shell);
        add(parts().foot, knee.moved(down * bones::shin).pitched(ankle).moved({0, -0.015f, -0.033f}).pitched(90),
            mannequin_.colour);
    }

    void add(const std::shared_ptr<const Mesh>& mesh, const Frame& frame, Colour tint, Vec3 size = {1, 1, 1}) {
        const float scale = mannequin_.scale;
        const Transform transform{mannequin_.feet + facing_ * (frame.position * scale), facing_ * frame.rotation,
                                  size * scale};
        scene_.draws.push_back({.id = next_id_++,
                                .mesh = mesh,
                                .transform = transform,
                                .tint = {tint.r, tint.g, tint.b, mannequin_.colour.a},
                                .sunlight = sunlight_});
    }

    Scene& scene_;
    const Mannequin& mannequin_;
    Rotation facing_;
    float sunlight_;
    std::uint64_t next_id_;
};

/// Uses several rays, so that the figure dims gradually on its way into a shadow.
float sunlight_on(const Mannequin& mannequin, Vec3 to_sun, const Solids& solids) {
    constexpr int rays = 8;
    int clear = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const float height = mannequin.pose.hips.z - 0.5f + 0.18f * static_cast<float>(ray);
        const Vec3 offset = direction_of(135 * static_cast<float>(ray)) * 0.2f + up * std::max(height, 0.1f);
        clear += solids.blocks({mannequin.feet + offset * mannequin.scale, to_sun, infinity, unseen_flag}) ? 0 : 1;
    }
    return static_cast<float>(clear) / rays;
}

} // namespace

void draw_mannequin(Scene& scene, const Mannequin& mannequin, const Solids& solids, bool sun_shadows) {
    const float sunlight =
        sun_shadows ? sunlight_on(mannequin, -normalised(scene.atmosphere.sun_direction), solids) : 1;
    Builder(scene, mannequin, sunlight).body();
    if (mannequin.colour.a < 1) {
        return;
    }
    draw_contact_shadow(scene, mannequin.id, mannequin.feet, 0.55f * mannequin.scale, solids);
}

void draw_peg(Scene& scene, const Mannequin& mannequin) {
    const Posture& pose = mannequin.pose;
    const Frame hips = Frame{mannequin.feet, rotation_about(up, mannequin.heading)}
                           .moved(pose.hips * mannequin.scale)
                           .pitched(-pose.tip);
    std::uint64_t id = mannequin.id + 40;
    const auto add = [&](float bottom, Vec3 size, Colour tint) {
        const Frame frame = hips.moved(up * (bottom * mannequin.scale));
        scene.draws.push_back({.id = id++,
                               .mesh = box_mesh(),
                               .transform = {frame.position, frame.rotation, size * mannequin.scale},
                               .tint = tint});
    };
    add(-0.9f, {0.3f, 0.17f, 0.95f}, shell);
    add(0.05f, {0.44f, 0.22f, 0.52f}, mannequin.colour);
    add(0.62f, {0.19f, 0.21f, 0.24f}, shell);
}

} // namespace tickyard::objects
