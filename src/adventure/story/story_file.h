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
    std::string word(const YamlNode* node) const;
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
    Conditions conditions(const YamlNode* node) const;
    std::vector<Verb> verbs(const YamlNode* node) const;
    Steps steps(const YamlNode* node) const;

    /// The picture that a node names. With no node, the one called `usual`, if that is in `images/`.
    Skin picture(const YamlNode* node, const YamlNode& owner, const std::string& usual) const;
    /// The same from `skin`, with `size`, `frames` and `duration` read over `base`.
    Skin skin(YamlReader& keys, const YamlNode& owner, const std::string& usual, const Skin& base = {}) const;
    /// Its path, or a stock sound's name. Empty if it is missing.
    std::string sound(const YamlNode* node) const;

    static std::string picture_path(std::string_view name);

private:
    /// Whether it is there.
    bool enlist(const std::string& path, const YamlNode& node) const;

    /// A room's pictures are all held at once.
    mutable std::set<std::string> pictures_;
    mutable std::uint64_t picture_memory_ = 0;
};

/// Adds it to the story, or to the room if it is an origin.
void read_element(const StoryFile& page, const YamlNode& node, Room& room);
void read_room(const StoryFile& page, const std::string& id);

/// Reports every name that leads nowhere, once all files have been read.
void check_links(Story& story, Diagnostics& diagnostics);

/// Follows every action through what it sets off. An endless loop is an error, and an unbalanced lock a doubt.
void check_flow(Story& story, Diagnostics& diagnostics);

} // namespace tickyard::adventure
