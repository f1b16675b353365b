#include "adventure/adventure.h"
#include "adventure/story/story_file.h"
#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t most_playable = 4;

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
        } else if (!has_key(page.yaml.root(), "load_room") && looks_like_a_room(page.yaml.root(), main)) {
            page.yaml.error(
                page.yaml.root(), "this room has no 'content'",
                "list what is in it, starting with content: [{id: start, type: origin, coordinates: [300, 850]}]");
            return false;
        } else {
            read_game(page);
        }
        if (const std::optional<std::string> lines = draft_.files.read("locale.yaml")) {
            const StoryFile locale(draft_, "locale.yaml", *lines);
            story_.locale = read_locale(locale.yaml, locale.file);
        }
        story_.locale.font = story_.assets.font(story_.font);
        add_players();
        read_characters(draft_);
        // Whatever a file that would not parse holds would be reported as missing.
        if (unparsed_ || !load_scripts()) {
            return false;
        }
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
        read_verbs(page, nullptr, nullptr);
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
            story_.players.clear();
            for (const YamlNode& item : one_or_list(player)) {
                story_.players.push_back(page.id(&item));
            }
            if (story_.players.empty() || story_.players.size() > most_playable) {
                page.yaml.error(*player, fmt::format("player must name from 1 to {} characters", most_playable));
                story_.players = {"player"};
            }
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
        read_cursor(page, keys.take("cursor"));
        page.add_scripts(keys.take("script"));
        const YamlNode* verbs = keys.take("verbs");
        read_verbs(page, verbs, keys.take("actions"));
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

    void read_cursor(const StoryFile& page, const YamlNode* node) {
        const bool has_keys = node != nullptr && node->kind == Kind::map;
        const YamlNode nothing;
        YamlReader keys(page.yaml, has_keys ? *node : nothing);
        CursorLook& cursor = story_.cursor;
        if (node != nullptr) {
            cursor.skin = page.skin(has_keys ? keys.take("skin") : node, keys, *node, "cursor");
            cursor.active = page.skin(keys.take("active"), "cursor_active");
        }
        const YamlNode* hotspot = keys.take("hotspot");
        cursor.hotspot = hotspot != nullptr ? page.point(hotspot) : cursor.skin.size.value_or(Vec2{}) * 0.5f;
        if (const std::optional<Vec2> size = cursor.skin.size;
            hotspot != nullptr && size && !Rect{{}, *size}.grown(1).holds(cursor.hotspot)) {
            page.draft.diagnostics.warning(
                page.yaml.place(*hotspot),
                fmt::format("the hotspot is outside the cursor's image, which is {} x {}", size->x, size->y));
        }
        keys.finish();
    }

    /// The first needs no entry in a room, since an origin says where it starts.
    void add_players() {
        if (const std::string& first = story_.players.front();
            story_.element_places.try_emplace(first, story_.elements.size()).second) {
            story_.elements.push_back({.type = Type::character,
                                       .id = first,
                                       .name = first,
                                       .index = story_.elements.size(),
                                       .spot = player_spot_});
        }
        for (const std::string& id : story_.players) {
            if (const Element* element = story_.element(id); element == nullptr && !unparsed_) {
                draft_.diagnostics.error(story_.place(player_spot_), fmt::format("'{}' is in no room", id),
                                         "list it as a character in the room where it starts");
            } else if (element != nullptr && element->type != Type::character) {
                draft_.diagnostics.error(story_.place(element->spot), fmt::format("the id '{}' is the player's", id));
            }
        }
    }

    /// False if they have an error.
    bool load_scripts() {
        if (draft_.scripts.empty()) {
            return true;
        }
        story_.scripts = objects::load_scripts_from(kind().api, draft_.files, draft_.scripts, {}, draft_.diagnostics,
                                                    story_.locale.font ? story_.font : "");
        if (!story_.scripts) {
            return false;
        }
        // What a script has said is the last text on a line that has "talk".
        for (const auto& [path, source] : story_.scripts->sources) {
            const auto& texts = source.literals;
            for (auto text = texts.begin(); text != texts.end(); ++text) {
                const auto last =
                    std::find_if(text, texts.end(), [&](const auto& each) { return each.line != text->line; }) - 1;
                if (text->text == "talk" && last != text && !last->joined && story_.element(last->text) == nullptr) {
                    story_.phrases.push_back({last->text, {0, 0}, source.place(last->line)});
                }
            }
        }
        return true;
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

bool looks_like_a_room(const YamlNode& root, std::string_view path) {
    constexpr std::array keys{"walkable", "blocked", "ground_map", "front_z", "back_z", "hints", "music"};
    // A sand level has a `background` too, but always says its kind.
    return path.starts_with("rooms/") ||
           (has_key(root, "background") && !has_key(root, "size") && !has_key(root, "ldtk")) ||
           std::ranges::any_of(keys, [&](const char* key) { return has_key(root, key); });
}

std::shared_ptr<const Story> load_story(Files& files, const std::string& path, Diagnostics& diagnostics) {
    auto story = std::make_shared<Story>();
    return GameReader(*story, files, diagnostics).read(path) ? story : nullptr;
}

} // namespace tickyard::adventure
