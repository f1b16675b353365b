#pragma once

#include "objects/loaded_scripts.h"
#include "objects/state.h"

#include <map>

namespace tickyard::objects {

/// Works out each living particle from its emission's seed and age, and adds it to a scene: as a sprite in a flat game,
/// or else as a billboard.
class ParticleView {
public:
    /// Some particles lie among the sprites, by their `order`. The others are in front of the whole world.
    enum class Layer : std::uint8_t { among_sprites, in_front };

    ParticleView(Scene& scene, const LoadedScripts& scripts, const ObjectState& state, Layer layer);

    /// Adds those whose order is below this, unless they have been added.
    void draw_below(float order) {
        for (; next_ < waiting_.size() && waiting_[next_].second->order < order; ++next_) {
            draw(*waiting_[next_].first, *waiting_[next_].second);
        }
    }

private:
    struct Look {
        float order;
        float life;
        float speed;
        /// A unit vector.
        Vec3 direction;
        float spread;
        Vec3 gravity;
        float drag;
        Vec3 area;
        float vary;
        float spin;
        /// At birth and at death.
        Vec2 widths;
        Vec2 opacities;
        std::array<Vec3, 2> colours;
        bool round;
        /// They follow each other over a life. Each is one unit wide.
        std::vector<Panel> frames;
    };

    Look read_look(const Data& table) const;
    void draw(const Emission& emission, const Look& look);
    void add(std::uint64_t seed, Vec3 birthplace, float age, const Look& look);

    Scene& scene_;
    const LoadedScripts& scripts_;
    const ObjectState& state_;
    /// The emissions of one emitter mostly share a table.
    std::map<const Table*, Look> looks_;
    std::vector<std::pair<const Emission*, const Look*>> waiting_;
    std::size_t next_ = 0;
    /// How many more particles it will look at.
    double budget_ = 200'000;
};

} // namespace tickyard::objects
