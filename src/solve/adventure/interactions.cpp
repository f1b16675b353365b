#include "solve/adventure/interactions.h"

#include "solve/search_context.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::solve {
namespace {

using namespace adventure;

/// Follows steps through all that they might set off.
class DependencyTracer {
public:
    DependencyTracer(const Story& story, Interaction& interaction) : story_(story), deed_(interaction) {}

    void read(const std::string& id) { deed_.reads.insert(story_.element(id)->index); }

    void read(const Conditions& conditions) {
        for (const Condition& condition : conditions) {
            read(condition.id);
        }
    }

    void trace(const Steps& steps) {
        for (waiting_.push_back(&steps); !waiting_.empty();) {
            const Steps* next = waiting_.back();
            waiting_.pop_back();
            if (traced_.insert(next).second) {
                std::ranges::for_each(*next, [&](const Step& step) { trace(step); });
            }
        }
    }

private:
    void write_progress() { deed_.writes.insert(story_.elements.size()); }

    void trace(const adventure::DialogLine& line) {
        read(line.conditions);
        deed_.occurrences.push_back(occurrence_of(line.text));
        waiting_.push_back(&line.effect);
        for (const adventure::DialogLine& choice : line.choices) {
            write_progress();
            trace(choice);
        }
    }

    void trace(const Step& step) {
        const Element* element = story_.element(step.id);
        switch (step.op) {
        case Op::talk:
            deed_.occurrences.push_back(occurrence_of(step.text));
            break;
        case Op::set_state:
            deed_.writes.insert(element->index);
            deed_.occurrences.push_back(occurrence_of(step.id, step.text));
            if (!step.old.empty()) {
                read(step.id);
            }
            break;
        case Op::show:
        case Op::hide:
            if (element->type == Type::code) {
                write_progress();
                waiting_.push_back(&element->effect);
            } else if (element->can_be_clicked()) {
                deed_.writes.insert(element->index);
            }
            break;
        case Op::load:
            waiting_.push_back(&story_.room(step.id)->origin(step.text)->effect);
            write_progress();
            break;
        case Op::exit:
            deed_.may_finish = true;
            write_progress();
            break;
        case Op::trigger:
            read(step.id);
            std::ranges::for_each(element->states,
                                  [&](const ElementState& state) { waiting_.push_back(&state.effect); });
            break;
        case Op::dialog:
            waiting_.push_back(&element->effect);
            std::ranges::for_each(element->lines, [&](const adventure::DialogLine& line) { trace(line); });
            break;
        case Op::add:
            read(step.id);
            deed_.writes.insert(element->index);
            std::ranges::for_each(element->triggers, [&](const Trigger& each) { waiting_.push_back(&each.effect); });
            break;
        default:
            break;
        }
    }

    const Story& story_;
    Interaction& deed_;
    std::vector<const Steps*> waiting_;
    std::set<const Steps*> traced_;
};

bool is_at_hand(const World& world, const Element& element) {
    return world.is_here(element) || world.is_carried(element);
}

} // namespace

Hash occurrence_of(const Element& owner, const Action& action) {
    return hash_combine(owner.index + 1, static_cast<Hash>(&action - owner.actions.data()));
}

Hash occurrence_of(std::string_view line) {
    return hash_bytes(line);
}

Hash occurrence_of(std::string_view id, std::string_view state) {
    return hash_bytes(state, hash_bytes(id));
}

std::string Interaction::command() const {
    return fmt::format("{} {}{}", name_of(verb), owner->id, target != nullptr ? " " + target->id : "");
}

bool Interaction::is_possible(const World& world) const {
    if (hint != nullptr) {
        return world.holds(hint->conditions);
    }
    const Element* other = target != nullptr ? world.element(target->id) : nullptr;
    return is_at_hand(world, *owner) && (other == nullptr || (world.is_carried(*owner) && is_at_hand(world, *other))) &&
           world.action_for(verb, *owner, other) == action;
}

Interactions::Interactions(const Story& story) : story_(story), lists_(story.elements.size() + story.rooms.size()) {
    std::ranges::for_each(story.elements, [&](const Element& owner) { add_actions(owner); });
    for (std::size_t verb = 0; verb < story.defaults.size(); ++verb) {
        add_replies(static_cast<Verb>(verb));
    }
    for (std::size_t room = 0; room < story.rooms.size(); ++room) {
        for (const adventure::DialogLine& hint : story.rooms[room].hints) {
            Interaction interaction{.hint = &hint, .occurrences = {occurrence_of(hint.text)}};
            DependencyTracer(story, interaction).read(hint.conditions);
            add(std::move(interaction), {}, story.elements.size() + room);
        }
    }
    // What nothing changes is the same in every state.
    for (Interaction& interaction : all_) {
        std::erase_if(interaction.reads, [&](std::size_t element) { return !writers_.contains(element); });
    }
}

