// Everything that changes while a sand level is played, but for its scripts' own.
#pragma once

#include "sand/bodies/character.h"
#include "tickyard/core/random.h"
#include "tickyard/sim/input.h"

namespace tickyard::sand {

enum class BlockKind : std::uint8_t { pickup, chest };

constexpr std::array<std::string_view, 2> names_of(BlockKind /*unused*/) {
    return {"pickup", "chest"};
}

constexpr Cell size_of(BlockKind kind) {
    return kind == BlockKind::chest ? Cell{12, 10} : Cell{8, 8};
}

/// A block body.
struct Block {
    std::uint32_t id = 0;
    BlockKind kind = BlockKind::pickup;
    std::string name;
    /// Of the line of the level that made it, or 0.
    Hash source = 0;
    Box box;
    bool stuck = false;
    bool open = false;

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("kind", self.kind);
        field("name", self.name);
        field("source", self.source);
        field("box", self.box);
        field("stuck", self.stuck);
        field("open", self.open);
    }
};

struct Player {
    Character body;
    /// False for one whom the level does not list and nobody has played yet.
    bool joined = false;
    /// Of unit length.
    Vec2 aim{1, 0};
    Buttons held;
    std::int32_t dead_ticks = 0;
    /// Cells walked, for the view's legs.
    float stride = 0;

    bool is_in_play() const { return joined && body.is_alive(); }

    static void fields(auto& self, auto&& field) {
        field("body", self.body);
        field("joined", self.joined);
        field("aim", self.aim);
        field("held", self.held);
        field("dead_ticks", self.dead_ticks);
        field("stride", self.stride);
    }
};

/// What a player has in a level with no characters.
struct Brush {
    /// Once it has been moved or used.
    bool shown = false;
    Vec2 at;
    /// The mouse takes it over by moving.
    std::optional<Pointer> pointer;
    bool follows_pointer = false;
    std::string material = "sand";
    std::int32_t radius = 4;
    Buttons held;
    /// The button went down on the palette, so it paints nothing until it comes up.
    bool choosing = false;

    static void fields(auto& self, auto&& field) {
        field("shown", self.shown);
        field("at", self.at);
        field("pointer", self.pointer);
        field("follows_pointer", self.follows_pointer);
        field("material", self.material);
        field("radius", self.radius);
        field("held", self.held);
        field("choosing", self.choosing);
    }
};

struct State {
    std::string level;
    /// Since the level began.
    std::int64_t tick = 0;
    std::uint64_t seed = 0;
    Random random;
    Atoms atoms;
    Particles particles;
    /// By each of the level's emitters.
    std::vector<std::int32_t> emitted;
    RigidBodies rigid;
    std::vector<Block> blocks;
    std::uint32_t next_id = 1;
    std::vector<Player> players;
    std::vector<Brush> brushes;
    /// The point at the middle of the picture, and how much it is enlarged. They say where the mouse points.
    Vec2 camera;
    float zoom = 1;
    /// Counts the camera's jumps.
    std::uint32_t cuts = 0;

    static void fields(auto& self, auto&& field) {
        field("level", self.level);
        field("tick", self.tick);
        field("seed", self.seed);
        field("random", self.random);
        field("atoms", self.atoms);
        field("particles", self.particles);
        field("emitted", self.emitted);
        field("rigid", self.rigid);
        field("blocks", self.blocks);
        field("next_id", self.next_id);
        field("players", self.players);
        field("brushes", self.brushes);
        field("camera", self.camera);
        field("zoom", self.zoom);
        field("cuts", self.cuts);
    }
};

} // namespace tickyard::sand
