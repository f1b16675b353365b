#include "adventure/adventure.h"
#include "app/commands.h"
#include "app/report.h"
#include "core/json.h"
#include "core/text.h"
#include "core/transformed.h"

#include <fmt/core.h>

#include <set>

namespace tickyard {

int list_untranslated(const std::string& game, const std::string& language, const Loader& loader) {
    Diagnostics diagnostics;
    const LoadedGame loaded = loader.load(loader.find(game, {}), diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    const adventure::Story* story = adventure::story_of(*loaded.content);
    if (story == nullptr) {
        throw Error(fmt::format("{} is not an adventure, and only those have translations", game));
    }
    const std::vector<std::string> codes =
        language.empty() ? transformed(std::span(story->locale.languages).subspan(1), &adventure::Language::code)
                         : std::vector{language};
    if (codes.empty() || language == story->locale.languages.front().code) {
        throw Error("there is no other language to translate into",
                    "name one with --language, or in locale.yaml: 'languages: {en: English, fr: Français}'");
    }

    std::vector<adventure::Phrase> phrases = story->phrases;
    for (const std::string_view word : adventure::words::all()) {
        phrases.push_back({std::string(word)});
    }
    std::set<std::string_view> seen;
    int count = 0;
    for (const adventure::Phrase& phrase : phrases) {
        std::string stubs;
        for (const std::string& code : codes) {
            stubs += story->locale.translation(phrase.text, code) == nullptr ? fmt::format("  {}: \"\"\n", code) : "";
        }
        if (stubs.empty() || !seen.insert(phrase.text).second) {
            continue;
        }
        ++count;
        const Place place = story->place(phrase);
        const auto entry = story->locale.entries.find(phrase.text);
        fmt::print("# {}\n", place.line > 0 ? fmt::format("{}:{}", place.file, place.line) : "built in");
        // A second entry would be an error, so one that is there is only pointed to.
        if (entry != story->locale.entries.end()) {
            fmt::print("# to finish at locale.yaml:{}: {}\n", entry->second.spot.line, to_json(phrase.text));
        } else {
            // YAML has a limit on the length of a key that has no question mark before it.
            fmt::print(fmt::runtime(phrase.text.size() < 500 ? "{}:\n{}" : "? {}\n:\n{}"), to_json(phrase.text), stubs);
        }
    }
    fmt::print(stderr, "{} to translate\n", counted(count, "line"));
    return count > 0 ? 1 : 0;
}

} // namespace tickyard
