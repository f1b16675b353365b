#include "adventure/story/story_file.h"
#include "core/suggest.h"
#include "objects/model/yaml_colour.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

constexpr std::array<Vec3, 6> stock_colours{{{1, 0.68f, 0.45f},
                                             {0.6f, 0.9f, 0.55f},
                                             {1, 0.62f, 0.75f},
                                             {0.78f, 0.68f, 1},
                                             {1, 0.88f, 0.45f},
                                             {0.45f, 0.9f, 0.85f}}};

/// The keys of a character's file, or of one of its costumes, that say how it looks.
struct CostumeKeys {
    /// What its parts take their frames from, if they name no picture.
    Skin sheet;
    /// By name. Those of poses start with a dot, so that they can be called anything.
    std::map<std::string, const YamlNode*> parts;
};

class CostumeReader {
public:
    /// `prefix` starts the names of the pictures that are found without being asked for.
    CostumeReader(const StoryFile& page, std::string prefix) : page_(page), prefix_(std::move(prefix)) {}

    /// A costume with a sheet of its own is laid out like the one that it is read over.
    CostumeKeys take_keys(YamlReader& keys, const YamlNode& owner, const CostumeKeys& base) const {
        const YamlNode* name = keys.take("skin");
        CostumeKeys own = name != nullptr ? base : CostumeKeys{base.sheet};
        own.sheet = read_skin(name, keys, owner, "", base.sheet, "");
        if (name != nullptr && !own.sheet.picture.empty() && own.sheet.size && base.sheet.is_sheet &&
            !names_size(owner)) {
            own.sheet.size = base.sheet.size;
        }
        for (const char* part : {"idle", "walk", "talk", "head", "mouth", "portrait"}) {
            if (const YamlNode* node = keys.take(part)) {
                own.parts[part] = node;
            }
        }
        const YamlNode* poses = keys.take("poses");
        for (const YamlNode& pose : poses != nullptr ? page_.yaml.entries(*poses) : std::span<const YamlNode>()) {
            own.parts["." + pose.key] = &pose;
        }
        return own;
    }

    /// What it says nothing of stays as it is in `costume`.
    Costume read(const CostumeKeys& keys, Costume costume, bool has_own_sheet) const {
        const Skin& sheet = keys.sheet;
        const auto node_of = [&](const std::string& name) {
            return keys.parts.contains(name) ? keys.parts.at(name) : nullptr;
        };
        const auto read_over = [&](Part& part, const std::string& name, const YamlNode* node) {
            Part own = read_part(node, name == "idle" ? prefix_ : prefix_ + "_" + name, name, sheet);
            if (own.has() || node != nullptr) {
                part = std::move(own);
            }
        };
        if (has_own_sheet) {
            costume.idle = {{sheet}};
            costume.idle.skins[0].frames.resize(1);
            costume.idle.skins[0].ends.clear();
        }
        read_over(costume.idle, "idle", node_of("idle"));
        read_over(costume.walk, "walk", node_of("walk"));
        read_over(costume.talk, "talk", node_of("talk"));
        read_over(costume.head, "head", node_of("head"));
        read_over(costume.mouth, "mouth", node_of("mouth"));
        for (const auto& [name, node] : keys.parts) {
            if (name.starts_with('.')) {
                read_over(costume.poses[name.substr(1)], name.substr(1), node);
            }
        }
        if (Skin portrait = page_.skin(node_of("portrait"), prefix_ + "_portrait"); !portrait.picture.empty()) {
            costume.portrait = std::move(portrait);
        }
        return costume;
    }

private:
    static bool names_size(const YamlNode& owner) {
        return std::ranges::count(owner.items, "size", &YamlNode::key) > 0;
    }

    Skin read_skin(const YamlNode* name, YamlReader& keys, const YamlNode& owner, const std::string& usual,
                   const Skin& base, const std::string& tag) const {
        // A picture of its own is cut up as it says, and not as the sheet is.
        const bool leaves_sheet =
            !usual.empty() && base.is_sheet && !base.picture.empty() && (name != nullptr || page_.has_picture(usual));
        Skin skin = page_.skin(name, keys, owner, usual, leaves_sheet ? Skin{} : base, tag);
        const YamlNode* offset = keys.take("offset");
        skin.offset = offset != nullptr ? page_.point(offset) : (leaves_sheet ? std::nullopt : base.offset);
        skin.has_head = base.has_head && !leaves_sheet;
        keys.yes_or_no("has_head", skin.has_head);
        return skin;
    }

    /// The node is a map of keys, or the name of a picture or of a tag. With none, a picture or a tag of the usual name
    /// is looked for.
    Skin read_look(const YamlNode* node, YamlReader& keys, const std::string& usual, const std::string& tag,
                   const Skin& base) const {
        const bool has_keys = node != nullptr && node->kind == YamlNode::Kind::map;
        const bool is_tag = node != nullptr && !has_keys && page_.has_tag(base, node->text);
        if (node != nullptr && !has_keys && !is_tag && !base.ends.empty() && !page_.has_picture(node->text)) {
            page_.yaml.error(
                *node, fmt::format("'{}' has no tag '{}', and no picture has that name", base.picture, node->text),
                suggest(node->text, page_.story.assets.sheet(base.picture)->tags));
            return base;
        }
        const YamlNode* name = has_keys ? keys.take("skin") : (is_tag ? nullptr : node);
        // The character's own sheet may well have the name that its idle picture would.
        const bool is_sheet = base.picture.starts_with("images/" + usual + ".") && base.is_sheet;
        return read_skin(name, keys, node != nullptr ? *node : page_.yaml.root(),
                         is_sheet && name == nullptr ? "" : usual, base, is_tag ? node->text : tag);
    }

