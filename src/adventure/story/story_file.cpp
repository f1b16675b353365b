#include "adventure/story/story_file.h"

#include "core/text.h"
#include "core/transformed.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using Kind = YamlNode::Kind;

std::uint64_t memory_of(const YamlNode& node) {
    std::uint64_t bytes = sizeof node + node.text.size();
    for (const YamlNode& item : node.items) {
        bytes += memory_of(item);
    }
    return bytes;
}

} // namespace

StoryFile::StoryFile(StoryDraft& of, const std::string& path, std::string_view text)
    : draft(of), story(of.story), yaml(of.files.display_name(path), text, of.diagnostics),
      file(static_cast<int>(story.sources.size())) {
    // Aliases make it more than its bytes, and a story can have any number of files.
    draft.files.spend(memory_of(yaml.root()));
    story.sources.push_back(yaml.source());
}

std::string StoryFile::word_in(const YamlFile& yaml, const YamlNode* node) {
    if (node == nullptr) {
        return {};
    }
    if (node->kind == Kind::map && node->items.size() == 1) {
        yaml.error(*node, "text was expected here, but its colon makes it a map", "put quotes round it");
        return {};
    }
    return node->text.empty() ? yaml.text(*node).value_or("") : node->text;
}

std::vector<std::string> StoryFile::words(const YamlNode* node) const {
    return transformed(one_or_list(node), [this](const YamlNode& item) { return word(&item); });
}

std::string StoryFile::id(const YamlNode* node) const {
    std::string name = word(node);
    if (node != nullptr && node->kind == Kind::scalar &&
        (name.empty() || name.find_first_of(". ,#\"\t\n") != std::string::npos)) {
        yaml.error(*node, fmt::format("'{}' cannot be an id", name), "use no spaces, dots, commas or quotes");
    }
    return name;
}

std::string StoryFile::keyword_or_name(std::string name) {
    const std::string lower = lower_case(name);
    return lower == carried_state || lower == absent_state || lower == end_label ? lower : name;
}

std::string StoryFile::phrase(const YamlNode* node) const {
    std::string text = word(node);
    if (!text.empty()) {
        story.phrases.push_back({text, spot(*node)});
    }
    return text;
}

void StoryFile::doubt_commas(const YamlNode* list) const {
    const std::span<const YamlNode> items = one_or_list(list);
    const auto cut = std::ranges::adjacent_find(items, [](const YamlNode& first, const YamlNode& second) {
        return first.line == second.line && !first.text.empty() &&
               first.text.find_last_of(".!?") != first.text.size() - 1 && !second.text.empty() &&
               second.text.front() >= 'a' && second.text.front() <= 'z';
    });
    if (cut != items.end()) {
        draft.diagnostics.warning(yaml.place(*cut), fmt::format("the comma after '{}' starts another line", cut->text),
                                  "if they are one, put quotes round it");
    }
}

Vec2 StoryFile::point(const YamlNode* node) const {
    const std::vector<float> parts =
        node != nullptr ? yaml.numbers(*node, "x, y", -largest_number, largest_number) : std::vector<float>();
    return parts.empty() ? Vec2{} : Vec2{parts[0], parts[1]};
}

Conditions StoryFile::conditions(const YamlNode* node) const {
    Conditions all;
    for (const YamlNode& entry : node != nullptr ? yaml.entries(*node) : std::span<const YamlNode>()) {
        all.push_back({entry.key, words(&entry), spot(entry)});
        std::ranges::transform(all.back().tests, all.back().tests.begin(), keyword_or_name);
    }
    return all;
}

std::vector<std::string> StoryFile::verbs(const YamlNode* node) const {
    const std::vector<std::string_view> known =
        transformed(story.verbs, [](const Verb& verb) { return std::string_view(verb.id); });
    std::vector<std::string> all;
    for (YamlNode item : one_or_list(node)) {
        item.key = "a verb";
        if (std::ranges::count(known, item.text) == 0 &&
            std::ranges::count(stock_verbs, item.text, &StockVerb::id) > 0) {
            yaml.error(item, fmt::format("this game does not have the verb '{}'", item.text),
                       "add it to 'verbs' in game.yaml");
        } else if (const std::optional<std::size_t> verb = yaml.choice(item, known)) {
            all.emplace_back(known[*verb]);
        }
    }
    return all;
}

Ring StoryFile::polygon(const YamlNode& node) const {
    Ring ring;
    for (YamlNode corner : yaml.items(&node)) {
        corner.key = "a corner";
        const std::vector<float> parts = yaml.numbers(corner, "x, y", -widest_room, widest_room);
        if (parts.empty()) {
            return {};
        }
        ring.push_back({parts[0], parts[1]});
    }
    if (ring.size() < 3 && node.kind != Kind::scalar && node.kind != Kind::map) {
        yaml.error(node, "a polygon needs three corners or more", "write [[x, y], [x, y], [x, y]]");
    }
    return ring;
}

void StoryFile::add_scripts(const YamlNode* node) const {
    for (const YamlNode& name : one_or_list(node)) {
        // Several rooms may share one.
        if (const std::string path = word(&name);
            !path.empty() && std::ranges::count(draft.scripts, path, &objects::ScriptName::path) == 0) {
            draft.scripts.push_back({path, yaml.place(name)});
        }
    }
}

} // namespace tickyard::adventure
