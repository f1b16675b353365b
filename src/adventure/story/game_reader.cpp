#include "adventure/story/story_file.h"
#include "core/text.h"
#include "objects/model/yaml_colour.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using Kind = YamlNode::Kind;

/// In the order of `Verb`.
constexpr std::array<std::string_view, 8> stock_replies{
    "It does not open.",         "It does not close.", "I had better keep it.", "I cannot take that.",
    "I see nothing remarkable.", "There is no reply.", "That will not work.",   "It will not move."};

constexpr std::array<Vec3, 6> stock_colours{{{1, 0.68f, 0.45f},
                                             {0.6f, 0.9f, 0.55f},
                                             {1, 0.62f, 0.75f},
                                             {0.78f, 0.68f, 1},
                                             {1, 0.88f, 0.45f},
                                             {0.45f, 0.9f, 0.85f}}};

bool has_key(const YamlNode& map, std::string_view key) {
    return std::ranges::any_of(map.items, [&](const YamlNode& each) { return lower_case(each.key) == key; });
}

std::string stem_of(const std::string& path) {
    return typed_path(path).stem().string();
}

class GameReader {
public:
    GameReader(Story& story, Files& files, Diagnostics& diagnostics)
        : draft_{story, files, diagnostics}, story_(story), errors_before_(diagnostics.errors()) {
        const std::vector<std::string> images = files.list("images");
        draft_.images.insert(images.begin(), images.end());
    }

    bool read(const std::string& path) {
        const bool in_game = path.starts_with("rooms/") && draft_.files.read("game.yaml");
        const std::string main = in_game ? "game.yaml" : path;
        const StoryFile page(draft_, main, draft_.files.need(main));
        if (failed()) {
            return false;
        }
        start_spot_ = player_spot_ = page.spot(page.yaml.root());
        if (has_key(page.yaml.root(), "content")) {
            read_lone_room(page, path);
        } else {
            read_game(page);
        }
        read_characters();
        if (const std::optional<std::string> lines = draft_.files.read("locale.yaml")) {
            const StoryFile locale(draft_, "locale.yaml", *lines);
            story_.locale = read_locale(locale.yaml, locale.file);
        }
        story_.locale.font = story_.assets.font(story_.font);
        // Whatever a file that would not parse holds would be reported as missing.
        if (unparsed_) {
            return false;
        }
        add_stock_replies();
        check_start();
        check_links(story_, draft_.diagnostics);
        if (!failed()) {
            check_flow(story_, draft_.diagnostics);
        }
        if (in_game) {
            story_.first_room = stem_of(path);
            story_.first_origin.clear();
            story_.has_title_screen = false;
            check_start();
        }
        return !failed();
    }

private:
    bool failed() const { return draft_.diagnostics.errors() > errors_before_; }

    bool read_room_file(const std::string& path) {
        const std::optional<std::string> text = draft_.files.read(path);
        if (text) {
            const int errors = draft_.diagnostics.errors();
            const StoryFile page(draft_, path, *text);
            unparsed_ = unparsed_ || draft_.diagnostics.errors() > errors;
            read_room(page, stem_of(path));
        }
        return text.has_value();
    }

    /// The rooms that it loads lie beside it.
    void read_lone_room(const StoryFile& page, const std::string& path) {
        read_room(page, story_.first_room = stem_of(path));
        story_.title = story_.rooms.front().name;
        story_.is_lone_room = true;
        const std::string folder = path.substr(0, path.rfind('/') + 1);
        std::set<std::string> tried{story_.first_room};
        for (std::size_t known = 0; known < story_.rooms.size();) {
            known = story_.rooms.size();
            const std::set<std::string> wanted = draft_.rooms_loaded;
            for (const std::string& id : wanted) {
                if (id.find_first_of("./\\") == std::string::npos && tried.insert(id).second) {
                    read_room_file(folder + id + ".yaml");
                }
            }
        }
    }

