#include "adventure/story/locale.h"

#include "adventure/story/verbs.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace tickyard {
/// The build puts words.yaml into the program.
std::string_view built_in_words();
} // namespace tickyard

namespace tickyard::adventure {
namespace {

std::string family_of(std::string_view code) {
    return lower_case(code.substr(0, code.find_first_of("_-")));
}

constexpr std::size_t most_languages = 500;

/// With a capital it could also be a line to translate, which would come after the list.
bool lists_languages(const YamlNode& entry, const YamlNode& root) {
    return entry.key == "languages" || (&entry == root.items.data() && lower_case(entry.key) == "languages");
}

const std::string* listed_translation(const Locale& locale, std::string_view line, std::string_view code) {
    const auto entry = locale.entries.find(line);
    if (entry == locale.entries.end()) {
        return nullptr;
    }
    const auto found = entry->second.translations.find(code);
    return found != entry->second.translations.end() ? &found->second : nullptr;
}

} // namespace

const Language& Locale::language_like(std::string_view code) const {
    auto found = std::ranges::find(languages, code, &Language::code);
    if (found == languages.end()) {
        found =
            std::ranges::find(languages, family_of(code), [](const Language& each) { return family_of(each.code); });
    }
    return found != languages.end() ? *found : languages.front();
}

const std::string* Locale::translation(std::string_view line, std::string_view code) const {
    static const Locale stock = [] {
        Diagnostics none;
        return read_locale(YamlFile("words.yaml", built_in_words(), none), 0);
    }();
    const std::string* own = listed_translation(*this, line, code);
    return own != nullptr ? own : listed_translation(stock, line, family_of(code));
}

Locale read_locale(const YamlFile& yaml, int file) {
    Locale locale;
    const std::span<const YamlNode> entries = yaml.entries(yaml.root());
    const auto listed =
        std::ranges::find_if(entries, [&](const YamlNode& each) { return lists_languages(each, yaml.root()); });
    if (listed != entries.end() && !yaml.entries(*listed).empty()) {
        locale.languages.clear();
        for (const YamlNode& language : listed->items) {
            locale.languages.push_back({language.key, yaml.text(language).value_or("")});
        }
    }
    for (const YamlNode& line : entries) {
        if (listed != entries.end() && &line == &*listed) {
            continue;
        }
        Locale::Entry& entry = locale.entries[line.key];
        entry.spot = {file, line.line};
        for (const YamlNode& each : yaml.entries(line)) {
            if (locale.languages.size() > most_languages) {
                yaml.error(each, fmt::format("there are more than {} languages", most_languages));
                return locale;
            }
            const bool known = std::ranges::count(locale.languages, each.key, &Language::code) > 0;
            if (!known && listed == entries.end()) {
                locale.languages.push_back({each.key, each.key});
            } else if (!known) {
                yaml.error(each, fmt::format("'{}' is not among the languages", each.key),
                           "add it to 'languages', or put quotes round a translation that has a comma");
            }
            if (each.kind != YamlNode::Kind::nothing && !yaml.text(each).value_or("").empty()) {
                entry.translations[each.key] = each.text;
            }
        }
    }
    return locale;
}

std::string Translator::operator()(std::string_view line, std::string_view first, std::string_view second) const {
    const std::string* translation = locale_.translation(line, language_.code);
    std::string text;
    for (std::string_view rest = translation != nullptr ? *translation : line; !rest.empty();) {
        const bool gap = !first.empty() && (rest.starts_with("%1") || rest.starts_with("%2"));
        text += gap ? (rest[1] == '1' ? first : second) : rest.substr(0, 1);
        rest.remove_prefix(gap ? 2 : 1);
    }
    return text;
}

std::vector<std::string_view> words::all() {
    std::vector lines{show,    hint,   no_hint, menu,     go_on,      new_game, save,         load,
                      quit,    back,   yes,     autosave, empty,      damaged,  replace_save, replace_autosave,
                      the_end, no_way, skip,    options,  text_speed, music,    effects};
    for (const StockVerb& verb : stock_verbs) {
        lines.insert(lines.end(), {verb.name, verb.sentence, verb.with});
    }
    std::erase(lines, "");
    return lines;
}

} // namespace tickyard::adventure
