#pragma once

#include "tickyard/sim/scene.h"

#include <map>

namespace tickyard {

/// Hides a correction of the state: what it moved is still shown where it was, and then glides to where it is.
class Smoother {
public:
    /// The same tick as it was shown, and as it has turned out.
    void correct(Scene wrong, Scene right);

    void fade(double seconds);
    void apply(Scene& scene) const;

private:
    struct Offset {
        Vec3 move;
        Rotation turn;
    };

    /// By the scene's list, and the id in it.
    std::map<std::pair<int, std::uint64_t>, Offset> offsets_;
    std::uint32_t cut_ = 0;
};

} // namespace tickyard
