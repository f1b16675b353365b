#include "adventure/story/story_file.h"
#include "core/suggest.h"
#include "core/text.h"
#include "core/transformed.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

/// The types that a name may stand for in some place, and what to call them.
struct Sort {
    std::string_view noun;
    std::vector<Type> types;
};

const Sort speaker{"character", {Type::character}};
const Sort target{"object or character", {Type::object, Type::character}};
const Sort placed{"object, character, scenery or animation",
                  {Type::object, Type::character, Type::scenery, Type::animation}};
const Sort seen{"visible thing",
                {Type::object, Type::character, Type::scenery, Type::animation, Type::code, Type::window}};
const Sort stateful{"thing with states",
                    {Type::object, Type::action, Type::scenery, Type::animation, Type::character, Type::code,
                     Type::window, Type::timer}};
const Sort testable{"thing with states or a value",
                    {Type::object, Type::action, Type::scenery, Type::animation, Type::character, Type::code,
                     Type::window, Type::timer, Type::integer}};

template <class Range, class Name>
std::string suggest_among(std::string_view word, const Range& range, Name name) {
    std::vector<std::string> names = transformed(range, name);
    std::erase(names, "");
    return suggest(word, names);
}

// Each of these throws an Error.

const Element& find(const Story& story, const std::string& id, const Sort& sort) {
    const auto fits = [&](const Element& element) { return std::ranges::count(sort.types, element.type) > 0; };
    const Element* found = story.element(story.means_player(id) ? story.players.front() : id);
    if (found != nullptr && fits(*found)) {
        return *found;
    }
    if (found != nullptr) {
        throw Error(fmt::format("'{}' is of type {}, and so is no {}", id, name_of(found->type), sort.noun));
    }
    std::vector<std::string_view> names;
    for (const auto& [name, index] : story.element_places) {
        if (fits(story.elements[index])) {
            names.emplace_back(name);
        }
    }
    throw Error(fmt::format("there is no {} called '{}'", sort.noun, id), suggestion(id, names));
}

void need_state(const Element& element, std::string_view state) {
    if (!element.state_named(state)) {
        throw Error(fmt::format("'{}' has no state '{}'", element.id, state),
                    state == carried_state ? "to let it be carried, add {id: inventory} to an object's states"
                    : element.type == Type::character && element.states.empty()
                        ? fmt::format("a character's states are the 'costumes' in characters/{}.yaml", element.id)
                        : suggest_among(state, element.states, &ElementState::id));
    }
}

const Room& need_room(const Story& story, const std::string& id) {
    const Room* room = story.room(id);
    if (room == nullptr) {
        throw Error(fmt::format("there is no room called '{}'", id), suggest_among(id, story.rooms, &Room::id));
    }
    return *room;
}

void need_playable(const Story& story, std::string_view id) {
    if (!story.is_playable(id) && !story.means_player(id)) {
        throw Error(fmt::format("'{}' cannot be played", id),
                    fmt::format("list it in game.yaml, as in player: [{}, {}]", story.players.front(), id));
    }
}

void need_function(const Story& story, const std::string& name) {
    if (!story.scripts || !story.scripts->has_function(name)) {
        throw Error(fmt::format("no script has a global function called '{}'", name),
                    story.scripts ? fmt::format("write function {}() ... end, without 'local'", name)
                                  : "add script: FILE.lua to the room or to game.yaml");
    }
}

void need_test(const Story& story, const Condition& condition, const std::string& text) {
    const Test test(text);
    const std::string wanted(test.above == test.below ? test.value : text);
    if (condition.id == room_test && story.element(condition.id) == nullptr) {
        need_room(story, wanted);
    } else if (condition.id == player_test && story.element(condition.id) == nullptr) {
        need_playable(story, wanted);
    } else if (const Element& element = find(story, condition.id, testable); element.type != Type::integer) {
        need_state(element, wanted);
    } else if (!parse_whole(test.value)) {
        throw Error(fmt::format("the integer '{}' cannot be '{}'", element.id, text),
                    "write a whole number, or a comparison in quotes such as \">= 3\"");
    }
}

void need_origin(const Story& story, const std::string& id, const std::string& origin) {
    const Room* room = &need_room(story, id);
    if (room->origin(origin) == nullptr) {
        throw Error(fmt::format("the room '{}' has no origin '{}'", id, origin),
                    suggest_among(origin, room->origins, &Element::id));
    }
}

