// All that hangs from one anchor keeps its shape on any screen, so it counts as one box. A box at the anchor `a` that
// reaches `d` towards the far edge needs a screen of d / (1 - a). Two boxes in one row need the distance between their
// anchors to be as much as they reach towards each other.
#include "ui/least_screen.h"

#include "ui/font.h"

#include <algorithm>

namespace tickyard::ui {
namespace {

constexpr Vec2 usual_screen{1280, 720};

struct Cluster {
    Vec2 anchor;
    /// From the anchor.
    Vec2 low;
    Vec2 high;
};

void add_box(std::vector<Cluster>& clusters, Vec2 anchor, Vec2 corner, Vec2 size) {
    const auto found = std::ranges::find(clusters, anchor, &Cluster::anchor);
    Cluster& own = found != clusters.end() ? *found : clusters.emplace_back(Cluster{anchor, corner, corner});
    own.low = {std::min(own.low.x, corner.x), std::min(own.low.y, corner.y)};
    own.high = {std::max(own.high.x, corner.x + size.x), std::max(own.high.y, corner.y + size.y)};
}

float least_along(std::span<const Cluster> clusters, float Vec2::* along, float Vec2::* across) {
    const float usual = usual_screen.*along;
    float least = 0;
    for (const Cluster& each : clusters) {
        const float anchor = each.anchor.*along;
        // What reaches the middle from an edge was placed by someone who knew where the middle is.
        if ((anchor == 0 && each.high.*along >= usual / 2) || (anchor == 1 && each.low.*along <= -usual / 2)) {
            return usual;
        }
        least = std::max(
            {least, anchor > 0 ? -(each.low.*along) / anchor : 0, anchor < 1 ? each.high.*along / (1 - anchor) : 0});
        for (const Cluster& next : clusters) {
            const bool in_one_row = each.anchor.*across == next.anchor.*across &&
                                    each.low.*across < next.high.*across && next.low.*across < each.high.*across;
            if (in_one_row && next.anchor.*along > anchor) {
                least = std::max(least, (each.high.*along - next.low.*along) / (next.anchor.*along - anchor));
            }
        }
    }
    return std::min(least, usual);
}

} // namespace

void measure_least_screen(std::span<Overlay> overlays, Vec2 screen) {
    constexpr std::size_t most_anchors = 32;
    if (screen.x > usual_screen.x - 1 && screen.y > usual_screen.y - 1) {
        return;
    }
    std::vector<Cluster> clusters;
    for (const Overlay& overlay : overlays) {
        for (const Panel& panel : overlay.panels) {
            add_box(clusters, panel.at.anchor, panel.at.offset, panel.size);
            if (clusters.size() > most_anchors) {
                return;
            }
        }
        for (const Text& text : overlay.texts) {
            const Vec2 size{text_width(text.text, text.size, text.font.get()), text.size};
            add_box(clusters, text.at.anchor,
                    text.at.offset - Vec2{size.x * static_cast<float>(text.align) / 2, size.y / 2}, size);
        }
    }
    const Vec2 least{least_along(clusters, &Vec2::x, &Vec2::y), least_along(clusters, &Vec2::y, &Vec2::x)};
    for (Overlay& overlay : overlays) {
        overlay.least_screen = least;
    }
}

} // namespace tickyard::ui
