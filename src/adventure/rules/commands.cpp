#include "adventure/rules/commands.h"

#include "adventure/rules/action_runner.h"
#include "adventure/rules/staging.h"
#include "core/text.h"
#include "core/transformed.h"
#include "sim/flat.h"
#include "tickyard/core/fields.h"

#include <fmt/format.h>

namespace tickyard::adventure {
namespace {

using Words = std::span<const std::string_view>;
using objects::CommandCall;

// Each of these throws an Error to refuse, before it has changed anything.

std::string listed(const std::vector<std::string>& names) {
    return names.empty() ? "nothing" : fmt::format("{}", fmt::join(names, ", "));
}

std::string what_is_at_hand(const World& world) {
    std::vector<std::string> here;
    for (const Element* element : world.elements_in_room()) {
        if (element->can_be_clicked() && world.is_here(*element)) {
            here.push_back(element->id);
        }
    }
    return fmt::format("Here: {}. Carried: {}", listed(here), listed(world.state.inventory));
}

std::string open_choices(const World& world) {
    std::vector<std::string> lines;
    for (const DialogLine* choice : world.choices()) {
        lines.push_back(fmt::format("choose {} ({})", lines.size() + 1, choice->text));
    }
    return listed(lines);
}

const Element& at_hand(const World& world, std::string_view id) {
    const Element* element = world.element(id);
    if (element == nullptr || !element->can_be_clicked() || !(world.is_here(*element) || world.is_carried(*element))) {
        throw Error(fmt::format("there is no '{}' here. {}", id, what_is_at_hand(world)));
    }
    return *element;
}

/// With no action for it, what is given to another playable character changes hands.
bool hands_over(const World& world, std::string_view verb, const Element* target) {
    return verb == "give" && target != nullptr && world.story->is_playable(target->id) && !world.is_player(*target);
}

Steps default_for(World& world, const Verb& verb, const Element& owner, const Element* target) {
    if (hands_over(world, verb.id, target)) {
        return {{.op = Op::walk}, {.op = Op::wait}, {.op = Op::give, .who = target->id, .id = owner.id}};
    }
    return verb.replies[verb.replies.size() > 1 ? world.state.replies++ % verb.replies.size() : 0];
}

void act(World& world, std::string_view verb, Words words) {
    if (world.story->verb(verb) == nullptr) {
        throw Error(fmt::format("this game has no verb '{}'. Its verbs: {}", verb,
                                listed(names_in(world.story->verbs, &Verb::id))));
    }
    if (words.empty() || words.size() > 2) {
        throw Error(
            fmt::format("write '{} ID', with a target after it if there is one. {}", verb, what_is_at_hand(world)));
    }
    const Element& owner = at_hand(world, words[0]);
    const Element* target = words.size() > 1 ? &at_hand(world, words[1]) : nullptr;
    if (target != nullptr && !world.is_carried(owner)) {
        throw Error(fmt::format("'{}' is not carried. {}", owner.id, what_is_at_hand(world)));
    }
    cancel_action(world);
    const Action* action = world.action_for(verb, owner, target);
    // The player cannot know on which of two carried things the author wrote it.
    if (const Action* other_way =
            target != nullptr && world.is_carried(*target) ? world.action_for(verb, *target, &owner) : nullptr;
        action == nullptr && other_way != nullptr) {
        action = other_way;
        target = &owner;
    }
    const Element& subject = target != nullptr ? *target : owner;
    if (verb == "talk" || verb == "give") {
        turn_to_player(world, subject);
    }
    if (action == nullptr && !hands_over(world, verb, target)) {
        world.marks.push_back({fmt::format("{} {}", verb, fmt::join(words, " ")), in_plane(world.place_of(subject)),
                               Mark::Kind::unanswered});
    }
    world.state.tasks.push_back(
        {action != nullptr ? action->effect : default_for(world, *world.story->verb(verb), owner, target), subject.id});
}

void walk_there(World& world, Words words) {
    const auto part = [&](std::size_t index) {
        const std::optional<double> number = words.size() == 2 ? parse_number(words[index]) : std::nullopt;
        if (!number || std::abs(*number) > largest_number) {
            throw Error("write 'walk X Y', in the room's pixels");
        }
        return static_cast<float>(*number);
    };
    const Vec2 to{part(0), part(1)};
    cancel_action(world);
    walk(world, world.player(), to);
}

void pick_choice(World& world, Words words) {
    const std::vector<const DialogLine*> choices = world.choices();
    const std::string wanted = fmt::format("{}", fmt::join(words, " "));
    const auto said = std::ranges::find_if(
        choices, [&](const DialogLine* choice) { return words_of(choice->text) == words_of(unquoted(wanted)); });
    const std::int64_t number = parse_whole(wanted).value_or(said - choices.begin() + 1);
    if (choices.empty()) {
        throw Error("no choice is open. " + what_is_at_hand(world));
    }
    if (number < 1 || number > std::ssize(choices)) {
        throw Error("there is no such choice. Possible: " + open_choices(world));
    }
    choose(world, *choices[static_cast<std::size_t>(number - 1)]);
}

void type_code(World& world, Words words) {
    const Element* keypad = world.window();
    if (keypad == nullptr || keypad->type != Type::code) {
        throw Error("no keypad is open. " + what_is_at_hand(world));
    }
    std::vector<std::string> values;
    std::ranges::transform(keypad->keys, std::back_inserter(values), &Key::value);
    if (words.empty() ||
        !std::ranges::all_of(words, [&](std::string_view word) { return std::ranges::count(values, word) > 0; })) {
        throw Error("write 'code' and the buttons to press, with spaces between. Buttons: " + listed(values));
    }
    State& state = world.state;
    const std::vector<std::string>& answer = world.element_state(*keypad).answer;
    const auto sound = [&](const std::string& id) {
        if (!id.empty()) {
            play_sound(world, *world.element(id));
        }
    };
    if (words.size() >= answer.size()) {
        state.typed.clear();
    }
    for (const std::string_view word : words) {
        state.typed.emplace_back(word);
        state.last_key.value = {std::string(word), state.ticks};
        if (state.typed.size() < answer.size()) {
            sound(keypad->button_sound);
            continue;
        }
        const bool opens = std::exchange(state.typed, {}) == answer;
        const std::string& verdict = opens ? keypad->success_sound : keypad->failure_sound;
        sound(verdict.empty() ? keypad->button_sound : verdict);
        if (opens) {
            state.windows.pop_back();
            state.tasks.push_back({keypad->effect});
            return;
        }
        state.mistyped_at = state.ticks;
        state.tasks.push_back({keypad->other_effect});
    }
}

void close_window(World& world) {
    if (world.state.windows.empty()) {
        throw Error("no window or keypad is open. " + what_is_at_hand(world));
    }
    world.state.windows.pop_back();
    world.state.typed.clear();
}

void give_hint(World& world) {
    std::vector<std::string> hints;
    for (const DialogLine& hint : world.room().hints) {
        if (world.holds(hint.conditions)) {
            hints.push_back(hint.text);
        }
    }
    cancel_action(world);
    say(world, world.state.player.id,
        hints.empty() ? std::string(words::no_hint) : hints[world.state.hints++ % hints.size()]);
}

void switch_player(World& world, Words words) {
    const std::vector<const Element*> others = world.other_players();
    const auto found = words.size() == 1 ? std::ranges::find(others, words[0], &Element::id) : others.end();
    if (found == others.end()) {
        throw Error("write 'switch' and another character who can be played. Possible: " +
                    listed(names_in(others, &Element::id)));
    }
    cancel_action(world);
    switch_to(world, **found);
}

bool debug_set(World& world, std::string_view /*name*/, Words words) {
    const Element* element = words.size() == 2 ? world.story->element(words[0]) : nullptr;
    const std::optional<std::int64_t> whole = element != nullptr ? parse_whole(words[1]) : std::nullopt;
    if (whole && element->type == Type::integer && *whole == static_cast<std::int32_t>(*whole)) {
        world.values[element->index] = static_cast<std::int32_t>(*whole);
    } else if (const std::optional<int> element_state =
                   element != nullptr ? element->state_named(words[1]) : std::nullopt) {
        world.set_state(*element, *element_state);
    } else {
        throw Error("write 'set ID STATE' with one of its states, or 'set INTEGER VALUE'");
    }
    return true;
}

bool debug_room(World& world, std::string_view /*name*/, Words words) {
    const Room* room = words.empty() || words.size() > 2 ? nullptr : world.story->room(words[0]);
    if (room == nullptr || (words.size() == 2 && room->origin(words[1]) == nullptr)) {
        throw Error("write 'room ID', or 'room ID ORIGIN'");
    }
    const Element* origin = words.size() == 2 ? room->origin(words[1]) : room->first_origin();
    cancel_action(world);
    world.state.locks = 0;
    world.state.finished = false;
    fade(world.state.camera, 0, 0);
    enter(world, *room, origin);
    world.state.tasks.push_back({origin != nullptr ? origin->effect : Steps()});
    return true;
}

void refuse_if_finished(const World& world) {
    if (world.state.finished) {
        throw Error("the game is finished");
    }
}

/// What a player does in a room or a window.
bool click(World& world, std::string_view name, Words rest) {
    refuse_if_finished(world);
    const bool on_window = name == "code" || (name == "close" && rest.empty());
    if (world.chooser() != nullptr && !(on_window && world.window() != nullptr)) {
        throw Error("a choice is open. Possible: " + open_choices(world));
    }
    if (world.is_locked() || (world.in_dialog() && !on_window)) {
        // A slip is still a slip.
        for (const std::string_view id : world.story->verb(name) != nullptr ? rest : Words()) {
            if (world.element(id) == nullptr) {
                throw Error(fmt::format("there is no '{}' in this game. {}", id, what_is_at_hand(world)));
            }
        }
        return false;
    }
    if (name == "code") {
        type_code(world, rest);
    } else if (on_window) {
        close_window(world);
    } else if (name == "walk") {
        walk_there(world, rest);
    } else if (name == "hint") {
        give_hint(world);
    } else if (name == "switch") {
        switch_player(world, rest);
    } else {
        act(world, name, rest);
    }
    return true;
}

// These three work in a lock as well: without them a locked conversation would never end, or only slowly.

bool skip(World& world, std::string_view /*name*/, Words rest) {
    if (rest.empty()) {
        return std::erase_if(world.state.speech, [](const Speech& speech) { return speech.thread.empty(); }) > 0;
    }
    if (rest.size() > 1 || rest[0] != "cutscene") {
        throw Error("write 'skip' for a line, or 'skip cutscene'");
    }
    world.skip_cutscene();
    return world.in_cutscene();
}

bool pace(World& world, std::string_view /*name*/, Words rest) {
    const std::optional<double> seconds = rest.size() == 2 ? parse_number(rest[1]) : std::nullopt;
    if (!seconds) {
        throw Error("write 'pace CHARACTER SECONDS'");
    }
    const auto speech = std::ranges::find(world.state.speech, rest[0], &Speech::who);
    if (speech == world.state.speech.end()) {
        return false;
    }
    const std::int64_t end = speech->since.value + ticks_in(static_cast<float>(std::clamp(*seconds, 0.0, 3600.0)));
    speech->ticks_left =
        static_cast<std::int32_t>(std::clamp<std::int64_t>(end - world.state.ticks, 1, ticks_in(3600)));
    speech->paced.value = true;
    return true;
}

bool answer(World& world, std::string_view name, Words rest) {
    if (world.chooser() == nullptr && world.is_locked()) {
        return click(world, name, rest);
    }
    refuse_if_finished(world);
    pick_choice(world, rest);
    return true;
}

/// Also runs the steps that the command starts, so that the next command of the tick sees their effects.
template <bool (*Run)(World&, std::string_view, Words)>
bool directed(World& world, const CommandCall& call) {
    const bool applied = Run(world, call.name, words_of(call.arguments));
    run_actions(world);
    return applied;
}

} // namespace

std::vector<objects::Command> commands() {
    constexpr auto play = objects::Command::Use::play;
    std::vector<objects::Command> all{
        {"walk X Y", "Walks to that point of the room, in its pixels.", directed<click>, play},
        {"choose NUMBER|\"TEXT\"", "Picks one of the open choices, counting from 1 or by its words.", directed<answer>,
         play},
        {"code VALUE...", "Presses buttons of the open keypad, which clears once it has as many as its answer.",
         directed<click>, play},
        {"skip [cutscene]", "Ends what is being said, or plays the rest of the cutscene at once.", directed<skip>,
         play},
        {"pace CHARACTER SECONDS",
         "Sets the whole length of that character's present line. The window sends it for a voice or a text speed.",
         directed<pace>, play},
        {"switch CHARACTER", "Plays another of the playable characters.", directed<click>, play},
        {"hint", "Has the player say one of the room's hints.", directed<click>, play},
        {"set ID STATE|VALUE", "Sets an element's state, or the value of an `integer` element. It runs no trigger.",
         directed<debug_set>},
        {"room ID [ORIGIN]", "Moves the player to a room. ORIGIN is the id of one of its entry points.",
         directed<debug_room>},
    };
    std::vector<std::string_view> verbs = transformed(stock_verbs, &StockVerb::id);
    verbs.push_back(go_verb);
    for (const std::string_view verb : verbs) {
        all.emplace_back(fmt::format("{} ID [TARGET]", verb),
                         fmt::format("Does what a click on that element does with the verb {}.{}", verb,
                                     verb == "close" ? " With no ID, it closes the open window or keypad." : ""),
                         directed<click>, play);
    }
    return all;
}

const objects::Command& verb_command() {
    static const objects::Command command("VERB ID [TARGET]", "", directed<click>, objects::Command::Use::play);
    return command;
}

} // namespace tickyard::adventure