    void read_game(const StoryFile& page) {
        YamlReader keys(page.yaml, page.yaml.root());
        keys.take("kind");
        story_.title = page.phrase(keys.take("name"));
        keys.text("id", story_.game_id);
        if (const YamlNode* player = keys.take("player")) {
            story_.player = page.id(player);
            player_spot_ = page.spot(*player);
        }
        if (const YamlNode* start = keys.need("load_room")) {
            std::vector<std::string> parts = page.words(start);
            if (parts.empty() || parts.size() > 2) {
                page.yaml.error(*start, "load_room must be [room, origin]");
            }
            parts.resize(2);
            story_.first_room = parts[0];
            story_.first_origin = parts[1];
            start_spot_ = page.spot(*start);
        }
        read_font_name(page, keys.take("font"));
        read_title(page, keys.take("title"));
        read_defaults(page, keys.take("actions"));
        keys.finish();
        for (const std::string& name : draft_.files.list("rooms")) {
            if (lower_case(name).ends_with(".yaml") || lower_case(name).ends_with(".yml")) {
                read_room_file("rooms/" + name);
            }
        }
        story_.title = story_.title.empty() ? story_.first_room : story_.title;
    }

    void read_font_name(const StoryFile& page, const YamlNode* node) {
        if (node == nullptr) {
            return;
        }
        story_.font = page.word(node);
        if (std::ranges::count(font_endings, lower_case(typed_path(story_.font).extension().string())) == 0) {
            page.yaml.error(*node, fmt::format("the font cannot be '{}'", story_.font),
                            "give a .ttf, .otf or .fnt file");
            return;
        }
        story_.assets.load(draft_.files, story_.font, story_.place(page.spot(*node)), draft_.diagnostics);
    }

    void read_title(const StoryFile& page, const YamlNode* node) {
        const bool is_switch = node != nullptr && node->kind == Kind::scalar;
        story_.has_title_screen = !is_switch || page.yaml.yes_or_no(*node).value_or(true);
        const YamlNode nothing;
        YamlReader keys(page.yaml, node != nullptr && !is_switch ? *node : nothing);
        story_.title_picture = page.picture(keys.take("skin"), page.yaml.root(), "title");
        story_.title_music = page.sound(keys.take("sound"));
        keys.finish();
    }

    /// A list like an object's actions, or a map from each verb to its steps or to a list of alternatives.
    void read_defaults(const StoryFile& page, const YamlNode* node) {
        const bool by_verb = node != nullptr && node->kind == Kind::map;
        for (const YamlNode& row : by_verb ? page.yaml.entries(*node) : page.yaml.items(node)) {
            std::vector<Steps> replies;
            std::vector<Verb> verbs;
            if (by_verb) {
                const YamlNode verb{.kind = Kind::scalar, .line = row.line, .text = row.key};
                verbs = page.verbs(&verb);
                replies = read_replies(page, row);
            } else {
                YamlReader keys(page.yaml, row);
                verbs = page.verbs(keys.need("id"));
                replies = {page.steps(keys.need("effect"))};
                keys.finish();
            }
            for (const Verb verb : verbs) {
                std::ranges::copy(replies, std::back_inserter(story_.defaults[static_cast<std::size_t>(verb)]));
            }
        }
    }

    static std::vector<Steps> read_replies(const StoryFile& page, const YamlNode& node) {
        const auto is_step = [](const YamlNode& item) { return item.kind == Kind::map && !has_key(item, "effect"); };
        if (node.kind == Kind::list && std::ranges::all_of(node.items, is_step)) {
            return {page.steps(&node)};
        }
        page.doubt_commas(&node);
        std::vector<Steps> replies;
        for (const YamlNode& item : node.kind == Kind::list ? std::span(node.items) : std::span(&node, 1)) {
            if (item.kind == Kind::scalar) {
                replies.push_back({{.op = Op::talk, .text = page.phrase(&item), .spot = page.spot(item)}});
            } else if (item.kind == Kind::map) {
                YamlReader keys(page.yaml, item);
                replies.push_back(page.steps(keys.need("effect")));
                keys.finish();
            } else {
                replies.push_back(page.steps(&item));
            }
        }
        return replies;
    }