void Interactions::add(Interaction interaction, const std::vector<const Steps*>& effects, std::size_t list) {
    DependencyTracer tracer(story_, interaction);
    for (const Element* element : {interaction.owner, interaction.target}) {
        if (element != nullptr) {
            tracer.read(element->id);
        }
    }
    // An earlier entry for the verb may stand in its way.
    for (const Action& entry :
         interaction.owner != nullptr ? std::span(interaction.owner->actions) : std::span<const Action>()) {
        if (std::ranges::count(entry.verbs, interaction.verb) > 0 &&
            (interaction.action == nullptr || &entry <= interaction.action)) {
            tracer.read(entry.conditions);
        }
    }
    std::ranges::for_each(effects, [&](const Steps* steps) { tracer.trace(*steps); });
    std::erase(interaction.occurrences, occurrence_of(""));
    for (const std::size_t element : interaction.writes) {
        writers_[element].push_back(all_.size());
    }
    lists_[list].push_back(all_.size());
    all_.push_back(std::move(interaction));
}

void Interactions::add_actions(const Element& owner) {
    for (const Action& action : owner.actions) {
        std::vector<const Element*> targets(action.targets.empty() ? 1 : 0);
        std::ranges::transform(action.targets, std::back_inserter(targets),
                               [&](const std::string& id) { return story_.element(id); });
        for (const Element* target : targets) {
            for (const Verb verb : action.verbs) {
                add({.verb = verb,
                     .owner = &owner,
                     .target = target,
                     .action = &action,
                     .occurrences = {occurrence_of(owner, action)}},
                    {&action.effect}, owner.index);
            }
        }
    }
}

/// Most only say something, and are left out.
void Interactions::add_replies(Verb verb) {
    std::vector<const Steps*> effects;
    Interaction trial;
    for (const Steps& steps : story_.defaults[static_cast<std::size_t>(verb)]) {
        DependencyTracer(story_, trial).trace(*effects.emplace_back(&steps));
    }
    if (trial.writes.empty()) {
        return;
    }
    replies_matter_ = true;
    for (const Element& owner : story_.elements) {
        if (owner.can_be_clicked()) {
            add({verb, &owner}, effects, owner.index);
        }
        for (const Element& target :
             owner.state_named(carried_state) ? std::span(story_.elements) : std::span<const Element>()) {
            if (target.can_be_clicked() && &target != &owner && (verb == Verb::use || verb == Verb::give)) {
                add({verb, &owner, &target}, effects, owner.index);
            }
        }
    }
}

std::vector<std::size_t> Interactions::possible(const World& world) const {
    std::set<std::size_t> lists(world.room().members.begin(), world.room().members.end());
    lists.insert(story_.elements.size() + static_cast<std::size_t>(&world.room() - story_.rooms.data()));
    lists.insert(world.element(story_.player)->index);
    for (const std::string& id : world.state.inventory) {
        lists.insert(story_.element(id)->index);
    }
    std::vector<std::size_t> found;
    for (const std::size_t list : lists) {
        for (const std::size_t index : lists_[list]) {
            const Interaction& interaction = all_[index];
            const bool repeats = !found.empty() && interaction.action != nullptr &&
                                 all_[found.back()].action == interaction.action &&
                                 all_[found.back()].target == interaction.target;
            if (!repeats && interaction.is_possible(world)) {
                found.push_back(index);
            }
        }
    }
    return found;
}

Elements Interactions::slice_with(Elements wanted) const {
    wanted.insert(story_.elements.size());
    for (std::vector<std::size_t> waiting(wanted.begin(), wanted.end()); !waiting.empty();) {
        const auto writers = writers_.find(waiting.back());
        waiting.pop_back();
        for (const std::size_t index :
             writers != writers_.end() ? std::span(writers->second) : std::span<const std::size_t>()) {
            std::ranges::copy_if(all_[index].reads, std::back_inserter(waiting),
                                 [&](std::size_t read) { return wanted.insert(read).second; });
        }
    }
    return wanted;
}

Elements Interactions::everything() const {
    Elements all{story_.elements.size()};
    for (const auto& [element, writers] : writers_) {
        all.insert(element);
    }
    return all;
}

} // namespace tickyard::solve
