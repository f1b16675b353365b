#include "sand/loadout/program.h"

#include "core/text.h"

#include <fmt/core.h>

#include <span>

namespace tickyard::sand {
namespace {

struct Step {
    const Perk* perk;
    int level;
};

struct Reading {
    Cast bullet;
    std::vector<Cast> effects;
    /// Whether any modifier or trigger was left for the bullet.
    bool bullet_changed = false;
};

std::vector<Stack> stacks_of(const Weapon& weapon) {
    std::vector<Stack> stacks;
    for (const std::optional<Stack>& stack : weapon.perks) {
        if (stack) {
            stacks.push_back(*stack);
        }
    }
    return stacks;
}

Reading read(const Ability& ability, std::span<const Stack> stacks, const Armoury& armoury, RunLua run_lua) {
    std::vector<Step> passives;
    std::vector<Step> program;
    for (const Stack& stack : stacks) {
        if (const Perk* perk = armoury.perk(stack.id)) {
            (perk->kind == PerkKind::passive ? passives : program).push_back({perk, stack.level});
        }
    }
    // The modifiers that have been read and not yet spent.
    std::vector<Step> waiting;
    const auto make_cast = [&](const Item& item) {
        Cast cast{&item, item.shot};
        waiting.insert(waiting.begin(), passives.begin(), passives.end());
        for (const auto& [perk, level] : std::exchange(waiting, {})) {
            // An effect's first level is the shot itself.
            perk->modify.apply(cast.stats, item.shot, perk == &item ? level - 1 : level);
            if (!perk->lua.empty()) {
                run_lua(*perk, level, cast.stats);
                confine(cast.stats);
                cast.scripted = true;
            }
            if (!perk->on_impact.empty()) {
                cast.hooks.push_back({perk->name, level});
                cast.scripted = true;
            }
        }
        return cast;
    };

    Reading reading;
    std::optional<Payload> payload;
    for (const Step& step : program) {
        if (payload) {
            payload->perks.push_back({step.perk->name, step.level});
        } else if (step.perk->kind == PerkKind::effect) {
            waiting.insert(waiting.begin(), step);
            reading.effects.push_back(make_cast(*step.perk));
        } else {
            waiting.push_back(step);
            if (step.perk->kind == PerkKind::trigger) {
                payload = {step.perk->when, step.perk->delay, step.level, ability.name};
            }
        }
    }
    reading.bullet_changed = !waiting.empty();
    reading.bullet = make_cast(ability);
    if (payload && !payload->perks.empty()) {
        for (const auto& [perk, level] : passives) {
            payload->perks.push_back({perk->name, level});
        }
        reading.bullet.payload = std::move(payload);
    }
    return reading;
}

std::string words_for(const Cast& cast) {
    const Stats& stats = cast.stats;
    const int count = static_cast<int>(stats.count);
    std::string words = (count != 1 ? fmt::format("{} × ", count) : "") + cast.item->title;
    std::string_view joint = ": ";
    const auto add = [&](bool applies, const std::string& part) {
        words += applies ? fmt::format("{}{}", std::exchange(joint, ", "), part) : "";
    };
    add(stats.damage != 0, short_number(std::round(stats.damage * 10) / 10) + " damage");
    add(stats.blast > 0, fmt::format("blast {:.0f}", stats.blast));
    add(stats.bounces >= 1, counted(static_cast<int>(stats.bounces), "bounce"));
    add(stats.pierce >= 1, fmt::format("pierce {}", static_cast<int>(stats.pierce)));
    add(stats.homing > 0, "homing");
    add(stats.dig > cast.item->shot.dig || stats.dig > 4, fmt::format("digs {:.0f}", stats.dig));
    add(stats.speed != cast.item->shot.speed, fmt::format("speed {:.0f}", stats.speed));
    add(stats.life != cast.item->shot.life, fmt::format("lasts {:.1f}s", stats.life));
    add(!stats.trail.empty(), stats.trail + " trail");
    add(!stats.leaves.empty() && stats.amount >= 1, fmt::format("{:.0f} {}", stats.amount, stats.leaves));
    add(!stats.gives.empty(), stats.gives);
    add(cast.scripted, "scripted");
    return words;
}

void add_lines(const Cast& cast, const std::string& lead, std::size_t depth, const Armoury& armoury,
               std::vector<std::string>& lines) {
    lines.push_back(std::string(2 * depth, ' ') + lead + words_for(cast));
    if (cast.payload) {
        constexpr std::array<std::string_view, 3> moments{"on hit", "on timer", "at its end"};
        const std::string times = cast.payload->times > 1 ? fmt::format(" × {}", cast.payload->times) : "";
        for (const Cast& each : casts_of(*cast.payload, armoury, no_lua)) {
            add_lines(each, fmt::format("{}{} → ", moments[static_cast<std::size_t>(cast.payload->when)], times),
                      depth + 1, armoury, lines);
        }
    }
}

} // namespace

Stats handling_of(const Weapon& weapon, const Armoury& armoury) {
    const Ability* ability = armoury.ability(weapon.id);
    const Stats base = ability != nullptr ? ability->shot : Stats{};
    Stats stats = base;
    for (const std::optional<Stack>& stack : weapon.perks) {
        if (const Perk* perk = stack ? armoury.perk(stack->id) : nullptr;
            perk != nullptr && perk->kind == PerkKind::passive) {
            perk->modify.apply(stats, base, stack->level);
        }
    }
    return stats;
}

std::vector<Cast> turns_of(const Weapon& weapon, const Armoury& armoury, RunLua run_lua) {
    const Ability* ability = armoury.ability(weapon.id);
    if (ability == nullptr) {
        return {};
    }
    Reading reading = read(*ability, stacks_of(weapon), armoury, run_lua);
    reading.effects.insert(reading.effects.begin(), std::move(reading.bullet));
    return std::move(reading.effects);
}

std::vector<Cast> casts_of(const Payload& payload, const Armoury& armoury, RunLua run_lua) {
    const Ability* ability = armoury.ability(payload.ability);
    if (ability == nullptr) {
        return {};
    }
    Reading reading = read(*ability, payload.perks, armoury, run_lua);
    if (reading.effects.empty() || reading.bullet_changed) {
        reading.effects.push_back(std::move(reading.bullet));
    }
    return std::move(reading.effects);
}

std::vector<std::string> describe(const Weapon& weapon, const Armoury& armoury) {
    std::vector<std::string> lines;
    for (const Cast& cast : turns_of(weapon, armoury, no_lua)) {
        add_lines(cast, lines.empty() ? "" : "then ", 0, armoury, lines);
    }
    return lines;
}

} // namespace tickyard::sand
