#include "host/menu/measure_page.h"

#include "core/point.h"
#include "core/text.h"
#include "host/menu/widgets.h"
#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard::menu {

void MeasurePage::click(const Game& game, const Lens& lens, Vec2 point) {
    std::optional<Pick> pick = game.inspectable() != nullptr
                                   ? game.inspectable()->pick(lens.origin_through(point), lens.direction_through(point))
                                   : std::nullopt;
    if (!ruler_) {
        selected_ = std::move(pick);
    } else if (pick) {
        if (ends_.size() == 2) {
            ends_.clear();
        }
        ends_.push_back(pick->point);
    }
}

void MeasurePage::show(const Game& game, const Lens& lens) {
    ButtonRow row;
    if (row.button("Select", !ruler_)) {
        ruler_ = false;
    }
    if (row.button("Ruler", ruler_)) {
        ruler_ = true;
    }
    if (row.button("Click the centre")) {
        click(game, lens, {0.5f, 0.5f});
    }
    tooltip("For a pad or the keyboard: the same as a click on the cross in the middle of the picture");
    if (row.button("Clear")) {
        *this = {};
    }

    if (ruler_ && ends_.size() < 2) {
        note(ends_.empty() ? "Click one end. It snaps to corners and edges." : "Click the other end.");
    }
    if (ends_.size() == 2) {
        const Vec3 span = ends_[1] - ends_[0];
        text(fmt::format("{} m: {} on the level, {} {}", short_number(length(span)), short_number(length(level(span))),
                         short_number(std::abs(span.z)), span.z < 0 ? "down" : "up"));
        note(fmt::format("from {} to {}", point_text(ends_[0]), point_text(ends_[1])));
    }
    if (selected_) {
        copyable("place", selected_->place);
        if (!selected_->source.empty()) {
            note(selected_->source);
        }
        text(selected_->description);
    } else if (!ruler_) {
        note("Click a shape to see its line and its size.");
    }
}

void MeasurePage::draw(Scene& scene, const Lens& lens) const {
    constexpr Colour colour{0.3f, 0.95f, 1};
    if (selected_) {
        scene.lines.insert(scene.lines.end(), selected_->outline.begin(), selected_->outline.end());
    }
    Overlay marks;
    for (const Vec2 arm : {Vec2{14, 2}, {2, 14}}) {
        ui::Painter(marks, {{0.5f, 0.5f}}).fill(centred({}, arm), {1, 1, 1, 0.8f});
    }
    for (const Vec3 end : ends_) {
        if (const std::optional<Vec2> place = lens.project(end)) {
            ui::Painter(marks, {*place}).fill(centred({}, {10, 10}), colour, 5);
        }
    }
    if (ends_.size() == 2) {
        scene.lines.push_back({ends_[0], ends_[1], colour, 3, true});
        if (const std::optional<Vec2> middle = lens.project(mix(ends_[0], ends_[1], 0.5f))) {
            ui::Painter(marks, {*middle})
                .chip({0, -21}, fmt::format("{:.2f} m", length(ends_[1] - ends_[0])), {16, colour});
        }
    }
    scene.overlays.push_back(std::move(marks));
}

} // namespace tickyard::menu
