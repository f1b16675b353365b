#include "objects/components/sleepers.h"

namespace tickyard::objects {
namespace {

/// Whether its move can depend on more than a `Sleeper` records.
bool is_tied_to_others(const ScriptContext& context, const Object& object) {
    return object.parent != 0 || !object.children().empty() ||
           std::ranges::count(context.state.squeezes.value, object.id, &Squeeze::body) > 0;
}

} // namespace

Sleepers::Sleepers(ScriptContext& context, std::vector<Sleeper>& list)
    : context_(context), now_(list), earlier_(std::exchange(list, {})) {
    now_.reserve(earlier_.size());
}

Hash Sleepers::level() {
    level_ = level_ ? *level_ : context_.space.level_revision();
    return *level_;
}

Hash Sleepers::neighbours_in(const Bounds& reach) const {
    const Store& store = context_.store;
    Hash sum = 0;
    context_.space.colliders(blocking_layers).visit_near(reach, {blocking_layers}, [&](const Collider& other) {
        sum += hash_at(hash_bytes({reinterpret_cast<const char*>(&other), sizeof other}),
                       store.get(*store.find(other.id), Slot::tag));
    });
    return sum;
}

bool Sleepers::stays_asleep(Id id) {
    while (next_ < earlier_.size() && earlier_[next_].id < id) {
        ++next_;
    }
    if (next_ == earlier_.size() || earlier_[next_].id != id) {
        return false;
    }
    Sleeper& sleeper = earlier_[next_];
    const Object& object = *context_.store.find(id);
    if (object.hash != sleeper.own || context_.dt_of(object) != sleeper.dt || object.prototype != sleeper.prototype ||
        is_tied_to_others(context_, object)) {
        return false;
    }
    if (!sleeper.reach.empty()) {
        const ColliderIndex& index = context_.space.blocking_index();
        const bool disturbed = index.may_have_changed(sleeper.reach, std::exchange(sleeper.revision, index.revision()));
        if (level() != sleeper.level || (disturbed && neighbours_in(sleeper.reach) != sleeper.neighbours)) {
            return false;
        }
    }
    now_.push_back(sleeper);
    return true;
}

void Sleepers::put_to_sleep(const Mover& mover, float wanted) {
    const Object& object = mover.object;
    const auto is_bound = [&](const Property& each) { return object.raw(each.slot).as<Binding>() != nullptr; };
    if (!object.raw(Slot::goal).is_nil() || object.is_bound() || is_tied_to_others(context_, object) ||
        std::ranges::any_of(context_.scripts.catalogue.properties_of(Slot::locomotion), is_bound)) {
        return;
    }
    Sleeper& sleeper = now_.emplace_back(Sleeper{object.id, object.hash, object.prototype});
    sleeper.dt = mover.dt;
    if (mover.shape) {
        // Beyond all that a slider or a walker feels for: a step up, the steepest slope down, and its own width.
        sleeper.reach = mover.shape->bounds().grown(8 * wanted + 2 * (mover.rules.step + mover.shape->radius) + 0.1f);
        sleeper.level = level();
        sleeper.neighbours = neighbours_in(sleeper.reach);
        sleeper.revision = context_.space.blocking_index().revision();
    }
}

} // namespace tickyard::objects
