// The rule tables: what each material is, and what happens where two meet.
#pragma once

#include "sand/atoms/atom.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tickyard::sand {

/// Fire is a gas that is hot.
enum class Phase : std::uint8_t { fixed, powder, liquid, gas, fire };

constexpr std::array<std::string_view, 5> names_of(Phase /*unused*/) {
    return {"fixed", "powder", "liquid", "gas", "fire"};
}

/// What a character catches from an atom or a shot.
struct Status {
    std::string name;
    /// How long it lasts after the last touch.
    std::int32_t ticks = 180;
    /// Health a second. Below 0 it heals.
    float damage = 0;
    /// What it multiplies the character's speed by.
    float speed = 1;
    /// The statuses that it ends and keeps off.
    std::vector<std::string> cures;
    Vec3 colour{1, 1, 1};
    /// Whether its specks fall from the character, instead of rising.
    bool drips = false;
};

struct Material {
    std::string name;
    Phase phase = Phase::fixed;
    /// Water is 1. Every gas is lighter than air, whatever this says.
    float density = 1;
    Vec3 colour{0.6f, 0.6f, 0.6f};
    float opacity = 1;
    /// How far its atoms' colours differ, as a share.
    float grain = 0.1f;
    /// A built-in pattern, a picture's file, or empty.
    std::string texture;
    /// How much light it gives, 0..1.
    float glow = 0;
    /// The chance in each tick that it catches fire from something hot beside it. A flame has more.
    float flammable = 0;
    /// Empty for the usual one of its phase.
    std::string burns_into;
    /// The radius of the explosions that some of its atoms make as they catch.
    float blast = 0;
    bool hot = false;
    /// A liquid's cells a tick sideways. Below 1 it creeps.
    float flow = 5;
    /// A blast or a bullet with no more power than this leaves a fixed atom where it is.
    float strength = 1;
    /// A status, or empty.
    std::string gives;
    /// Health a second, to a character who touches it.
    float damage = 0;
    /// Whether the sandbox's palette has it.
    bool listed = true;

    Code code = air;
};

/// One line of the table, as it is written. With no `b`, `a` changes by itself.
struct ReactionRule {
    std::string a;
    std::optional<std::string> b;
    std::array<std::string, 2> into;
    float chance = 1;
    float blast = 0;
};

struct Reaction {
    std::array<Code, 2> into{};
    /// In each tick, for each pair that touches.
    float chance = 1;
    float blast = 0;
};

/// Codes as bits: bit `code / 16` of byte `code % 16`, which a vector can look up.
using CodeSet = std::array<std::uint8_t, 16>;

class Materials {
public:
    /// The limit for each of three groups: gases, liquids with powders, and fixed materials.
    static constexpr int most_of_a_kind = 41;

    /// Every name that the reactions and materials use is one of the materials', or `air`.
    Materials(std::vector<Material> materials, std::span<const ReactionRule> reactions);

    /// In the order they were written.
    std::span<const Material> all() const { return std::span(materials_).subspan(2); }

    const Material& operator[](Code code) const { return materials_[places_[byte(code)]]; }

    /// It finds air too.
    std::optional<Code> find(std::string_view name) const;

    /// The same, but it throws an Error that suggests others.
    Code named(std::string_view name) const;

    /// The reactions of `a` beside `b`, or with `wall` those of `a` alone. The first whose roll succeeds wins.
    std::span<const Reaction> reactions(Code a, Code b) const { return reactions_[pairs_[byte(a)][byte(b)]]; }

    /// Whether it is the `a` of any reaction.
    bool reacts(Code code) const { return reacts_[byte(code)]; }

    /// The materials that react and are heavier than air.
    const CodeSet& reactive_set() const { return reactive_set_; }

    /// What it turns into when it catches fire.
    Code burnt(Code code) const;

    /// Null if there is none.
    const Status* status(std::string_view name) const;

    std::vector<Status> statuses;

private:
    static std::size_t byte(Code code) { return static_cast<std::uint8_t>(code); }

    void give_codes();
    void add(Code a, Code b, const Reaction& reaction);

    /// Air and the wall come first.
    std::vector<Material> materials_;
    std::array<std::uint8_t, 256> places_{};
    /// Places in `reactions_`, whose first list is empty.
    std::vector<std::array<std::uint16_t, 256>> pairs_{256};
    std::vector<std::vector<Reaction>> reactions_{1};
    std::array<bool, 256> reacts_{};
    CodeSet reactive_set_{};
};

} // namespace tickyard::sand