    void add_stock_replies() {
        for (std::size_t verb = 0; verb < story_.defaults.size(); ++verb) {
            if (!story_.defaults[verb].empty()) {
                continue;
            }
            if (verb == static_cast<std::size_t>(Verb::go)) {
                story_.defaults[verb] = {{{.op = Op::walk}}};
            } else {
                story_.phrases.push_back({std::string(stock_replies[verb])});
                story_.defaults[verb] = {{{.op = Op::face}, {.op = Op::talk, .text = story_.phrases.back().text}}};
            }
        }
    }

    static Skin read_part(const StoryFile& page, const YamlNode* node, const std::string& usual) {
        if (node == nullptr || node->kind != Kind::map) {
            return page.picture(node, page.yaml.root(), usual);
        }
        YamlReader keys(page.yaml, *node);
        Skin skin = page.skin(keys, *node, usual);
        if (const YamlNode* offset = keys.take("offset")) {
            skin.offset = page.point(offset);
        }
        keys.finish();
        return skin;
    }

    Character read_character(const Element& element) {
        const std::string path = "characters/" + element.id + ".yaml";
        const std::optional<std::string> text =
            element.id.find_first_of("./\\") == std::string::npos ? draft_.files.read(path) : std::nullopt;
        if (!text && element.id != "player") {
            draft_.diagnostics.warning(story_.place(element.spot),
                                       fmt::format("'{}' is missing, so a stock character stands in", path));
        }
        const StoryFile page(draft_, path, text.value_or(""));
        YamlReader keys(page.yaml, page.yaml.root());
        Character character{.name = element.name,
                            .colour = element.id == story_.player
                                          ? Vec3{0.55f, 0.8f, 1}
                                          : stock_colours[hash_bytes(element.id) % stock_colours.size()]};
        if (const YamlNode* name = keys.take("name")) {
            character.name = page.phrase(name);
        }
        character.colour = objects::read_colour(page.yaml, keys.take("colour")).value_or(character.colour);
        keys.number("speed", character.speed, 10, 10000);
        character.idle = read_part(page, keys.take("idle"), element.id);
        character.walk = read_part(page, keys.take("walk"), element.id + "_walk");
        character.head = read_part(page, keys.take("head"), element.id + "_head");
        character.mouth = read_part(page, keys.take("mouth"), element.id + "_mouth");
        const YamlNode* poses = keys.take("poses");
        for (const YamlNode& pose : poses != nullptr ? page.yaml.entries(*poses) : std::span<const YamlNode>()) {
            character.poses[pose.key] = read_part(page, &pose, element.id + "_" + pose.key);
        }
        keys.finish();
        return character;
    }

    void read_characters() {
        if (story_.element_places.try_emplace(story_.player, story_.elements.size()).second) {
            story_.elements.push_back({.type = Type::character,
                                       .id = story_.player,
                                       .name = story_.player,
                                       .index = story_.elements.size(),
                                       .spot = player_spot_});
        } else if (const Element& other = *story_.element(story_.player); other.type != Type::character) {
            draft_.diagnostics.error(story_.place(other.spot), fmt::format("the id '{}' is the player's", other.id));
        }
        for (Element& element : story_.elements) {
            if (element.type != Type::character) {
                continue;
            }
            if (!story_.characters.contains(element.id)) {
                story_.characters[element.id] = read_character(element);
            }
            element.name = story_.characters[element.id].name;
        }
    }

    void check_start() {
        const Room* room = story_.room(story_.first_room);
        if (room != nullptr && story_.first_origin.empty()) {
            story_.first_origin = room->origins.empty() ? "" : room->origins.front().id;
        } else if (!story_.first_room.empty()) {
            if (const auto fault =
                    fault_in({.op = Op::load, .id = story_.first_room, .text = story_.first_origin}, story_)) {
                draft_.diagnostics.error(*fault, story_.place(start_spot_));
            }
        }
    }

    StoryDraft draft_;
    Story& story_;
    int errors_before_;
    bool unparsed_ = false;
    SourceLine start_spot_;
    SourceLine player_spot_;
};

} // namespace

std::shared_ptr<const Story> load_story(Files& files, const std::string& path, Diagnostics& diagnostics) {
    auto story = std::make_shared<Story>();
    return GameReader(*story, files, diagnostics).read(path) ? story : nullptr;
}

} // namespace tickyard::adventure
