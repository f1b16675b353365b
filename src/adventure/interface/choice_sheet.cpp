#include "adventure/interface/sheet.h"
#include "adventure/view/figure.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

constexpr float choice_text_size = 34;
constexpr float choice_margin = 18;

/// Where the player is in the picture, and those whom the dialog has lines for or was begun on.
std::vector<Rect> speakers_of(const World& world, const RoomFrame& frame) {
    const RunningAction& task = *world.chooser();
    std::set<std::string> ids{world.state.player.id, task.subject};
    for (const DialogLine& line : world.element(task.dialog)->lines) {
        ids.insert(line.who);
    }
    std::vector<Rect> boxes;
    for (const Drawable& drawable : drawables_of(world)) {
        if (ids.contains(drawable.element->id)) {
            boxes.push_back(frame.to_picture(drawable.box));
        }
    }
    return boxes;
}

/// The best first: along the bottom, along the top, and to either side of the speakers.
std::vector<Rect> places_for(std::span<const std::string> lines, std::span<const Rect> speakers, const Font* font) {
    constexpr float row = 58;
    constexpr float narrowest = 520;
    float widest = 0;
    for (const std::string& line : lines) {
        widest = std::max(widest, text_width(line, choice_text_size, font) + 100);
    }
    const auto height_at = [&](float width) {
        const float rows = std::min(std::ceil(widest / width), 2.0f);
        return std::min(static_cast<float>(lines.size()) * (rows > 1 ? 88 : row), 760.0f) + 2 * choice_margin;
    };
    const float height = height_at(picture_size.x);
    std::vector<Rect> places{{{0, picture_size.y - height}, {picture_size.x, height}}};
    float left = picture_size.x;
    float right = 0;
    for (const Rect speaker : speakers) {
        left = std::min(left, speaker.corner.x - choice_margin);
        right = std::max(right, speaker.end().x + choice_margin);
    }
    const auto add_side = [&](float room, bool on_the_left) {
        if (const float width = std::min(room, std::max(widest, narrowest)); width >= narrowest) {
            places.push_back({{on_the_left ? 0 : picture_size.x - width, picture_size.y - height_at(width)},
                              {width, height_at(width)}});
        }
    };
    const bool left_is_wider = left > picture_size.x - right;
    add_side(left_is_wider ? left : picture_size.x - right, left_is_wider);
    places.push_back({{}, {picture_size.x, height}});
    // One that has to wrap its lines comes after the top.
    if (places.size() == 3 && places[1].size.x < widest) {
        std::swap(places[1], places[2]);
    }
    return places;
}

} // namespace

void add_choices(Sheet& sheet, const World& world, const Selection& selection, const Translator& translate) {
    std::vector<std::string> lines;
    for (const DialogLine* choice : world.choices()) {
        lines.push_back(fmt::format("{}.  {}", lines.size() + 1, translate(choice->text)));
    }
    const std::vector<Rect> speakers =
        world.window() == nullptr ? speakers_of(world, sheet.frame) : std::vector<Rect>();
    const Rect plate = std::ranges::min(places_for(lines, speakers, translate.font().get()), {}, [&](Rect place) {
        float covered = 0;
        for (const Rect speaker : speakers) {
            const Vec2 size = overlap(place, overlap(speaker, {{}, room_size})).size;
            covered += size.x * size.y;
        }
        return covered;
    });
    if (!selection.lists_targets) {
        ui::Painter(sheet.backdrop).fill(plate, palette::ground);
    }
    const Rect inside = plate.grown(-choice_margin);
    const float height = inside.size.y / static_cast<float>(lines.size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
        sheet.widgets.push_back(
            {.style = Widget::Style::choice,
             .box = {inside.corner + Vec2{0, height * static_cast<float>(index)}, {inside.size.x, height}},
             .label = lines[index],
             .action = {WidgetAction::Kind::command, fmt::format("choose {}", index + 1)},
             .text_size = choice_text_size});
    }
}

} // namespace tickyard::adventure
