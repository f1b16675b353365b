#include "objects/components/systems.h"

namespace tickyard::objects {
namespace {

const Property& built_in_property(Slot slot) {
    return built_in_properties()[static_cast<std::size_t>(slot)];
}

Data particle_look(FunctionRef<Data(const Property&)> value_of) {
    std::vector<Entry> entries;
    for (const Property& property : particle_look_properties()) {
        if (Data value = value_of(property); value != property.fallback) {
            entries.emplace_back(property.name, std::move(value));
        }
    }
    return record(std::move(entries));
}

/// Its direction is turned into the world's axes.
Data emitter_look(const ScriptContext& context, const Object& emitter, Rotation turn) {
    return particle_look([&](const Property& property) -> Data {
        Data value = context.store.get(emitter, property.slot);
        if (property.slot != Slot::particle_direction || turn.w == 1) {
            return value;
        }
        return turn * (value.is_nil() ? upwards(context.scripts) : value.get<Vector>().narrow());
    });
}

void end_emission(Emissions& all, const Emission& emission) {
    if (std::ceil(emission.first) < emission.first + emission.count) {
        all.ended.push_back(emission);
    }
}

/// Brings an emitter's emission up to the present, first starting another if one straight line no longer describes it.
void advance_emission(ScriptContext& context, const Object& emitter, Emission& emission) {
    const Pose pose = context.store.world_pose(emitter);
    const Vec3 here = pose * context.store.point(emitter, Slot::particle_offset);
    // Shorter pieces would follow a curve more closely, but a long trail would then have thousands.
    const bool is_ripe = emission.seconds >= std::max(0.04, emission.life / 60);
    const bool is_new = emission.look.data.is_nil();
    const bool jumped = is_new || length(here - emission.to) > longest_scripted_step(context.scripts);
    if (jumped || is_ripe) {
        const Data look = emitter_look(context, emitter, pose.rotation);
        const bool changed = look != emission.look.data;
        if (jumped || changed || here != emission.to || emission.from != emission.to) {
            end_emission(context.state.emissions.value, emission);
            emission.look.data = changed ? look : emission.look.data;
            emission.from = emission.to = jumped ? here : emission.to;
            emission.start += std::exchange(emission.seconds, 0);
            emission.first += std::exchange(emission.count, 0);
            emission.life = look_value(look, Slot::particle_life).number();
        }
    }
    if (const double seconds = context.state.clock_of(emission) - emission.start; seconds > emission.seconds) {
        emission.to = here;
        emission.seconds = seconds;
        emission.count = seconds * look_value(emission.look.data, Slot::particle_rate).number();
    }
}

} // namespace

std::span<const Property> particle_look_properties() {
    return {&built_in_property(Slot::particle_rate), &built_in_property(Slot::particle_order) + 1};
}

Data look_value(const Data& look, Slot slot) {
    // A save can hold anything.
    const Property& property = built_in_property(slot);
    return try_conform(property, look[property.name]).value_or(property.fallback);
}

void add_burst(ScriptContext& context, Vec3 at, std::int64_t count, const Data& options) {
    std::vector<Emission>& ended = context.state.emissions.value.ended;
    if (ended.size() >= 2 * Emissions::most) {
        return;
    }
    const Data look = particle_look([&](const Property& property) {
        return options[property.name].is_nil() ? property.fallback : options[property.name];
    });
    // It leaves the game's own generator alone, so adding a burst changes nothing that happens.
    ended.push_back({.seed = Random{static_cast<std::uint64_t>(context.state.tick) << 16 | ended.size()}.next(),
                     .look = {look},
                     .from = at,
                     .to = at,
                     .unscaled = context.is_unscaled(),
                     .life = look_value(look, Slot::particle_life).number(),
                     .count = static_cast<double>(count)});
    ended.back().start = context.state.clock_of(ended.back());
}

void run_particles(ScriptContext& context) {
    Emissions& all = context.state.emissions.value;
    std::vector<Emission> before = std::exchange(all.running, {});
    auto next = before.begin();
    context.store.for_each_with(Slot::particles, [&](const Object& emitter) {
        if (!context.store.flag(emitter, Slot::emitting)) {
            return;
        }
        const bool unscaled = emitter.has(Slot::unscaled);
        const auto goes_on = [&] { return next->source == emitter.id && next->unscaled == unscaled; };
        for (; next != before.end() && next->source <= emitter.id && !goes_on(); ++next) {
            end_emission(all, *next);
        }
        if (next != before.end() && goes_on()) {
            all.running.push_back(std::move(*next++));
        } else {
            const auto seed =
                static_cast<std::uint64_t>(emitter.id) << 32 ^ static_cast<std::uint64_t>(context.state.tick);
            all.running.push_back({.source = emitter.id, .seed = Random{seed}.next(), .unscaled = unscaled});
            all.running.back().start = context.state.clock_of(all.running.back());
        }
        advance_emission(context, emitter, all.running.back());
    });
    std::for_each(next, before.end(), [&](const Emission& each) { end_emission(all, each); });

    std::erase_if(all.ended, [&](const Emission& each) {
        return each.start + each.seconds + each.life < context.state.clock_of(each);
    });
    all.ended.erase(all.ended.begin(),
                    all.ended.end() - static_cast<std::ptrdiff_t>(std::min(all.ended.size(), Emissions::most)));
}

} // namespace tickyard::objects
