#include "sand/loadout/armoury.h"

#include "tickyard/core/maths.h"

namespace tickyard::sand {

void confine(Stats& stats) {
    for (const Stat& stat : stat_table) {
        stats.*stat.member = std::clamp(stats.*stat.member, stat.low, stat.high);
    }
}

void PerkEffect::apply(Stats& stats, const Stats& base, int levels) const {
    if (levels < 1) {
        return;
    }
    constexpr double largest_factor = 1e9;
    for (const auto& [member, how, by] : numbers) {
        if (how == Number::How::multiply) {
            stats.*member *= static_cast<float>(std::min(portable::pow(by, levels), largest_factor));
        } else {
            stats.*member += by * static_cast<float>(levels) * (how == Number::How::add_share ? base.*member : 1);
        }
    }
    confine(stats);
    stats.trail = trail.empty() ? stats.trail : trail;
    stats.leaves = leaves.empty() ? stats.leaves : leaves;
    stats.gives = gives.empty() ? stats.gives : gives;
    stats.colour = colour.value_or(stats.colour);
}

const Ability* Armoury::ability(std::string_view name) const {
    const auto found = std::ranges::find(abilities, name, &Ability::name);
    return found != abilities.end() ? &*found : nullptr;
}

const Perk* Armoury::perk(std::string_view name) const {
    const auto found = std::ranges::find(perks, name, &Perk::name);
    return found != perks.end() ? &*found : nullptr;
}

} // namespace tickyard::sand
