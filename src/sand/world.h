#pragma once

#include "objects/world.h"
#include "sand/level/design.h"
#include "sand/state.h"
#include "tickyard/core/fields.h"

namespace tickyard::sand {

inline constexpr int tick_rate = 60;

/// Scripts and drops can make no more than these.
inline constexpr std::size_t most_enemies = 1000;
inline constexpr std::size_t most_blocks = 1000;
inline constexpr std::size_t most_exits = 64;

/// Something that has happened and is shown for a moment. It is no part of the state: nothing reads it but the view.
struct Flash {
    enum class Kind : std::uint8_t { blast, sparks, puff, damage };

    Kind kind = Kind::sparks;
    std::int64_t tick = 0;
    Vec2 at;
    /// For damage, how much.
    float radius = 0;
    Vec3 colour{1, 1, 1};
};

/// A level in play, as a value.
class World final : public objects::WorldOf<World> {
public:
    /// With nothing in it, to be started or loaded. `seats` is the number of inputs that a tick has.
    World(std::shared_ptr<const Design> design, int seats);

    const Design& design() const { return *design_; }
    const Materials& materials() const { return *design_->materials; }
    const Level& level() const { return design_->levels[level_]; }
    std::size_t level_index() const { return level_; }
    int player_count() const override { return seats_; }
    bool is_sandbox() const { return level().fewest_players == 0; }

    Noise noise() const { return Noise::of(state.seed, state.tick); }
    GridContext medium() { return {state.atoms, state.particles, materials(), noise(), obstacles}; }

    /// What the players have as a level begins: what the files give, what they had, or what they came to it with.
    enum class Kit : std::uint8_t { fresh, carried, as_on_arrival };

    /// Begins a level afresh, and calls the scripts' `init`.
    void start(std::size_t level, std::uint64_t seed, Kit kit);

    /// By the last exit, or by a script that wants the banner.
    bool is_finished() const;

    /// The lines of the level that are in play: all but the chest spots that were not chosen.
    std::vector<const ThingSpawn*> lines_in_play() const;

    bool has_room_for(ThingKind kind) const;
    void add_thing(const ThingSpawn& line);
    Block& add_block(BlockKind kind, Vec2 centre);

    std::vector<Area> exits() const;

    const Creature& creature_of(const Player& player) const { return design_->player_types[player.type]; }
    const Creature& creature_of(const Enemy& enemy) const { return design_->enemy_types[enemy.type]; }

    /// A character in full health, at a free place near a point.
    Character spawned(const Creature& creature, Vec2 at) const;

    /// Where a player starts.
    Vec2 start_of(std::size_t player) const;

    /// Gives each character the size of its type, and each player its health. Call it when the types may have changed.
    void fit_to_types();

    /// They take effect in the tick's own time.
    void explode(const Blast& blast) { blasts.push_back(blast); }
    void show(Flash::Kind kind, Vec2 at, float radius, Vec3 colour = {1, 1, 1});

    int rate() const override { return tick_rate; }
    void view(Scene& scene, const Viewer& viewer) const override;
    void load(const Value& saved) override;
    bool uses_pointer() const override { return true; }
    std::optional<Vec3> position(int player) const override;
    Vec2 bearing(int player, Vec2 point) const override;

    /// The same play in another version of the files. What they have changed is changed, and all else stays.
    World carried_into(std::shared_ptr<const Design> design, int seats) const;

    State state;
    /// Empty between ticks.
    std::vector<Blast> blasts;
    /// The solid parts of objects' rigid bodies, and the velocity that blasts have given each. Empty between ticks.
    std::vector<Collider> obstacles;
    std::vector<Vec2> obstacle_kicks;
    /// The enemies that have died in this tick. Empty between ticks.
    std::vector<Enemy> fallen;
    /// While `init` runs, whether it has drawn terrain in bulk. See `draw_terrain`.
    std::optional<bool> is_generated;
    std::vector<Flash> flashes;
    /// By name, the atoms and bodies of materials that the files no longer have.
    SetAside lost_materials;
    /// Play in versions of the level that could not be carried into this one. See world_reload.cpp.
    SetAside other_versions;

private:
    void begin_tick(Tick& tick) override;
    void with_environment(std::span<const Input> inputs, FunctionRef<void(objects::Environment&)> visit) override;
    void move_unscripted(std::span<const Input> inputs, Tick& tick) override;
    void end_tick(Tick& tick) override;

    Value::Map save_own() const override;
    void hash_own(Hasher& hasher) const override { hash_into(hasher, state); }
    std::optional<Value> own_probe(std::string_view path) const override;
    std::vector<std::string> own_probe_choices(std::string_view path) const override;
    std::vector<std::string> own_probes_to_expect() const override;
    std::string own_summary() const override;
    std::vector<DebugPage> own_debug_pages(int player) const override;
    std::optional<Pick> own_pick(Vec3 origin, Vec3 direction) const override;
    std::optional<std::size_t> own_unshared_bytes(const objects::World* earlier) const override;
    std::string scripts_key() const override { return "script"; }

    /// Codes depend on the table of materials, so a save says which name each stood for.
    Value::Map code_table() const;

    /// Takes the state from a table of materials in which each of these names had that code. Returns the codes of
    /// the materials that have come back.
    std::vector<Code> adopt_codes(const Value::Map& old_codes);
    void set_aside_material(const std::string& name, Code code, const Value::Map& old_codes);
    void put_back_material(const Value& saved);

    World restarted_in(World next, std::size_t level) const;
    void carry_or_restart_scripts(const World& old);
    void run_init(std::uint64_t seed);
    void seat_players();
    void check_ranges() const;

    std::shared_ptr<const Design> design_;
    std::size_t level_ = 0;
    int seats_;
};

/// One tick of a character's body.
CharacterEvents walk(Combatant& combatant, const Creature& creature, const CharacterInput& stride, World& world);

/// One of the stock sounds, from a place.
void play(Tick& tick, std::string_view sound, Vec2 at, float volume = 1, float pitch = 1);

} // namespace tickyard::sand
