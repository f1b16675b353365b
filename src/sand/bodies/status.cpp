#include "sand/bodies/status.h"

namespace tickyard::sand {
namespace {

/// Saves keep the built-in statuses in fields of their own. Null for any other.
auto* field_of(auto& character, std::string_view status) {
    return status == "burning" ? &character.burning
           : status == "wet"   ? &character.wet
                               : (status == "poisoned" ? &character.poisoned : nullptr);
}

} // namespace

std::int32_t ticks_of(const Character& character, std::string_view status) {
    if (const std::int32_t* field = field_of(character, status)) {
        return *field;
    }
    const auto found = std::ranges::find(character.statuses, status, &Affliction::status);
    return found != character.statuses.end() ? found->ticks : 0;
}

void set_status(Character& character, std::string_view status, std::int32_t ticks) {
    if (std::int32_t* field = field_of(character, status)) {
        *field = ticks;
        return;
    }
    std::erase_if(character.statuses, [&](const Affliction& each) { return each.status == status; });
    if (ticks > 0) {
        character.statuses.push_back({std::string(status), ticks});
    }
}

void afflict(Character& character, const Physique& physique, std::string_view status, const Materials& materials) {
    if (const Status* known = materials.status(status); known != nullptr && !physique.is_immune_to(status)) {
        set_status(character, status, known->ticks);
    }
}

float run_statuses(Character& character, const Physique& physique, const GridContext& context) {
    const Materials& materials = context.materials;
    for (const Status& status : materials.statuses) {
        set_status(character, status.name, std::max(ticks_of(character, status.name), 1) - 1);
    }
    float from_touch = 0;
    Code last = air;
    character.box.area.grown(1).for_each([&](Cell cell) {
        const Code code = context.atoms.code(cell);
        if (code != std::exchange(last, code) && !physique.is_immune_to(materials[code].name)) {
            afflict(character, physique, materials[code].gives, materials);
            from_touch = std::max(from_touch, materials[code].damage);
        }
    });
    for (const Status& status : materials.statuses) {
        for (const std::string& cured : status.cures) {
            set_status(character, cured, ticks_of(character, status.name) > 0 ? 0 : ticks_of(character, cured));
        }
    }
    float from_statuses = 0;
    for (const Status& status : materials.statuses) {
        from_statuses += ticks_of(character, status.name) > 0 ? status.damage : 0;
    }
    return (from_touch + from_statuses) / 60;
}

float speed_factor(const Character& character, const Materials& materials) {
    float factor = 1;
    for (const Status& status : materials.statuses) {
        factor = std::min(factor * (ticks_of(character, status.name) > 0 ? status.speed : 1), 8.0f);
    }
    return factor;
}

} // namespace tickyard::sand
