// Eight boxes at a time. Highway has this read once for each instruction set, hence the unusual guard.
#if defined(TICKYARD_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKYARD_LANES
#undef TICKYARD_LANES
#else
#define TICKYARD_LANES
#endif

#include "geometry/tree.h"

#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace tickyard::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, TriangleTree::width>;
using Lanes = hn::Vec<Tag>;
inline constexpr Tag tag;
inline constexpr std::size_t stride = hn::MaxLanes(tag);

HWY_INLINE Lanes load(const TriangleTree::Floats& row, std::size_t lane) {
    return hn::Load(tag, row.data() + lane);
}

HWY_INLINE std::uint32_t bits_of(hn::Mask<Tag> mask, std::size_t lane) {
    std::array<std::uint8_t, 8> bytes; // NOLINT(cppcoreguidelines-pro-type-member-init)
    hn::StoreMaskBits(tag, mask, bytes.data());
    return std::uint32_t{bytes[0]} << lane;
}

HWY_INLINE std::size_t take_lane(std::uint32_t& bits) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
    bits &= bits - 1;
    return lane;
}

/// Finds where a moving box, or with no size a ray, enters and leaves other boxes.
class Slabs {
public:
    HWY_INLINE Slabs(const Bounds& box, Vec3 move) {
        set(0, box.low.x, box.high.x, move.x);
        set(1, box.low.y, box.high.y, move.y);
        set(2, box.low.z, box.high.z, move.z);
    }

    /// A bit for each box that is met within `limit`.
    HWY_INLINE std::uint32_t meet(const std::array<TriangleTree::Floats, 6>& planes, float limit,
                                  TriangleTree::Floats& entries) const {
        std::uint32_t met = 0;
        for (std::size_t lane = 0; lane < TriangleTree::width; lane += stride) {
            const auto entry = [&](const Axis& axis) HWY_ATTR {
                return hn::Mul(hn::Sub(load(planes[axis.near], lane), axis.leading), axis.inverse);
            };
            const auto exit = [&](const Axis& axis) HWY_ATTR {
                return hn::Mul(hn::Sub(load(planes[axis.far], lane), axis.trailing), axis.late_inverse);
            };
            const Lanes in =
                hn::Max(hn::Max(entry(axes_[0]), entry(axes_[1])), hn::Max(entry(axes_[2]), hn::Zero(tag)));
            const Lanes out =
                hn::Min(hn::Min(exit(axes_[0]), exit(axes_[1])), hn::Min(exit(axes_[2]), hn::Set(tag, limit)));
            hn::StoreU(in, tag, entries.data() + lane);
            met |= bits_of(hn::Le(in, out), lane);
        }
        return met;
    }

private:
    struct Axis {
        Lanes leading;
        Lanes trailing;
        Lanes inverse;
        Lanes late_inverse;
        std::size_t near;
        std::size_t far;
    };

    HWY_INLINE void set(std::size_t axis, float low, float high, float speed) {
        // Standing still is moving very slowly: that keeps 0 x infinity out of the sums.
        const float inverse = 1 / std::copysign(std::max(std::abs(speed), 1e-20f), speed);
        const std::size_t backwards = std::signbit(speed) ? 3 : 0;
        // Entries a little early and exits a little late, so that rounding never loses a box.
        axes_[axis] = {hn::Set(tag, backwards != 0 ? low : high),
                       hn::Set(tag, backwards != 0 ? high : low),
                       hn::Set(tag, inverse * (1 - 1e-6f)),
                       hn::Set(tag, inverse * (1 + 1e-6f)),
                       axis + backwards,
                       axis + 3 - backwards};
    }

    std::array<Axis, 3> axes_;
};

} // namespace tickyard::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
