#include "review/overlay.h"

#include "core/text.h"
#include "review/level_view.h"
#include "sim/flat.h"
#include "solve/markings.h"
#include "ui/painter.h"

namespace tickyard::review {
namespace {

using Kind = Event::Kind;

/// For each level, so that the game stays playable under them. The sessions that come first are the ones drawn.
constexpr std::size_t most_path_lines = 20'000;
constexpr std::size_t most_event_lines = 3000;
constexpr std::size_t most_labels = 100;

/// From the least time to the most. The page has the same.
constexpr std::array<Colour, 5> heat_colours{{{0.2f, 0.35f, 0.9f, 0.3f},
                                              {0.15f, 0.7f, 0.75f, 0.38f},
                                              {0.85f, 0.85f, 0.2f, 0.45f},
                                              {1, 0.55f, 0.1f, 0.52f},
                                              {1, 0.15f, 0.1f, 0.6f}}};

constexpr std::array<std::pair<Kind, Colour>, 8> event_colours{{{Kind::death, {1, 0.3f, 0.3f}},
                                                                {Kind::rewind, {0.4f, 0.7f, 1}},
                                                                {Kind::still, {1, 0.8f, 0.3f}},
                                                                {Kind::quit, {1, 1, 1}},
                                                                {Kind::note, {0.45f, 0.95f, 0.6f}},
                                                                {Kind::error, {1, 0.4f, 0.9f}},
                                                                {Kind::mark, {0.75f, 0.6f, 1}},
                                                                {Kind::unanswered, {1, 0.6f, 0.25f}}}};

void draw_heat(Scene& scene, const LevelTotals& level) {
    float most = 0;
    std::ranges::for_each(level.heat, [&](const auto& cell) { most = std::max(most, cell.second.seconds); });
    std::array<std::vector<Vec3>, heat_colours.size()> cells;
    for (const auto& [key, heat] : level.heat) {
        const float share = std::sqrt(std::max(heat.seconds, 0.0f) / std::max(most, 1e-6f));
        cells[std::min(static_cast<std::size_t>(share * 6), cells.size() - 1)].push_back(heat.at);
    }
    const float side = level.visit.cell;
    for (std::size_t rank = 0; rank < cells.size(); ++rank) {
        if (!level.visit.is_flat) {
            solve::add_squares(scene, cells[rank], side, heat_colours[rank]);
        }
        for (const Vec3 at : level.visit.is_flat ? cells[rank] : std::vector<Vec3>()) {
            scene.sprites.push_back(ui::block(centred(flat(at), {side, side}), heat_colours[rank]));
        }
    }
}

void draw_event(Scene& scene, const Event& event, const Visit& level) {
    const auto style = std::ranges::find(event_colours, event.kind, [](const auto& each) { return each.first; });
    if (style == event_colours.end() || !event.at || scene.lines.size() >= most_event_lines) {
        return;
    }
    const Vec3 upwards = level.is_flat ? Vec3{0, -level.cell, 0} : up;
    const Vec3 foot = *event.at + (level.is_flat ? upwards * -0.3f : Vec3{});
    scene.lines.push_back({foot, foot + upwards * (level.is_flat ? 0.6f : 0.9f), style->second, 4, true});
    if (event.kind == Kind::note && scene.labels.size() < most_labels) {
        const float size = level.is_flat ? 0.5f * level.cell : 16;
        std::string words = event.text;
        std::ranges::replace(words, '\n', ' ');
        // Notes that are close together are stacked.
        const auto lines_below = static_cast<float>(std::ranges::count_if(
            scene.labels, [&](const Label& other) { return length(other.position - *event.at) < 5 * level.cell; }));
        const ScreenPoint place{{}, {0, -1.3f * size * lines_below}};
        scene.labels.push_back({0,
                                *event.at + upwards * 1.2f,
                                {{}, {{place, printable(words, 60), size, style->second, Align::centre, true}}}});
    }
}

} // namespace

LevelOverlay::LevelOverlay(const Report& report) {
    std::map<std::string, const Visit*> levels;
    for (const LevelTotals& level : report.totals().levels) {
        draw_heat(by_level_[level.visit.level].heat, level);
        levels[level.visit.level] = &level.visit;
    }
    const float alpha = std::clamp(2 / std::sqrt(static_cast<float>(report.totals().sessions + 1)), 0.25f, 0.8f);
    report.for_each([&](const Playthrough& playthrough, std::size_t /*index*/) {
        for (const Stretch& stretch : playthrough.paths) {
            std::vector<Line>& lines = by_level_[stretch.level].paths.lines;
            const std::vector<std::pair<int, Vec3>> points = points_of(stretch);
            const Vec3 lift = levels.contains(stretch.level) && levels[stretch.level]->is_flat ? Vec3{} : up * 0.08f;
            for (std::size_t at = 1; at < points.size() && lines.size() < most_path_lines; ++at) {
                lines.push_back({points[at - 1].second + lift, points[at].second + lift, {1, 1, 1, alpha}});
            }
        }
        for (const Event& event : playthrough.events) {
            if (levels.contains(event.level)) {
                draw_event(by_level_[event.level].events, event, *levels[event.level]);
            }
        }
    });
}

void LevelOverlay::draw(Scene& scene, const Game& game, Layers layers) const {
    const auto found = by_level_.find(LevelView(game).name());
    if (found == by_level_.end()) {
        return;
    }
    const Markings& own = found->second;
    for (const auto& [wanted, markings] :
         {std::pair(layers.heat, &own.heat), {layers.paths, &own.paths}, {layers.events, &own.events}}) {
        if (wanted) {
            solve::add_markings(scene, *markings);
        }
    }
}

} // namespace tickyard::review
