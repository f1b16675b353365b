#include "objects/bodies/memory.h"

#include "core/state_ranges.h"

namespace tickyard::objects {

bool is_sane(const physics::Contact& contact) {
    return contact.impulse >= 0 && is_in_safe_range(contact);
}

bool is_sane(const JointMemory& joint) {
    return joint.impulses.size() == physics::Joint::most_impulses && is_in_safe_range(joint);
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
