// A story's `locale.yaml`, and the words that the engine itself shows.
#pragma once

#include "adventure/story/step.h"
#include "core/yaml.h"
#include "formats/font.h"

#include <map>

namespace tickyard::adventure {

struct Language {
    std::string code;
    std::string name;
};

struct Locale {
    struct Entry {
        std::map<std::string, std::string, std::less<>> translations;
        SourceLine spot;
    };

    /// The first is the one that the story is written in.
    std::vector<Language> languages{{"en", "English"}};
    std::map<std::string, Entry, std::less<>> entries;
    /// For all that the player reads. Null for the built-in one.
    std::shared_ptr<const Font> font;

    /// `fr_CA` finds `fr`, and the other way round. What it does not have gives its own language.
    const Language& language_like(std::string_view code) const;

    /// Its own, or else the engine's for one of the interface's words. Null if there is none.
    const std::string* translation(std::string_view line, std::string_view code) const;
};

Locale read_locale(const YamlFile& yaml, int file);

/// Lines in one language.
class Translator {
public:
    Translator(const Locale& locale, std::string_view code) : locale_(locale), language_(locale.language_like(code)) {}

    const Language& language() const { return language_; }
    const std::shared_ptr<const Font>& font() const { return locale_.font; }

    /// With %1 and %2 filled in. What has no translation stays as it was written.
    std::string operator()(std::string_view line, std::string_view first = {}, std::string_view second = {}) const;

private:
    const Locale& locale_;
    const Language& language_;
};

/// The interface's own lines, which are translated like any other.
namespace words {

inline constexpr std::string_view show = "Show";
inline constexpr std::string_view hint = "Hint";
inline constexpr std::string_view no_hint = "I should look around.";
inline constexpr std::string_view menu = "Menu";
inline constexpr std::string_view go_on = "Continue";
inline constexpr std::string_view new_game = "New game";
inline constexpr std::string_view save = "Save";
inline constexpr std::string_view load = "Load";
inline constexpr std::string_view quit = "Quit";
inline constexpr std::string_view back = "Back";
inline constexpr std::string_view yes = "Yes";
inline constexpr std::string_view autosave = "Autosave";
inline constexpr std::string_view empty = "Empty";
inline constexpr std::string_view damaged = "Damaged";
inline constexpr std::string_view replace_save = "Replace this save?";
inline constexpr std::string_view replace_autosave = "Start again, and replace the autosave?";
inline constexpr std::string_view the_end = "The End";
inline constexpr std::string_view no_way = "I cannot get there.";
inline constexpr std::string_view skip = "Skip";
inline constexpr std::string_view options = "Options";
inline constexpr std::string_view text_speed = "Text speed";
inline constexpr std::string_view music = "Music";
inline constexpr std::string_view effects = "Sounds and voices";

std::vector<std::string_view> all();

} // namespace words
} // namespace tickyard::adventure
