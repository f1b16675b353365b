#include "adventure/rules/staging.h"

#include "core/text.h"

namespace tickyard::adventure {
namespace {

/// Pixels. The camera lets the player get this far from the middle before it follows.
constexpr float camera_slack = 220;
/// Pixels a tick.
constexpr float camera_speed = 18;

/// A tick cannot know how long a sound is, so one that does not loop is forgotten after this.
constexpr std::int64_t longest_sound = std::int64_t{120} * tick_rate;

float within_room(const World& world, float x) {
    return objects::confine(x, room_size.x / 2, world.room().width);
}

void arrive(Person& person) {
    person.at = person.route.empty() ? person.at : person.route.back();
    person.route.clear();
    if (const std::optional<float> x = std::exchange(person.then_faces, std::nullopt)) {
        face(person, *x);
    }
}

void advance(Person& person, const World& world) {
    person.pose_left = std::max(person.pose_left, 1) - 1;
    if (person.pose_left == 0) {
        person.pose.clear();
    }
    if (person.route.empty()) {
        return;
    }
    float stride = world.story->characters.find(person.id)->second.speed * world.scale_at(person.at) / tick_rate;
    for (; !person.route.empty(); person.route.erase(person.route.begin())) {
        const Vec2 way = person.route.front() - person.at;
        person.looking_right = std::abs(way.x) > 1 ? way.x > 0 : person.looking_right;
        if (length(way) > stride) {
            person.at = person.at + way * (stride / length(way));
            return;
        }
        stride -= length(way);
        person.at = person.route.front();
    }
    arrive(person);
}

void advance(CameraState& camera, const World& world) {
    const objects::Follow rule{.dead_zone = camera.target ? 0 : camera_slack, .longest_step = camera_speed};
    const float target = camera.target.value_or(world.state.player.at.x);
    camera.x = within_room(world, objects::follow({camera.x, 0, 0}, {target, 0, 0}, rule).x);
    camera.advance();
    camera.shake_left = std::max(camera.shake_left, 1) - 1;
}

/// Whether it is an animation that will stop by itself.
bool plays_once(const ElementOverride& change, const World& world) {
    const Element& element = *world.story->element(change.id);
    return change.playing.value_or(false) && !element.loop && !element.states.empty();
}

} // namespace

int ticks_in(float seconds) {
    return static_cast<int>(std::lround(std::clamp(seconds, 0.0f, 3600.0f) * tick_rate));
}

void enter(World& world, const Room& room, const Element* origin) {
    State& state = world.state;
    std::ranges::for_each(state.people, arrive);
    std::erase_if(state.speech, [&](const Speech& each) { return each.who != state.player.id; });
    state.windows.clear();
    state.typed.clear();
    state.hints = 0;
    state.player = {.id = state.player.id, .room = room.id};
    const Element& listed = *world.element(state.player.id);
    origin = origin == nullptr && listed.room && &world.story->rooms[*listed.room] == &room ? &listed : origin;
    state.player.at = origin != nullptr ? origin->at : world.ground().nearest({room_size.x / 2, room_size.y * 0.85f});
    state.player.looking_right = origin == nullptr || origin->looking_right;

    CameraState& camera = state.camera;
    camera.x = within_room(world, state.player.at.x);
    camera.target.reset();
    camera.owes_light = camera.fading_to > 0;
    ++camera.cuts;
}

void walk(World& world, const Element& character, Vec2 to, std::optional<float> then_faces) {
    Person& person = world.edit_person(character);
    person.route = world.story->ground(*world.story->room(person.room)).route(person.at, to);
    person.then_faces = then_faces;
    if (person.route.empty() || person.room != world.state.player.room) {
        arrive(person);
    }
    if (world.is_player(character)) {
        world.state.camera.target.reset();
    }
}

void face(Person& person, float x) {
    if (!person.route.empty()) {
        person.then_faces = x;
    } else if (std::abs(x - person.at.x) > 1) {
        person.looking_right = x > person.at.x;
    }
}

void turn_to_player(World& world, const Element& element) {
    if (element.type == Type::character && !world.is_player(element) && world.is_here(element)) {
        const float x = world.place_of(element).x;
        face(world.edit_person(element), element.view ? x + element.view->x - element.at.x : world.state.player.at.x);
    }
}

void say(World& world, const std::string& who, const std::string& text) {
    // 1.5 s, and 0.05 s a character. It goes by the line as written, so that a replay plays in any language.
    int ticks = tick_rate * 3 / 2;
    for (std::string_view rest = text; !rest.empty(); take_character(rest)) {
        ticks += tick_rate / 20;
    }
    std::erase_if(world.state.speech, [&](const Speech& each) { return each.who == who; });
    world.state.speech.push_back({who, text, ticks});
    world.state.said = text;
}

void fade(CameraState& camera, float to, int ticks) {
    camera.start(to, ticks);
    camera.owes_light = false;
}

bool is_staging(const World& world) {
    const State& state = world.state;
    const CameraState& camera = state.camera;
    const auto moves = [](const Person& person) { return !person.route.empty() || person.pose_left > 0; };
    return moves(state.player) || std::ranges::any_of(state.people, moves) || !state.speech.empty() ||
           camera.fade_left > 0 || camera.shake_left > 0 ||
           (camera.target && camera.x != within_room(world, *camera.target)) ||
           std::ranges::any_of(state.changes, [&](const ElementOverride& change) { return plays_once(change, world); });
}

void advance_staging(World& world) {
    State& state = world.state;
    ++state.ticks;
    advance(state.player, world);
    for (Person& person : state.people) {
        advance(person, world);
    }
    advance(state.camera, world);
    for (Speech& speech : state.speech) {
        speech.ticks_left = std::max(speech.ticks_left, 1) - 1;
    }
    std::erase_if(state.speech, [](const Speech& speech) { return speech.ticks_left == 0; });
    for (ElementOverride& change : state.changes) {
        if (plays_once(change, world)) {
            change.playing =
                state.ticks - change.since < ticks_in(world.element_state(*world.element(change.id)).skin.duration);
        }
    }
    std::erase_if(state.sounds, [&](const PlayingSound& sound) {
        return state.ticks - sound.since > longest_sound && !world.story->element(sound.id)->loop;
    });
}

} // namespace tickyard::adventure
