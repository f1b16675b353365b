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
const Sort stateful{"object, action, scenery or animation",
                    {Type::object, Type::action, Type::scenery, Type::animation}};
const Sort testable{"object, action or integer",
                    {Type::object, Type::action, Type::scenery, Type::animation, Type::integer}};

template <class Range, class Name>
std::string suggest_among(std::string_view word, const Range& range, Name name) {
    std::vector<std::string> names = transformed(range, name);
    std::erase(names, "");
    return suggest(word, names);
}

// Each of these throws an Error.

const Element& find(const Story& story, const std::string& id, const Sort& sort) {
    const auto fits = [&](const Element& element) { return std::ranges::count(sort.types, element.type) > 0; };
    const Element* found = story.element(id);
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
                                           : suggest_among(state, element.states, &ElementState::id));
    }
}

void need_origin(const Story& story, const std::string& id, const std::string& origin) {
    const Room* room = story.room(id);
    if (room == nullptr) {
        throw Error(fmt::format("there is no room called '{}'", id), suggest_among(id, story.rooms, &Room::id));
    }
    if (room->origin(origin) == nullptr) {
        throw Error(fmt::format("the room '{}' has no origin '{}'", id, origin),
                    suggest_among(origin, room->origins, &Element::id));
    }
}

void need_links(const Step& step, const Story& story) {
    const auto need = [&](Type type) { find(story, step.id, {name_of(type), {type}}); };
    if (step.op == Op::talk && !step.who.empty() && story.element(step.who) == nullptr) {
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
    } else if (step.op == Op::place || ((step.op == Op::walk || step.op == Op::face) && !step.id.empty())) {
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
    } else if (step.op == Op::trigger) {
        need(Type::action);
    } else if (step.op == Op::dialog) {
        need(Type::dialog);
    } else if (step.op == Op::add) {
        need(Type::integer);
    }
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
            for (Element& origin : room.origins) {
                link(origin.effect, false);
            }
            for (const std::size_t member : room.members) {
                link(story_.elements[member]);
            }
        }
        room_ = nullptr;
        for (std::vector<Steps>& replies : story_.defaults) {
            for (Steps& steps : replies) {
                link(steps);
            }
        }
        for (const Element& element : story_.elements) {
            if (element.type == Type::animation && !shown_.contains(element.id)) {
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

    /// `player` means whoever that is, unless something has it for an id.
    void name_player(std::string& id) const {
        id = id == "player" && story_.element(id) == nullptr ? story_.player : id;
    }

    void link(Step& step, bool has_subject) {
        name_player(step.who);
        if (step.op != Op::load) {
            name_player(step.id);
        }
        const bool aims = step.op == Op::walk || step.op == Op::face;
        if (const Element* origin = aims && room_ != nullptr ? room_->origin(step.id) : nullptr;
            origin != nullptr && story_.element(step.id) == nullptr) {
            step.numbers = {origin->at.x, origin->at.y};
            step.id.clear();
        }
        if (aims && step.id.empty() && step.numbers.empty() && !has_subject) {
            throw Error("nothing was clicked here, so this needs a target");
        }
        const auto player = story_.characters.find(story_.player);
        const bool names_pose = step.op == Op::stop_animation && story_.element(step.id) == nullptr;
        if (const std::string& pose = names_pose ? step.id : step.text;
            player != story_.characters.end() && (pose == "action" || player->second.poses.contains(pose))) {
            step = names_pose ? Step{.op = Op::stop_pose, .spot = step.spot} : step;
        } else if (step.op == Op::pose) {
            diagnostics_.warning(story_.place(step.spot),
                                 fmt::format("the player has no pose '{}', so 'action' stands in for it", pose),
                                 fmt::format("add it to 'poses' in characters/{}.yaml", story_.player));
        }
        if (step.op == Op::play_animation || step.op == Op::show) {
            shown_.insert(step.id);
        }
        need_links(step, story_);
    }

    void link(Steps& steps, bool has_subject = true) {
        const Step* unread = nullptr;
        for (Step& step : steps) {
            at(step.spot, [&] { link(step, has_subject); });
            if (step.op == Op::talk && unread != nullptr && unread->who == step.who) {
                story_.doubts.warning(story_.place(unread->spot), "the next line replaces this one before it is seen",
                                      "steps do not wait for each other: put '- system: [wait]' between the two");
            }
            if (step.op == Op::trigger && &step != &steps.back()) {
                story_.doubts.warning(story_.place((&step + 1)->spot), "this step never runs",
                                      "the trigger before it is a jump");
            }
            unread = step.op == Op::talk ? &step : (step.op == Op::wait || step.op == Op::sleep ? nullptr : unread);
        }
    }

    void link(const Conditions& conditions) {
        for (const Condition& condition : conditions) {
            for (const std::string& text : condition.tests) {
                at(condition.spot, [&] {
                    const Element& element = find(story_, condition.id, testable);
                    const Test test(text);
                    if (element.type != Type::integer) {
                        need_state(element, test.above == test.below ? test.value : text);
                    } else if (!parse_whole(test.value)) {
                        throw Error(fmt::format("the integer '{}' cannot be '{}'", element.id, text),
                                    "write a whole number, or a comparison in quotes such as \">= 3\"");
                    }
                });
            }
        }
    }

    void link(Action& action, const Element& owner) {
        std::vector<const Element*> tested(action.targets.empty() ? 1 : 0, &owner);
        for (std::string& id : action.targets) {
            name_player(id);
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
        name_player(line.who);
        at(line.spot, [&] { find(story_, line.who.empty() ? story_.player : line.who, speaker); });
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
        link(element.effect);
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

std::optional<Error> fault_in(const Step& step, const Story& story) {
    try {
        need_links(step, story);
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    }
}

void check_links(Story& story, Diagnostics& diagnostics) {
    Linker(story, diagnostics).link();
}

} // namespace tickyard::adventure
