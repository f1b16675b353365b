#include "adventure/story/story.h"
#include "ui/missing_letters.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::adventure {
namespace {

/// Pixels. A ground map's outline is only about this exact.
constexpr float slack = 4;

/// Pixels. A view that is no further than this from the ground is taken to mean the nearest point of it.
constexpr float a_little = 300;

void inspect_ground(const Story& story, const Room& room, Diagnostics& diagnostics) {
    const Ground& ground = story.ground(room);
    if (ground.empty()) {
        throw Error(story.place(room.plan->spot), "this room has no ground to walk on",
                    room.plan->map.empty() ? "" : "paint it grey, and the rest in a colour or transparent");
    }
    const auto text_of = [](Vec2 point) { return fmt::format("[{:.0f}, {:.0f}]", point.x, point.y); };
    // One beyond the room's edge is a way to walk in.
    for (const Element& origin : room.origins) {
        if (Rect{{}, {room.width, room_size.y}}.grown(-1).holds(origin.at) &&
            length(ground.nearest(origin.at) - origin.at) > slack) {
            diagnostics.warning(story.place(origin.spot), fmt::format("the origin '{}' is off the ground", origin.id),
                                "the nearest place to stand is " + text_of(ground.nearest(origin.at)));
        }
    }
    for (const std::size_t member : room.members) {
        const Element& element = story.elements[member];
        if (!element.view || !element.can_be_in_a_room()) {
            continue;
        }
        const Vec2 view = ground.nearest(*element.view);
        const float off = length(view - *element.view);
        const auto reaches = [&](const Element& origin) {
            const std::vector<Vec2> route = ground.route(origin.at, view);
            return !route.empty() && length(route.back() - view) <= slack;
        };
        if (off > a_little) {
            diagnostics.error(story.place(element.view_spot),
                              fmt::format("the view of '{}' is off the ground", element.id),
                              "the nearest place to stand is " + text_of(view));
        } else if (off > slack) {
            diagnostics.warning(
                story.place(element.view_spot),
                fmt::format("the view of '{}' is {:.0f} pixels off the ground, so the player stands at {}", element.id,
                            off, text_of(view)));
        } else if (!room.origins.empty() && std::ranges::none_of(room.origins, reaches)) {
            diagnostics.warning(story.place(element.view_spot),
                                fmt::format("no origin has a way to the view of '{}'", element.id));
        }
    }
}

void inspect_locale(const Story& story, Diagnostics& diagnostics) {
    const std::vector<std::string_view> own = words::all();
    std::set<std::string_view> used(own.begin(), own.end());
    for (const Phrase& phrase : story.phrases) {
        used.insert(phrase.text);
    }
    for (const auto& [line, entry] : story.locale.entries) {
        if (!used.contains(line)) {
            diagnostics.warning(story.place(entry.spot), "the game has no such line",
                                "if it was reworded, reword it here too");
        }
    }
    for (const auto& [id, character] : story.characters) {
        for (const auto& [line, voice] : character.voices) {
            if (!used.contains(line)) {
                diagnostics.warning(story.place(voice.spot), "the game has no such line, so this voice is never heard",
                                    "if it was reworded, reword it here too");
            }
        }
    }
}

/// Each missing letter would otherwise be in a hundred warnings, so a line is passed over if its first is not new.
void inspect_letters(const Story& story, Diagnostics& diagnostics) {
    std::set<char32_t> told;
    constexpr std::size_t most_warnings = 10;
    const auto look_at = [&](std::string_view text, const auto& spot) {
        const std::u32string missing = missing_letters(text, std::array{story.locale.font.get()});
        if (!missing.empty() && told.size() < most_warnings && told.insert(missing.front()).second) {
            diagnostics.warning(story.place(spot),
                                describe_missing_letters(story.locale.font ? story.font : "", missing),
                                missing_letters_hint);
        }
    };
    for (const Phrase& phrase : story.phrases) {
        look_at(phrase.text, phrase);
    }
    for (const auto& [line, entry] : story.locale.entries) {
        for (const auto& [language, translation] : entry.translations) {
            look_at(translation, entry.spot);
        }
    }
}

} // namespace

void inspect(const Story& story, Diagnostics& diagnostics) {
    diagnostics.add(story.doubts);
    for (const Room& room : story.rooms) {
        try {
            inspect_ground(story, room, diagnostics);
        } catch (const Error& error) {
            diagnostics.error(error, story.place(room.spot));
        }
    }
    story.assets.check_streamed(diagnostics);
    inspect_locale(story, diagnostics);
    inspect_letters(story, diagnostics);
}

} // namespace tickyard::adventure
