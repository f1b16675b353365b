#include "adventure/story/story_file.h"

#include "assets/recording.h"
#include "assets/stock_sounds.h"
#include "core/text.h"
#include "core/transformed.h"
#include "objects/model/yaml_colour.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

/// Only a JPEG has to be read for it.
Vec2 size_of_picture(const LazyFile& file) {
    return picture_size(is_jpeg(file.head) ? file.read() : file.head);
}

using Kind = YamlNode::Kind;

std::uint64_t memory_of(const YamlNode& node) {
    std::uint64_t bytes = sizeof node + node.text.size();
    for (const YamlNode& item : node.items) {
        bytes += memory_of(item);
    }
    return bytes;
}

std::string path_in(std::string_view folder, std::string_view name) {
    const std::string path = typed_path(name).generic_string();
    return path.starts_with(folder) ? path : std::string(folder) + path;
}

} // namespace

StoryFile::StoryFile(StoryDraft& of, const std::string& path, std::string_view text)
    : draft(of), story(of.story), yaml(of.files.display_name(path), text, of.diagnostics),
      file(static_cast<int>(story.sources.size())) {
    // Aliases make it more than its bytes, and a story can have any number of files.
    draft.files.spend(memory_of(yaml.root()));
    story.sources.push_back(yaml.source());
}

std::string StoryFile::word(const YamlNode* node) const {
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

std::vector<Verb> StoryFile::verbs(const YamlNode* node) const {
    std::vector<Verb> all;
    for (YamlNode item : one_or_list(node)) {
        item.key = "a verb";
        if (const std::optional<std::size_t> verb = yaml.choice(item, names_of(Verb{}))) {
            all.push_back(static_cast<Verb>(*verb));
        }
    }
    return all;
}

std::string StoryFile::picture_path(std::string_view name) {
    return path_in("images/", name) + (has_picture_ending(name) ? "" : ".png");
}

bool StoryFile::enlist(const std::string& path, const YamlNode& node) const {
    if (story.assets.streamed_file(path) != nullptr || draft.missing.contains(path)) {
        return !draft.missing.contains(path);
    }
    try {
        if (std::optional<LazyFile> found = draft.files.read_lazily(path)) {
            if (path.starts_with("images/")) {
                size_of_picture(*found);
            }
            story.assets.stream(path, std::move(*found), yaml.source().place(node.line));
            return true;
        }
    } catch (const Error& error) {
        yaml.error(node, fmt::format("cannot use '{}': {}", path, error.what()), error.hint());
    }
    draft.missing.insert(path);
    return false;
}

Skin StoryFile::picture(const YamlNode* node, const YamlNode& owner, const std::string& usual) const {
    Skin skin{.named = node != nullptr};
    const auto ending = std::ranges::find_if(
        picture_endings, [&](std::string_view each) { return draft.images.contains(usual + std::string(each)); });
    const std::string name =
        node == nullptr && ending != picture_endings.end() ? usual + std::string(*ending) : word(node);
    if (name.empty()) {
        return skin;
    }
    const std::string path = picture_path(name);
    const bool reported = draft.missing.contains(path);
    const int errors = draft.diagnostics.errors();
    if (enlist(path, node != nullptr ? *node : owner)) {
        skin.picture = path;
        skin.size = size_of_picture(*story.assets.streamed_file(path));
        const bool fitted = picture_memory_ <= Files::most_memory;
        picture_memory_ += pictures_.insert(path).second ? picture_memory(*skin.size) : 0;
        if (fitted && picture_memory_ > Files::most_memory) {
            yaml.error(
                node != nullptr ? *node : owner,
                fmt::format("this file's pictures would take more than {} MB of memory", Files::most_memory >> 20),
                "use fewer or smaller ones");
        }
    } else if (!reported && errors == draft.diagnostics.errors()) {
        draft.diagnostics.warning(yaml.place(node != nullptr ? *node : owner),
                                  fmt::format("'{}' is missing, so a placeholder stands in for it", path));
    }
    return skin;
}

Skin StoryFile::skin(YamlReader& keys, const YamlNode& owner, const std::string& usual, const Skin& base) const {
    Skin skin = picture(keys.take("skin"), owner, usual);
    skin.frames = base.frames;
    keys.whole("frames", skin.frames, 1, 1000);
    keys.whole("length", skin.frames, 1, 1000);
    constexpr float frames_a_second = 12;
    skin.duration = skin.frames == base.frames ? base.duration : static_cast<float>(skin.frames) / frames_a_second;
    keys.number("duration", skin.duration, 0.01f, 3600);
    if (skin.size) {
        skin.size->x /= static_cast<float>(skin.frames);
    }
    const YamlNode* size = keys.take("size");
    const std::vector<float> sides =
        size != nullptr ? yaml.numbers(*size, "width, height", 1, largest_number) : std::vector<float>();
    skin.size = !sides.empty() ? Vec2{sides[0], sides[1]} : (skin.size ? skin.size : base.size);
    const YamlNode* colour = keys.take("colour");
    skin.colour = colour != nullptr ? objects::read_colour(yaml, colour) : base.colour;
    return skin;
}

std::string StoryFile::sound(const YamlNode* node) const {
    std::string name = word(node);
    if (name.empty()) {
        return {};
    }
    const std::string path = path_in("sounds/", name);
    const bool has_ending = has_sound_ending(name);
    for (const std::string_view ending : std::span(sound_endings).first(has_ending ? 1 : sound_endings.size())) {
        std::string each = has_ending ? path : path + std::string(ending);
        if (enlist(each, *node)) {
            return each;
        }
    }
    const std::vector<std::string_view> stock = stock_sound_names();
    if (std::ranges::count(stock, name) > 0) {
        return name;
    }
    draft.diagnostics.warning(
        yaml.place(*node), fmt::format("'{}{}' is missing", path, has_ending ? "" : ".ogg"),
        "it can be Ogg, WAV, FLAC or MP3. Until it is there, a sound is a blip and music is silent");
    return {};
}

} // namespace tickyard::adventure
