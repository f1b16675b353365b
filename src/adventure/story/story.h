// An adventure's files, loaded.
#pragma once

#include "adventure/ground/ground.h"
#include "adventure/story/element.h"
#include "adventure/story/locale.h"
#include "adventure/story/step.h"
#include "assets/asset_cache.h"

namespace tickyard::adventure {

/// What is seen of a room at once. A room may be wider.
inline constexpr Vec2 room_size{1920, 1000};

/// What a room's ground is made from. Most rooms of a large game are not entered in one run, so it is made on the
/// first visit.
struct GroundPlan {
    Ring walkable;
    std::vector<Ring> blocked;
    /// A PNG, if it has one, and the size that it is stretched to.
    std::string map;
    Vec2 map_size;
    SourceLine spot;

    mutable std::mutex mutex;
    mutable std::optional<Ground> made;
};

struct Room {
    std::string id;
    std::string name;
    SourceLine spot;
    /// Its size is the whole picture's, in the room.
    Skin background;
    float width = room_size.x;
    std::shared_ptr<GroundPlan> plan = std::make_shared<GroundPlan>();
    /// A character's z and size, at the back and at the front of the ground.
    std::optional<Vec2> depths;
    Vec2 scales{0.7f, 1};
    std::vector<DialogLine> hints;
    std::vector<Element> origins;
    /// The rest of its content, as places among the story's elements.
    std::vector<std::size_t> members;

    /// Null if there is none.
    const Element* origin(std::string_view wanted) const;
};

struct Character {
    std::string name;
    Vec3 colour{1, 1, 1};
    /// Pixels a second, at the front of a room.
    float speed = 480;
    Skin idle;
    Skin walk;
    Skin head;
    Skin mouth;
    std::map<std::string, Skin, std::less<>> poses;
};

/// Text that a player reads, and so a translator too.
struct Phrase {
    std::string text;
    SourceLine spot;
};

struct Story {
    std::string title;
    std::string game_id;
    std::string player = "player";
    std::string first_room;
    std::string first_origin;
    /// It has no `game.yaml`.
    bool is_lone_room = false;
    bool has_title_screen = false;
    Skin title_picture;
    std::string title_music;
    /// Its path; empty for the built-in one.
    std::string font;
    /// For each verb, what may happen when no action matches. None is empty.
    std::array<std::vector<Steps>, names_of(Verb{}).size()> defaults;

    std::vector<Room> rooms;
    /// A character has one for each room that lists it.
    std::vector<Element> elements;
    std::map<std::string, Character, std::less<>> characters;
    std::map<std::string, std::size_t, std::less<>> room_places;
    std::map<std::string, std::size_t, std::less<>> element_places;

    AssetCache assets;
    Locale locale;
    std::vector<Phrase> phrases;
    std::vector<SourceText> sources;
    /// Mistakes that do not stop it being played. `check` reports them.
    Diagnostics doubts;

    // Each is null if there is none.
    const Room* room(std::string_view id) const;
    const Element* element(std::string_view id) const;
    const Element* element(std::string_view id, Type type) const;

    Place place(SourceLine spot) const { return sources[static_cast<std::size_t>(spot.file)].place(spot.line); }

    /// Any thread may ask. Throws an Error if the room's ground map is damaged.
    const Ground& ground(const Room& room) const;
};

/// From a `game.yaml`, or from one room. A path in `rooms/` beside a `game.yaml` is that game, begun in that room.
/// Null if it reported an error.
std::shared_ptr<const Story> load_story(Files& files, const std::string& path, Diagnostics& diagnostics);

/// What is wrong with a step, if it names something that the story does not have.
std::optional<Error> fault_in(const Step& step, const Story& story);

/// Looks at all that loading leaves for later: every ground, picture and translation.
void inspect(const Story& story, Diagnostics& diagnostics);

} // namespace tickyard::adventure
