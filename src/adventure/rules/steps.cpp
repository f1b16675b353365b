#include "adventure/rules/steps.h"

#include "adventure/rules/staging.h"

namespace tickyard::adventure {
namespace {

/// Pixels between two who stand talking, at the front of a room.
constexpr float talking_distance = 190;

void walk_to(World& world, const Element& walker, const Element& target) {
    const Vec2 at = world.place_of(target);
    Vec2 spot = at;
    if (target.view) {
        spot = *target.view + (at - target.at);
    } else if (target.type == Type::character) {
        spot.x += (world.place_of(walker).x < at.x ? -talking_distance : talking_distance) * world.scale_at(at);
    }
    walk(world, walker, spot, at.x);
}

/// `goto` and `look`. What is carried, or is in another room, is nowhere to go to.
void aim(World& world, const Step& step, const std::string& subject) {
    const Element& who = *world.element(step.who.empty() ? world.story->player : step.who);
    const Element* target = step.numbers.empty() ? world.element(step.id.empty() ? subject : step.id) : nullptr;
    if (step.numbers.empty() && (target == nullptr || target == &who || world.is_carried(*target) ||
                                 !(world.is_player(*target) || &world.story->rooms[*target->room] == &world.room()))) {
        return;
    }
    if (step.op == Op::face) {
        face(world.edit_person(who), target != nullptr ? world.place_of(*target).x : step.number(0));
    } else if (target != nullptr) {
        walk_to(world, who, *target);
    } else {
        walk(world, who, {step.number(0), step.number(1)});
    }
}

void place(World& world, const Element& element, const Step& step) {
    const Vec2 at{step.number(0), step.number(1)};
    if (element.type == Type::character) {
        Person& person = world.edit_person(element);
        person.at = at;
        person.route.clear();
        return;
    }
    ElementOverride& change = world.edit_change(element);
    change.at = at;
    change.z = step.numbers.size() > 2 ? std::optional(step.number(2)) : change.z;
}

void show(World& world, const Element& element, bool visible) {
    if (element.type != Type::window && element.type != Type::code) {
        world.edit_change(element).visible = visible;
        return;
    }
    State& state = world.state;
    std::erase(state.windows, element.id);
    state.typed.clear();
    if (visible) {
        state.windows.push_back(element.id);
    }
}

void animate(World& world, const Element& element, bool playing) {
    ElementOverride& change = world.edit_change(element);
    change.playing = playing;
    change.since = world.state.ticks;
    change.visible = playing && !change.visible.value_or(true) ? std::nullopt : change.visible;
}

void hush(World& world, Type type, const std::string& id) {
    std::erase_if(world.state.sounds, [&](const PlayingSound& sound) {
        return world.story->element(sound.id)->type == type && (id.empty() || sound.id == id);
    });
}

/// Music, or a loop, that is playing already goes on.
void sound(World& world, const Element& element) {
    if (!element.loop || std::ranges::count(world.state.sounds, element.id, &PlayingSound::id) == 0) {
        hush(world, element.type, element.type == Type::music ? "" : element.id);
        world.state.sounds.push_back({element.id, world.state.ticks});
    }
}

void add(World& world, const Element& integer, float amount, const std::string& subject) {
    using Limits = std::numeric_limits<std::int32_t>;
    std::int32_t& value = world.values[integer.index];
    value = static_cast<std::int32_t>(
        std::clamp<std::int64_t>(value + static_cast<std::int64_t>(amount), Limits::min(), Limits::max()));
    if (const Trigger* trigger = integer.trigger_for(value)) {
        world.state.tasks.push_back({trigger->effect, subject});
    }
}

void load(World& world, const Room& room, const std::string& origin) {
    enter(world, room, room.origin(origin));
    world.state.tasks.push_back({room.origin(origin)->effect});
}

} // namespace

void perform(World& world, std::size_t task, const Step& step) {
    State& state = world.state;
    const std::string subject = state.tasks[task].subject;
    const auto named = [&]() -> const Element& { return *world.element(step.id); };
    switch (step.op) {
    case Op::walk:
    case Op::face:
        aim(world, step, subject);
        break;
    case Op::talk:
        say(world, step.who.empty() ? state.player.id : step.who, step.text);
        break;
    case Op::set_state:
        if (step.old.empty() || world.element_state(named()).id == step.old) {
            world.set_state(named(), *named().state_named(step.text));
        }
        break;
    case Op::place:
        place(world, named(), step);
        break;
    case Op::show:
    case Op::hide:
        show(world, named(), step.op == Op::show);
        break;
    case Op::play_animation:
    case Op::stop_animation:
        animate(world, named(), step.op == Op::play_animation);
        break;
    case Op::pose:
    case Op::stop_pose:
        state.player.pose = step.op == Op::pose ? step.text : "";
        state.player.posed_at = state.ticks;
        state.player.pose_left = step.op == Op::pose ? ticks_in(step.number(0)) : 0;
        break;
    case Op::play_sound:
    case Op::play_music:
        sound(world, named());
        break;
    case Op::stop_sound:
    case Op::stop_music:
        hush(world, step.op == Op::stop_sound ? Type::sound : Type::music, step.id);
        break;
    case Op::wait:
        break; // its turn has come, so what it waited for is over
    case Op::sleep:
        state.tasks[task].sleep = ticks_in(step.number(0));
        break;
    case Op::lock:
        ++state.locks;
        break;
    case Op::unlock:
        state.locks = std::max(state.locks - 1, 0);
        break;
    case Op::load:
        load(world, *world.story->room(step.id), step.text);
        break;
    case Op::trigger:
        state.tasks[task].steps = world.element_state(named()).effect;
        break;
    case Op::exit:
        state.finished = true;
        state.tasks.clear();
        break;
    case Op::fade_in:
        state.camera.dark = 1;
        [[fallthrough]];
    case Op::fade_out:
        fade(state.camera, step.op == Op::fade_out ? 1 : 0, ticks_in(step.number(0)));
        break;
    case Op::shake:
        state.camera.shake = step.number(0);
        state.camera.shake_left = ticks_in(step.number(1));
        break;
    case Op::pan:
        state.camera.target = step.number(0);
        break;
    case Op::dialog:
        state.tasks.push_back({.subject = subject, .dialog = step.id, .mark = mark_of(named(), 0)});
        break;
    case Op::add:
        add(world, named(), step.number(0), subject);
        break;
    }
}

} // namespace tickyard::adventure
