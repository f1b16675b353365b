#include "objects/bodies/memory.h"

#include "core/state_ranges.h"
#include "objects/space/collider.h"

namespace tickyard::objects {
namespace {

bool is_asleep(const Store& store, Id part) {
    const Object* object = store.find(part);
    const Object* body = object != nullptr ? body_of(store, *object) : nullptr;
    return body != nullptr && store.whole(*body, Slot::island) != 0;
}

} // namespace

bool is_sane(const physics::Contact& contact) {
    return contact.impulse >= 0 && is_in_safe_range(contact);
}

bool is_sane(const JointMemory& joint) {
    return joint.impulses.size() == physics::Joint::most_impulses && is_in_safe_range(joint);
}

void hand_over(const Store& store, bool asleep, Impulses& from, Impulses& to) {
    const auto move = [&](auto& source, auto& target, auto&& sleeps) {
        std::erase_if(source,
                      [&](const auto& each) { return sleeps(each) == asleep && (target.push_back(each), true); });
    };
    move(from.contacts, to.contacts,
         [&](const physics::Contact& each) { return is_asleep(store, each.a) || is_asleep(store, each.b); });
    move(from.joints, to.joints, [&](const JointMemory& each) { return is_asleep(store, each.id); });
    std::ranges::stable_sort(to.joints, {}, &JointMemory::id);
}

void rescale(Impulses& impulses, float seconds) {
    const float ratio = impulses.seconds > 0 ? seconds / impulses.seconds : 1;
    impulses.seconds = seconds;
    if (ratio == 1) {
        return;
    }
    for (physics::Contact& contact : impulses.contacts) {
        contact.impulse *= ratio;
        contact.friction *= ratio;
    }
    for (JointMemory& joint : impulses.joints) {
        std::ranges::for_each(joint.impulses, [&](float& each) { each *= ratio; });
    }
    std::erase_if(impulses.contacts, [](const physics::Contact& each) { return !is_sane(each); });
    std::erase_if(impulses.joints, [](const JointMemory& each) { return !is_sane(each); });
}

const Impulses& SharedImpulses::operator*() const {
    static const Impulses none;
    return shared_ ? *shared_ : none;
}

std::size_t SharedImpulses::unshared_bytes(const SharedImpulses* earlier) const {
    if (!shared_ || (earlier != nullptr && earlier->shared_ == shared_)) {
        return 0;
    }
    return shared_->contacts.capacity() * sizeof(physics::Contact) + shared_->joints.size() * 2 * sizeof(JointMemory);
}

Value SharedImpulses::to_value() const {
    return shared_ ? tickyard::to_value(*shared_) : Value();
}

void SharedImpulses::read(const Value& value) {
    std::optional<Impulses> impulses;
    detail::read(value, impulses);
    const auto are_sane = [](const auto& list) {
        return std::ranges::all_of(list, [](const auto& each) { return is_sane(each); });
    };
    if (impulses && !(are_sane(impulses->contacts) && are_sane(impulses->joints) && impulses->seconds > 0 &&
                      impulses->seconds <= 1 && std::ranges::is_sorted(impulses->joints, {}, &JointMemory::id))) {
        throw Error(" is out of range");
    }
    *this = impulses ? SharedImpulses(std::move(*impulses)) : SharedImpulses();
}

} // namespace tickyard::objects