void need_links(const Step& step, const Story& story) {
    const auto need = [&](Type type) { find(story, step.id, {name_of(type), {type}}); };
    if (step.op == Op::talk && !step.who.empty() && story.element(step.who) == nullptr &&
        !story.means_player(step.who)) {
        try {
            find(story, step.who, speaker);
        } catch (const Error& error) {
            throw Error(error.what(), error.hint() + "\nif that is the start of the line, put quotes round it all");
        }
    } else if (!step.who.empty()) {
        find(story, step.who, speaker);
    }
    if (step.op == Op::set_state) {
        const Element& element = find(story, step.id, stateful);
        need_state(element, step.text);
        need_state(element, step.old.empty() ? step.text : step.old);
    } else if (step.op == Op::place || step.op == Op::glide ||
               ((step.op == Op::walk || step.op == Op::face) && !step.id.empty())) {
        find(story, step.id, placed);
    } else if (step.op == Op::show || step.op == Op::hide) {
        find(story, step.id, seen);
    } else if (step.op == Op::play_animation || step.op == Op::stop_animation) {
        find(story, step.id, {"animation", {Type::animation, Type::scenery}});
    } else if (step.op == Op::play_sound || step.op == Op::stop_sound) {
        need(Type::sound);
    } else if (step.op == Op::play_music || (step.op == Op::stop_music && !step.id.empty())) {
        need(Type::music);
    } else if (step.op == Op::load) {
        need_origin(story, step.id, step.text);
    } else if (step.op == Op::trigger || step.op == Op::background || step.op == Op::stop_action) {
        need(Type::action);
    } else if (step.op == Op::dialog) {
        need(Type::dialog);
    } else if (step.op == Op::add || step.op == Op::set_value) {
        need(Type::integer);
    } else if (step.op == Op::lua) {
        need_function(story, step.text);
    } else if (step.op == Op::switch_to) {
        need_playable(story, step.who);
    } else if (step.op == Op::give) {
        need_playable(story, step.who);
        need_state(find(story, step.id, {"object", {Type::object}}), carried_state);
    } else if (step.op == Op::follow || step.op == Op::stop_following) {
        find(story, step.who, speaker);
    }
}

/// Where only one character can be played, `player` is replaced by its id. Otherwise that is left until it is used.
void name_player(const Story& story, std::string& id) {
    id = story.means_player(id) && story.players.size() == 1 ? story.players.front() : id;
}

bool has_pose(const Story& story, const std::string& who, const std::string& pose) {
    const bool is_player = who.empty() || story.means_player(who);
    return pose == "action" || std::ranges::any_of(story.characters, [&](const auto& each) {
               return (is_player ? story.is_playable(each.first) : each.first == who) && each.second.has_pose(pose);
           });
}

class Linker {
public:
    Linker(Story& story, Diagnostics& diagnostics) : story_(story), diagnostics_(diagnostics) {}

    void link() {
        for (Room& room : story_.rooms) {
            room_ = &room;
            for (const DialogLine& hint : room.hints) {
                link(hint.conditions);
            }
            for (const Barrier& barrier : room.plan->barriers) {
                link(barrier.conditions);
            }
            for (Element& origin : room.origins) {
                link(origin.effect, false);
            }
            for (const std::size_t member : room.members) {
                link(story_.elements[member]);
            }
        }
        room_ = nullptr;
        for (Verb& verb : story_.verbs) {
            for (Steps& steps : verb.replies) {
                link(steps);
            }
        }
        for (const Element& element : story_.elements) {
            if (element.type == Type::animation && !shown_.contains(element.id) && !is_in_a_script(element.id)) {
                story_.doubts.warning(story_.place(element.spot),
                                      fmt::format("no step plays '{}', so it is never seen", element.id),
                                      "what moves all the time is scenery with 'frames'");
            }
        }
    }

private:
    /// A reply for several verbs is there several times, but is one mistake.
    template <class Check>
    void at(SourceLine spot, const Check& check) {
        try {
            if (!diagnostics_.is_full()) {
                check();
            }
        } catch (const Error& error) {
            if (reported_.emplace(spot, error.what()).second) {
                diagnostics_.error(error, story_.place(spot));
            }
        }
    }

    bool is_in_a_script(const std::string& id) const {
        return story_.scripts && std::ranges::any_of(story_.scripts->sources, [&](const auto& each) {
                   return std::ranges::count(each.second.literals, id, &objects::Source::Literal::text) > 0;
               });
    }

    void link(Step& step, bool has_subject) {
        if (step.op == Op::play_animation || step.op == Op::show) {
            shown_.insert(step.id);
        }
        link_step(step, story_, room_);
        if ((step.op == Op::walk || step.op == Op::face) && step.id.empty() && step.numbers.empty() &&
            step.text.empty() && !has_subject) {
            throw Error("nothing was clicked here, so this needs a target");
        }
        if (step.op == Op::pose && !has_pose(story_, step.who, step.text)) {
            const bool is_player = step.who.empty() || story_.means_player(step.who);
            diagnostics_.warning(
                story_.place(step.spot),
                fmt::format("{} has no pose '{}', so 'action' stands in for it", is_player ? "the player" : step.who,
                            step.text),
                fmt::format("add it to 'poses' in characters/{}.yaml", is_player ? story_.players.front() : step.who));
        }
    }

