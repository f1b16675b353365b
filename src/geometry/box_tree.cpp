#include "geometry/box_tree.h"

#include <numeric>

namespace tickyard {
namespace {

using Node = BoxTree::Node;
constexpr std::uint32_t width = BoxTree::width;

void put(std::vector<Node>& level, std::size_t place, const Bounds& box) {
    auto& planes = level[place / width].planes;
    for (int axis = 0; axis < 3; ++axis) {
        planes[axis][place % width] = box.low[axis];
        planes[axis + 3][place % width] = box.high[axis];
    }
}

/// Makes room for `count` boxes, and empties the lanes after them.
void resize(std::vector<Node>& level, std::size_t count) {
    level.resize(std::max<std::size_t>((count + width - 1) / width, 1));
    for (std::size_t place = count; place < level.size() * width; ++place) {
        put(level, place, {});
    }
}

Bounds bounds_of(const Node& node) {
    Bounds all;
    for (std::uint32_t lane = 0; lane < width; ++lane) {
        all.add(node.box(lane));
    }
    return all;
}

/// Ten bits, with two zeros after each.
std::uint64_t spread(float share) {
    auto bits = static_cast<std::uint32_t>(share > 0 ? std::min(share * 1024, 1023.0f) : 0);
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

} // namespace

void BoxTree::sort_along_curve(std::span<const Bounds> boxes) {
    Bounds centres;
    for (const Bounds& box : boxes) {
        if (!box.empty()) {
            centres.add(box.centre());
        }
    }
    const float scale = 1 / std::max({centres.size().x, centres.size().y, centres.size().z, 1e-6f});
    keys_.resize(boxes.size());
    for (std::size_t item = 0; item < boxes.size(); ++item) {
        const Vec3 share = (boxes[item].centre() - centres.low) * scale;
        keys_[item] = (spread(share.x) | spread(share.y) << 1 | spread(share.z) << 2) << 32 | item;
    }

    constexpr std::size_t digits = 1024;
    if (keys_.size() < digits / 8) {
        std::ranges::sort(keys_);
        return;
    }
    spare_keys_.resize(keys_.size());
    for (const int shift : {32, 42, 52}) {
        std::array<std::uint32_t, digits> starts{};
        for (const std::uint64_t key : keys_) {
            ++starts[key >> shift & (digits - 1)];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t key : keys_) {
            spare_keys_[starts[key >> shift & (digits - 1)]++] = key;
        }
        keys_.swap(spare_keys_);
    }
}

void BoxTree::build(std::span<const Bounds> boxes) {
    sort_along_curve(boxes);
    items_.resize(boxes.size());
    places_.resize(boxes.size());
    levels_.resize(std::max<std::size_t>(levels_.size(), 1));
    resize(levels_.front(), boxes.size());
    for (std::uint32_t place = 0; place < boxes.size(); ++place) {
        const auto item = static_cast<std::uint32_t>(keys_[place]);
        items_[place] = item;
        places_[item] = place;
        put(levels_.front(), place, boxes[item]);
    }
    build_upper_levels();
}

void BoxTree::build_upper_levels() {
    std::size_t level = 1;
    for (; levels_[level - 1].size() > 1; ++level) {
        levels_.resize(std::max(levels_.size(), level + 1));
        const std::vector<Node>& below = levels_[level - 1];
        resize(levels_[level], below.size());
        for (std::size_t place = 0; place < below.size(); ++place) {
            put(levels_[level], place, bounds_of(below[place]));
        }
    }
    levels_.resize(level);
}

void BoxTree::set(std::uint32_t item, const Bounds& box) {
    if (item == items_.size()) {
        items_.push_back(item);
        places_.push_back(item);
        levels_.resize(std::max<std::size_t>(levels_.size(), 1));
        std::size_t count = items_.size();
        for (std::vector<Node>& level : levels_) {
            if (count > level.size() * width) {
                resize(level, count);
                put(level, count - 1, {});
            }
            count = level.size();
        }
        if (levels_.back().size() > 1) {
            build_upper_levels();
        }
    }
    std::size_t place = places_[item];
    Bounds changed = box;
    for (std::vector<Node>& level : levels_) {
        put(level, place, changed);
        place /= width;
        changed = bounds_of(level[place]);
    }
}

} // namespace tickyard
