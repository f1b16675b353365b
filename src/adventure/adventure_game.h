#pragma once

#include "adventure/world.h"
#include "sim/inspectable.h"
#include "tickyard/sim/game.h"

namespace tickyard::adventure {

class AdventureGame final : public Game, public Scriptable, public Inspectable {
public:
    explicit AdventureGame(World world) : world_(std::move(world)) {}

    const World& world() const { return world_; }

    int rate() const override { return tick_rate; }
    void step(std::span<const Input> inputs, Tick& tick) override;
    void view(Scene& scene, const Viewer& viewer) const override;
    Value save() const override { return save_world(world_); }
    void load(const Value& saved) override { world_ = load_world(world_.story, saved); }
    Hash hash() const override;
    std::optional<Value> probe(std::string_view path) const override;
    std::vector<std::string> probe_choices(std::string_view path) const override;
    std::unique_ptr<Game> clone() const override { return std::make_unique<AdventureGame>(*this); }
    std::string summary() const override;
    bool uses_pointer() const override { return true; }
    const Scriptable* scriptable() const override { return this; }
    const Inspectable* inspectable() const override { return this; }

    bool waits_for_player() const override;
    bool refusals_fail() const override { return true; }
    /// No stick moves the player, so he is always there.
    Vec2 bearing(int /*player*/, Vec2 /*point*/) const override { return {}; }

    std::vector<DebugPage> debug_pages(int player) const override;
    std::optional<Vec3> position(int player) const override;
    std::optional<Pick> pick(Vec3 origin, Vec3 direction) const override;
    std::vector<std::string> probes_to_expect() const override;

private:
    World world_;
};

/// Null if it is another kind of game.
const World* world_of(const Game& game);

} // namespace tickyard::adventure