    void link(Steps& steps, bool has_subject = true) {
        const Step* unread = nullptr;
        for (Step& step : steps) {
            at(step.spot, [&] { link(step, has_subject); });
            link(step.conditions);
            for (Steps& branch : step.branches) {
                link(branch, has_subject);
            }
            if (step.op == Op::talk && unread != nullptr && unread->who == step.who) {
                story_.doubts.warning(story_.place(unread->spot), "the next line replaces this one before it is seen",
                                      "steps do not wait for each other: put '- system: [wait]' between the two");
            }
            if (step.op == Op::trigger && &step != &steps.back()) {
                story_.doubts.warning(story_.place((&step + 1)->spot), "this step never runs",
                                      "the trigger before it is a jump");
            }
            const bool may_wait = step.op == Op::wait || step.op == Op::sleep || !step.branches.empty();
            unread = step.op == Op::talk ? &step : (may_wait ? nullptr : unread);
        }
    }

    void link(const Conditions& conditions) {
        for (const Condition& condition : conditions) {
            for (const std::string& text : condition.tests) {
                at(condition.spot, [&] { need_test(story_, condition, text); });
            }
        }
    }

    void link(Action& action, const Element& owner) {
        std::vector<const Element*> tested(action.targets.empty() ? 1 : 0, &owner);
        for (std::string& id : action.targets) {
            name_player(story_, id);
            at(action.spot, [&] { tested.push_back(&find(story_, id, target)); });
        }
        if (!action.targets.empty() && !owner.state_named(carried_state)) {
            story_.doubts.error(story_.place(action.spot),
                                fmt::format("this has a target, but '{}' can never be carried", owner.id),
                                "write 'use A on B' on A, and give A the state 'inventory'");
        }
        for (const std::string& state : action.states) {
            const auto has = [&](const Element* each) { return each->state_named(state).has_value(); };
            if (!tested.empty() && std::ranges::none_of(tested, has)) {
                at(action.spot, [&] { need_state(*tested.front(), state); });
            }
        }
        link(action.conditions);
        link(action.effect);
    }

    void link(DialogLine& line, const Element& dialog) {
        name_player(story_, line.who);
        at(line.spot, [&] { find(story_, line.who.empty() ? story_.players.front() : line.who, speaker); });
        if (!line.go.empty() && !diagnostics_.is_full() && !dialog.line_labelled(line.go)) {
            diagnostics_.error(story_.place(line.spot),
                               fmt::format("no line of '{}' has the id '{}'", dialog.id, line.go),
                               suggest_among(line.go, dialog.lines, &DialogLine::label) + "; and 'end' leaves");
        }
        link(line.conditions);
        link(line.effect);
        for (DialogLine& choice : line.choices) {
            link(choice, dialog);
        }
    }

    void link(Element& element) {
        const bool has_subject = element.type != Type::timer && element.type != Type::region;
        link(element.effect, has_subject);
        link(element.other_effect, has_subject);
        link(element.conditions);
        for (ElementState& state : element.states) {
            link(state.effect);
        }
        for (Action& action : element.actions) {
            link(action, element);
        }
        for (DialogLine& line : element.lines) {
            link(line, element);
        }
        for (Trigger& trigger : element.triggers) {
            link(trigger.effect);
        }
    }

    Story& story_;
    Diagnostics& diagnostics_;
    const Room* room_ = nullptr;
    std::set<std::string> shown_;
    std::set<std::pair<SourceLine, std::string>> reported_;
};

} // namespace

void link_step(Step& step, const Story& story, const Room* room) {
    name_player(story, step.who);
    if (step.op != Op::load) {
        name_player(story, step.id);
    }
    if (const bool aims = step.op == Op::walk || step.op == Op::face; aims && story.element(step.id) == nullptr) {
        if (const Element* origin = room != nullptr ? room->origin(step.id) : nullptr) {
            step.numbers = {origin->at.x, origin->at.y};
            step.id.clear();
        } else if (step.op == Op::face && enum_named<Facing>(step.id)) {
            step.text = std::exchange(step.id, {});
        }
    } else if (step.op == Op::stop_animation && story.element(step.id) == nullptr && has_pose(story, "", step.id)) {
        step = {.op = Op::stop_pose, .spot = step.spot};
    }
    need_links(step, story);
}

std::optional<Error> fault_in(const Step& step, const Story& story) {
    try {
        need_links(step, story);
        for (const Condition& condition : step.conditions) {
            std::ranges::for_each(condition.tests, [&](const std::string& text) { need_test(story, condition, text); });
        }
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    }
}

void check_links(Story& story, Diagnostics& diagnostics) {
    Linker(story, diagnostics).link();
}

} // namespace tickyard::adventure
