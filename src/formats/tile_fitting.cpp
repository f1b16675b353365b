// Each axis is fitted by itself, as a list of spans. The tiles are then every pair of one from each list.
#include "formats/tile_fitting.h"

#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard::tilemap {
namespace {

constexpr std::size_t most_repeats = 100'000;

/// A stretch of the patch, and the stretch of the box that it is drawn on.
struct Span {
    float source = 0;
    float source_length = 0;
    float start = 0;
    float length = 0;
};

void check_repeats(double count) {
    if (count > most_repeats) {
        throw Error(fmt::format("a picture is repeated more than {} times", most_repeats), "use a larger picture");
    }
}

/// Fills `whole` with copies of its source, one of which starts at `phase`.
void add_repeats(const Span& whole, float phase, std::vector<Span>& spans) {
    const double period = whole.source_length;
    if (period <= 0) {
        return;
    }
    check_repeats(whole.length / period);
    const double first = phase - std::ceil(phase / period) * period;
    for (int copy = 0; first + copy * period < whole.length; ++copy) {
        const double at = first + copy * period;
        const auto from = static_cast<float>(std::max(at, 0.0));
        const float length = std::min(static_cast<float>(at + period), whole.length) - from;
        spans.push_back({whole.source + from - static_cast<float>(at), length, whole.start + from, length});
    }
}

std::vector<Span> fit_axis(std::string_view mode, float source, float box, float scale, float pivot, Vec2 borders) {
    std::vector<Span> spans;
    if (mode == "Repeat") {
        add_repeats({0, source, 0, box}, std::floor((box - source) * pivot), spans);
    } else if (mode == "NineSlice") {
        spans.push_back({0, borders.x, 0, borders.x});
        add_repeats({borders.x, source - borders.x - borders.y, borders.x, box - borders.x - borders.y}, 0, spans);
        spans.push_back({source - borders.y, borders.y, box - borders.y, borders.y});
    } else if (scale > 0) {
        const float length = mode == "FullSizeUncropped" ? source : std::min(source * scale, box);
        spans.push_back({(source - length / scale) * pivot, length / scale, (box - length) * pivot, length});
    }
    std::erase_if(spans, [](const Span& span) { return !(span.length > 0); });
    return spans;
}

} // namespace

std::vector<Tile> fit_patch(const Patch& patch, Vec2 corner, Vec2 size, const Fitting& fitting) {
    if (patch.size.x < 1 || patch.size.y < 1) {
        return {};
    }
    const std::string& mode = fitting.mode;
    Vec2 scale{size.x / patch.size.x, size.y / patch.size.y};
    if (mode == "FitInside" || mode == "Cover") {
        scale.x = scale.y = mode == "Cover" ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
    } else if (mode.starts_with("FullSize")) {
        scale = {1, 1};
    }
    const auto [top, right, bottom, left] = fitting.borders;
    const std::vector<Span> columns = fit_axis(mode, patch.size.x, size.x, scale.x, fitting.pivot.x, {left, right});
    const std::vector<Span> rows = fit_axis(mode, patch.size.y, size.y, scale.y, fitting.pivot.y, {top, bottom});
    check_repeats(static_cast<double>(columns.size()) * static_cast<double>(rows.size()));
    std::vector<Tile> tiles;
    for (const Span& y : rows) {
        for (const Span& x : columns) {
            tiles.push_back(
                {{patch.picture, patch.corner + Vec2{x.source, y.source}, {x.source_length, y.source_length}},
                 corner + Vec2{x.start, y.start},
                 {x.length, y.length}});
        }
    }
    return tiles;
}

} // namespace tickyard::tilemap
