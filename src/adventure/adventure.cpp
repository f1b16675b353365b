#include "adventure/adventure.h"

#include "adventure/interface/frontend.h"
#include "adventure/rules/commands.h"
#include "adventure/script/story_api.h"
#include "adventure/world.h"
#include "core/text.h"
#include "objects/scripted_content.h"
#include "sim/probe.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

class AdventureContent final : public objects::ScriptedContent {
public:
    explicit AdventureContent(std::shared_ptr<const Story> story)
        : ScriptedContent(kind(), story->scripts, story->title, story->game_id), story_(std::move(story)) {
        info_.summary =
            fmt::format("adventure, {}, {}, {}", counted(std::ssize(story_->rooms), "room"),
                        counted(std::ranges::count(story_->elements, Type::object, &Element::type), "object"),
                        counted(std::ssize(story_->locale.languages), "language"));
        info_.facts = {{"rooms", to_value(names_in(story_->rooms, &Room::id))}};
        info_.player_limit = 1;
        info_.keys = with_scripts_keys(frontend_keys());
        info_.make_interface = make_frontend;
    }

    const Story& story() const { return *story_; }

    std::unique_ptr<Game> start(const Setup& setup) const override {
        if (setup.fly) {
            throw Error(fmt::format("{} is an adventure, which has no course to fly round", info_.title), "play it");
        }
        const std::string id = setup.level.value_or(story_->first_room);
        const Room* room = story_->room(id);
        const bool has_origins = room != nullptr && !room->origins.empty();
        const std::string origin = setup.spawn.value_or(
            id == story_->first_room ? story_->first_origin : (has_origins ? room->origins.front().id : ""));
        if (room == nullptr || !origin.empty()) {
            if (const std::optional<Error> fault = fault_in({.op = Op::load, .id = id, .text = origin}, *story_)) {
                throw Error(*fault);
            }
        }
        auto world = std::make_unique<World>(story_);
        Element entrance = origin.empty() ? Element{} : *room->origin(origin);
        entrance.at = setup.at ? Vec2{setup.at->x, setup.at->y} : entrance.at;
        world->set_up(setup);
        world->start(*room, origin.empty() && !setup.at ? nullptr : &entrance, setup.seed);
        return world;
    }

    std::unique_ptr<Game> restore(Setup /*setup*/, const Value& state) const override {
        auto world = std::make_unique<World>(story_);
        world->load(state);
        return world;
    }

    std::unique_ptr<Game> resume(const Game& old, const Setup& /*setup*/) const override {
        return std::make_unique<World>(World::in(old)->carried_into(story_));
    }

    std::vector<Control> controls(const Setup& /*setup*/) const override {
        return with_scripts_controls(frontend_controls());
    }

    void inspect(Diagnostics& diagnostics) const override {
        adventure::inspect(*story_, diagnostics);
        ScriptedContent::inspect(diagnostics);
    }

    void release_view() const override { story_->assets.enter_scene(""); }

private:
    std::shared_ptr<const Story> story_;
};

/// One with a syntax error is judged by the look of its lines.
bool is_adventure(std::string_view bytes) {
    Diagnostics unheard;
    const YamlFile yaml("", bytes, unheard);
    std::string kind;
    bool has_rooms = false;
    const auto see = [&](std::string_view key, std::string_view value) {
        kind = lower_case(key) == "kind" ? lower_case(value) : kind;
        has_rooms = has_rooms || lower_case(key) == "content" || lower_case(key) == "load_room";
    };
    for (const YamlNode& entry : yaml.root().items) {
        see(entry.key, entry.text);
    }
    for (int line = 1; unheard.errors() > 0 && line <= yaml.source().line_count(); ++line) {
        const std::vector<std::string_view> parts = split(yaml.source().statement(line), ':');
        see(parts.front(), unquoted(parts.back()));
    }
    return kind == "adventure" || (kind.empty() && (has_rooms || looks_like_a_room(yaml.root())));
}

std::shared_ptr<const Content> load_adventure(Files& files, const std::string& path, Diagnostics& diagnostics) {
    std::shared_ptr<const Story> story = load_story(files, path, diagnostics);
    return story ? std::make_shared<AdventureContent>(std::move(story)) : nullptr;
}

} // namespace

const objects::Kind& kind() {
    static const objects::Kind adventure{.name = "adventure",
                                         .noun = "adventure",
                                         .endings = {".yaml", ".yml"},
                                         .load = load_adventure,
                                         .commands = commands(),
                                         .how_to_add_script = "add script: FILE.lua, even an empty one",
                                         .add_api = add_story_api,
                                         .recognises = is_adventure,
                                         .parts_folder = "rooms"};
    return adventure;
}

const Story* story_of(const Content& content) {
    const auto* adventure = dynamic_cast<const AdventureContent*>(&content);
    return adventure != nullptr ? &adventure->story() : nullptr;
}

} // namespace tickyard::adventure