    Part read_part(const YamlNode* node, const std::string& usual, const std::string& tag, const Skin& sheet) const {
        const YamlNode nothing;
        const auto keys_of = [&](const YamlNode* of) {
            return YamlReader(page_.yaml, of != nullptr && of->kind == YamlNode::Kind::map ? *of : nothing);
        };
        const auto is_there = [&](const YamlNode* written, const std::string& file, const std::string& name,
                                  const Skin& base) {
            return written != nullptr || page_.has_tag(base, name) ||
                   (page_.has_picture(file) && !base.picture.starts_with("images/" + file + "."));
        };
        YamlReader keys = keys_of(node);
        const bool has_own = is_there(node, usual, tag, sheet);
        const Skin own = has_own ? read_look(node, keys, usual, tag, sheet) : sheet;
        Part part{{has_own ? own : Skin{}}};
        for (std::size_t way = 0; way < part.skins.size(); ++way) {
            const std::string_view name = names_of(Facing{})[way];
            const std::string file = fmt::format("{}_{}", usual, name);
            const std::string way_tag = fmt::format("{}_{}", tag, name);
            if (const YamlNode* written = keys.take(name); is_there(written, file, way_tag, own)) {
                Skin base = own;
                if (base.offset && static_cast<Facing>(way) == Facing::left) {
                    base.offset->x = -base.offset->x;
                }
                YamlReader way_keys = keys_of(written);
                part.skins[way] = read_look(written, way_keys, file, way_tag, base);
                way_keys.finish();
            }
        }
        keys.finish();
        return part;
    }

    const StoryFile& page_;
    std::string prefix_;
};

void read_voices(const StoryFile& page, const YamlNode* node, Character& character) {
    for (const YamlNode& line : node != nullptr ? page.yaml.entries(*node) : std::span<const YamlNode>()) {
        Voice& voice = character.voices[line.key] = {{{"", page.sound(&line)}}, page.spot(line)};
        for (const Language& language : page.story.locale.languages) {
            if (std::string file = line.text.empty() ? "" : page.find_sound(language.code + "/" + line.text, line);
                !file.empty()) {
                voice.files[language.code] = std::move(file);
            }
        }
    }
}

/// Gives the element its costumes as states.
Character read_character(StoryDraft& draft, Element& element) {
    const std::string path = "characters/" + element.id + ".yaml";
    const std::optional<std::string> text =
        element.id.find_first_of("./\\") == std::string::npos ? draft.files.read(path) : std::nullopt;
    if (!text && element.id != "player") {
        draft.diagnostics.warning(draft.story.place(element.spot),
                                  fmt::format("'{}' is missing, so a stock character stands in", path));
    }
    const StoryFile page(draft, path, text.value_or(""));
    YamlReader keys(page.yaml, page.yaml.root());
    Character character{.name = element.name,
                        .colour = element.id == draft.story.players.front()
                                      ? Vec3{0.55f, 0.8f, 1}
                                      : stock_colours[hash_bytes(element.id) % stock_colours.size()]};
    if (const YamlNode* name = keys.take("name")) {
        character.name = page.phrase(name);
    }
    keys.number("speed", character.speed, 10, 10000);
    const int errors_before = draft.diagnostics.errors();
    const CostumeReader reader(page, element.id);
    const CostumeKeys usual = reader.take_keys(keys, page.yaml.root(), {});
    character.colour = usual.sheet.colour.value_or(character.colour);
    character.costumes = {reader.read(usual, {}, usual.sheet.named)};

    const bool is_sound = draft.diagnostics.errors() == errors_before;
    const YamlNode* costumes = keys.take("costumes");
    for (const YamlNode& node : costumes != nullptr ? page.yaml.entries(*costumes) : std::span<const YamlNode>()) {
        element.states.resize(character.costumes.size(), {"default"});
        if (element.state_named(node.key)) {
            page.yaml.error(node, fmt::format("'{}' has two costumes called '{}'", element.id, node.key));
        }
        element.states.push_back({node.key});
        // It is read over the usual one, whose errors it would repeat.
        if (!is_sound) {
            continue;
        }
        YamlReader own_keys(page.yaml, node);
        const CostumeReader own_reader(page, element.id + "_" + node.key);
        const CostumeKeys own = own_reader.take_keys(own_keys, node, usual);
        own_keys.finish();
        character.costumes.push_back(
            own_reader.read(own, character.costumes.front(), own.sheet.picture != usual.sheet.picture));
    }
    read_voices(page, keys.take("voices"), character);
    keys.finish();
    return character;
}

} // namespace

void read_characters(StoryDraft& draft) {
    Story& story = draft.story;
    for (Element& element : story.elements) {
        if (element.type != Type::character) {
            continue;
        }
        if (!story.characters.contains(element.id)) {
            story.characters[element.id] = read_character(draft, element);
        }
        element.name = story.characters[element.id].name;
        element.states = story.element(element.id)->states;
    }
}

} // namespace tickyard::adventure
