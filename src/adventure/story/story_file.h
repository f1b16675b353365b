// What the readers of a story's files share.
#pragma once

#include "adventure/story/story.h"

#include <set>

namespace tickyard::adventure {

/// A story that is being read.
struct StoryDraft {
    Story& story;
    Files& files;
    Diagnostics& diagnostics;
    /// The names in `images/`, where pictures are looked for that nothing asks for.
    std::set<std::string> images;
    /// Pictures and sounds that were looked for in vain.
    std::set<std::string> missing;
    /// The rooms that steps name.
    std::set<std::string> rooms_loaded;
    std::vector<objects::ScriptName> scripts;
    /// Sounds that a key of a room or a keypad names. They become elements once the room has been read.
    std::vector<Element> sounds;
};

/// One of its files. Each function reports a value that will not do, and takes a null node as one that was left out.
class StoryFile {
public:
    StoryFile(StoryDraft& of, const std::string& path, std::string_view text);

    StoryDraft& draft;
    Story& story;
    const YamlFile yaml;
    const int file;

    SourceLine spot(const YamlNode& node) const { return {file, node.line}; }

    /// As written, even if that is `null`.
    std::string word(const YamlNode* node) const { return word_in(yaml, node); }
    static std::string word_in(const YamlFile& yaml, const YamlNode* node);
    /// One, or a list.
    std::vector<std::string> words(const YamlNode* node) const;
    /// A word that commands and probes can name.
    std::string id(const YamlNode* node) const;
    /// The name of a state or the label of a line. Those that the engine gives a meaning may be in any case.
    static std::string keyword_or_name(std::string name);
    /// Text for the player.
    std::string phrase(const YamlNode* node) const;

    /// Warns if a list of lines looks like one line with a comma.
    void doubt_commas(const YamlNode* list) const;

    Vec2 point(const YamlNode* node) const;
    Ring polygon(const YamlNode& node) const;
    Conditions conditions(const YamlNode* node) const;
    std::vector<std::string> verbs(const YamlNode* node) const;
    Steps steps(const YamlNode* node) const;

    /// The picture that a node names. With no node, the one called `usual`, if that is in `images/`.
    Skin picture(const YamlNode* node, const YamlNode& owner, const std::string& usual) const;
    /// The same from `name`, with the keys that choose its frames read over `base`. With no picture of its own it
    /// takes its frames from a `base` that is a sheet, and by default from the tag called `tag`.
    Skin skin(const YamlNode* name, YamlReader& keys, const YamlNode& owner, const std::string& usual,
              const Skin& base = {}, std::string_view tag = {}) const;
    /// From a picture's name, from a map of a skin's keys, or else from nothing.
    Skin skin(const YamlNode* node, const std::string& usual) const;
    bool has_tag(const Skin& sheet, std::string_view tag) const;
    bool has_picture(const std::string& name) const;

    /// Its path, or a stock sound's name. Empty if it is missing.
    std::string sound(const YamlNode* node) const;
    /// The path of a file in `sounds/`. Empty, with no warning, if there is none.
    std::string find_sound(const std::string& name, const YamlNode& named_at) const;
    /// Makes an element of a sound that a key names, and returns `id`. Empty if there is no node.
    std::string sound_element(const YamlNode* node, Type type, const std::string& id) const;

    void add_scripts(const YamlNode* node) const;

    static std::string picture_path(std::string_view name);

private:
    /// Whether it is there.
    bool enlist(const std::string& path, const YamlNode& node) const;
    /// Its file in `images/`, by any ending that a picture can have. Empty if there is none.
    std::string file_of_picture(const std::string& name) const;

    /// A room's pictures are all held at once.
    mutable std::set<std::string> pictures_;
    mutable std::uint64_t picture_memory_ = 0;
};

/// Each adds it to the story, or to the room if it is an origin.
void add_element(const StoryFile& page, Element element, Room& room);
void read_element(const StoryFile& page, const YamlNode& node, Room& room);
void read_room(const StoryFile& page, const std::string& id);

/// From the keys `verbs` and `actions`, either of which may be null.
void read_verbs(const StoryFile& page, const YamlNode* verbs, const YamlNode* replies);

/// Reads the file of each character that the story's elements have.
void read_characters(StoryDraft& draft);

/// Works out what the step's names stand for in a room, which may be null. Throws an Error for one that leads nowhere.
void link_step(Step& step, const Story& story, const Room* room);

/// Reports every name that leads nowhere, once all files have been read.
void check_links(Story& story, Diagnostics& diagnostics);

/// Follows every action through what it sets off. An endless loop is an error, and an unbalanced lock a doubt.
void check_flow(Story& story, Diagnostics& diagnostics);

} // namespace tickyard::adventure
