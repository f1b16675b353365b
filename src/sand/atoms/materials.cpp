#include "sand/atoms/materials.h"

#include "core/suggest.h"
#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::sand {
namespace {

/// Of the atoms of an explosive that catch fire, the share that go off.
constexpr float share_that_blasts = 0.04f;

/// A flame has risen and gone in a tick or two, so it is this much more likely to light what it touches.
constexpr float flame_factor = 6;

} // namespace

Materials::Materials(std::vector<Material> materials, std::span<const ReactionRule> reactions)
    : materials_(std::move(materials)) {
    materials_.insert(materials_.begin(), {{.name = "air", .phase = Phase::gas, .density = 0, .opacity = 0},
                                           {.name = "", .strength = infinity, .code = wall}});
    give_codes();

    std::set<std::pair<Code, Code>> written;
    for (const ReactionRule& line : reactions) {
        const Code a = named(line.a);
        const Code b = line.b ? named(*line.b) : wall;
        const std::array into{named(line.into[0]), line.b ? named(line.into[1]) : air};
        written.insert(std::minmax(a, b));
        // Nothing looks at air for its reactions.
        if (a == air) {
            add(b, a, {{into[1], into[0]}, line.chance, line.blast});
        } else {
            add(a, b, {into, line.chance, line.blast});
        }
    }
    for (const Material& heat : all()) {
        for (const Material& fuel : all()) {
            if ((heat.hot || heat.phase == Phase::fire) && !written.contains(std::minmax(heat.code, fuel.code))) {
                const std::array into{heat.code, burnt(fuel.code)};
                const float chance = std::min(fuel.flammable * (heat.phase == Phase::fire ? flame_factor : 1), 1.0f);
                add(heat.code, fuel.code, {into, fuel.blast > 0 ? chance * share_that_blasts : 0, fuel.blast});
                add(heat.code, fuel.code, {into, chance});
            }
        }
    }
}

void Materials::give_codes() {
    std::vector<Material*> by_density;
    for (Material& material : std::span(materials_).subspan(2)) {
        by_density.push_back(&material);
    }
    std::ranges::stable_sort(by_density, {}, &Material::density);
    int gas = -2 * most_of_a_kind;
    int loose = 2;
    int fixed = first_fixed;
    for (Material* material : by_density) {
        if (material->phase == Phase::fixed) {
            material->code = static_cast<Code>(fixed++);
        } else if (material->phase == Phase::powder || material->phase == Phase::liquid) {
            material->code = static_cast<Code>(loose + (material->phase == Phase::powder ? 1 : 0));
            loose += 2;
        } else {
            material->code = static_cast<Code>(gas);
            gas += 2;
        }
    }
    for (std::size_t place = 0; place < materials_.size(); ++place) {
        places_[byte(materials_[place].code)] = static_cast<std::uint8_t>(place);
    }
}

void Materials::add(Code a, Code b, const Reaction& reaction) {
    if (reaction.chance <= 0) {
        return;
    }
    std::uint16_t& place = pairs_[byte(a)][byte(b)];
    if (place == 0) {
        place = static_cast<std::uint16_t>(reactions_.size());
        reactions_.emplace_back();
    }
    reactions_[place].push_back(reaction);
    reacts_[byte(a)] = true;
    if (a > air) {
        reactive_set_[byte(a) % 16] |= static_cast<std::uint8_t>(1 << a / 16);
    }
}

std::optional<Code> Materials::find(std::string_view name) const {
    const auto found = std::ranges::find(materials_, lower_case(name), &Material::name);
    return found != materials_.end() && !name.empty() ? std::optional(found->code) : std::nullopt;
}

Code Materials::named(std::string_view name) const {
    const std::optional<Code> code = find(name);
    if (!code) {
        throw Error(fmt::format("there is no material called '{}'", name), suggest(name, all()));
    }
    return *code;
}

const Status* Materials::status(std::string_view name) const {
    const auto found = std::ranges::find(statuses, name, &Status::name);
    return found != statuses.end() ? &*found : nullptr;
}

Code Materials::burnt(Code code) const {
    constexpr std::array<std::string_view, 5> by_phase{"ember", "cinder", "blaze", "fire", "fire"};
    const Material& fuel = (*this)[code];
    return named(fuel.burns_into.empty() ? by_phase[static_cast<std::size_t>(fuel.phase)] : fuel.burns_into);
}

} // namespace tickyard::sand
