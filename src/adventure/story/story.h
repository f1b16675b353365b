// An adventure's files, loaded.
#pragma once

#include "adventure/ground/ground.h"
#include "adventure/story/element.h"
#include "adventure/story/locale.h"
#include "adventure/story/step.h"
#include "adventure/story/verbs.h"
#include "core/function_ref.h"
#include "objects/loaded_scripts.h"

namespace tickyard::adventure {

inline constexpr float widest_room = 30000;

/// A polygon that is blocked only while its conditions hold.
struct Barrier {
    Ring polygon;
    Conditions conditions;
};

/// Those of a room's barriers that are up, as a bit for each.
using BarrierSet = std::uint32_t;

/// What a room's ground is made from. Most rooms of a large game are not entered in one run, so it is made on the
/// first visit.
struct GroundPlan {
    Ring walkable;
    std::vector<Ring> blocked;
    std::vector<Barrier> barriers;
    /// A PNG, if it has one, and the size that it is stretched to.
    std::string map;
    Vec2 map_size;
    SourceLine spot;

    mutable std::mutex mutex;
    mutable std::map<BarrierSet, Ground> made;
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
    /// The id of the music that starts on arrival, or empty.
    std::string music;
    std::vector<DialogLine> hints;
    std::vector<Element> origins;
    /// The rest of its content, as places among the story's elements.
    std::vector<std::size_t> members;
    std::vector<std::size_t> regions;

    /// Null if there is none.
    const Element* origin(std::string_view wanted) const;
    const Element* first_origin() const { return origins.empty() ? nullptr : &origins.front(); }
};

struct Costume {
    Part idle;
    Part walk;
    Part talk;
    Part head;
    Part mouth;
    std::map<std::string, Part, std::less<>> poses;
    Skin portrait;
};

/// The recordings of one line, by language. The game's own language has the empty code.
struct Voice {
    std::map<std::string, std::string, std::less<>> files;
    SourceLine spot;
};

struct Character {
    std::string name;
    Vec3 colour{1, 1, 1};
    /// Pixels a second, at the front of a room.
    float speed = 480;
    /// In the order of its element's states.
    std::vector<Costume> costumes{1};
    /// By the line as it is written.
    std::map<std::string, Voice, std::less<>> voices;

    bool has_pose(std::string_view pose) const;
};

struct CursorLook {
    Skin skin;
    /// Over something that can be clicked.
    Skin active;
    /// The point of the skin that points.
    Vec2 hotspot;
};

/// Text that a player reads, and so a translator too.
struct Phrase {
    std::string text;
    SourceLine spot;
    /// In place of the spot, for one that is in a script.
    std::optional<Place> in_script;
};

struct Story {
    std::string title;
    std::string game_id;
    /// The characters that can be played. The game begins with the first.
    std::vector<std::string> players{"player"};
    std::string first_room;
    std::string first_origin;
    /// It has no `game.yaml`.
    bool is_lone_room = false;
    bool has_title_screen = false;
    Skin title_picture;
    std::string title_music;
    /// Its path; empty for the built-in one.
    std::string font;
    CursorLook cursor;
    /// The last is that of a plain click.
    std::vector<Verb> verbs;

    std::vector<Room> rooms;
    /// A character has one for each room that lists it.
    std::vector<Element> elements;
    /// Places among those.
    std::vector<std::size_t> timers;
    std::map<std::string, Character, std::less<>> characters;
    std::map<std::string, std::size_t, std::less<>> room_places;
    std::map<std::string, std::size_t, std::less<>> element_places;

    AssetCache assets;
    /// Null if it has none.
    std::shared_ptr<const objects::LoadedScripts> scripts;
    Locale locale;
    std::vector<Phrase> phrases;
    std::vector<SourceText> sources;
    /// Mistakes that do not stop it being played. `check` reports them.
    Diagnostics doubts;

    // Each is null if there is none.
    const Room* room(std::string_view id) const;
    const Element* element(std::string_view id) const;
    const Element* element(std::string_view id, Type type) const;
    const Verb* verb(std::string_view id) const;

    bool is_playable(std::string_view id) const { return std::ranges::count(players, id) > 0; }
    /// Whether this id stands for whoever is being played.
    bool means_player(std::string_view id) const { return id == "player" && element(id) == nullptr; }

    Place place(SourceLine spot) const { return sources[static_cast<std::size_t>(spot.file)].place(spot.line); }
    Place place(const Phrase& phrase) const { return phrase.in_script.value_or(place(phrase.spot)); }

    /// Any thread may ask. Throws an Error if the room's ground map is damaged.
    const Ground& ground(const Room& room, BarrierSet barriers = 0) const;
};

/// From a `game.yaml`, or from one room. A path in `rooms/` beside a `game.yaml` is that game, begun in that room.
/// Null if it reported an error.
std::shared_ptr<const Story> load_story(Files& files, const std::string& path, Diagnostics& diagnostics);

/// Whether a file that has no `content` was meant to be a room all the same.
bool looks_like_a_room(const YamlNode& root, std::string_view path = {});

/// Every list of steps that the files have, other than those inside a step.
void for_each_effect(const Story& story, FunctionRef<void(const Steps&)> visit);

/// The step that is written as `instruction: [arguments]`, for use in that room. Throws an Error if it will not do.
Step make_step(const Story& story, const Room& room, const std::string& instruction,
               std::span<const std::string> arguments);

/// What is wrong with a step, if it names something that the story does not have.
std::optional<Error> fault_in(const Step& step, const Story& story);

/// Looks at all that loading leaves for later: every ground, picture and translation.
void inspect(const Story& story, Diagnostics& diagnostics);

} // namespace tickyard::adventure
