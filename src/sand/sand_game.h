#pragma once

#include "sand/world.h"

namespace tickyard::sand {

class SandGame final : public Game, public Scriptable, public Inspectable {
public:
    explicit SandGame(World world) : world_(std::move(world)) {}

    const World& world() const { return world_; }
    World& world() { return world_; }

    int rate() const override { return tick_rate; }
    void step(std::span<const Input> inputs, Tick& tick) override;
    void view(Scene& scene, const Viewer& viewer) const override;
    void rehearse_view() const override;
    Value save() const override { return world_.save(); }
    void load(const Value& saved) override { world_.load(saved); }
    Hash hash() const override { return world_.hash(); }
    std::optional<Value> probe(std::string_view path) const override;
    std::vector<std::string> probe_choices(std::string_view path) const override;
    std::unique_ptr<Game> clone() const override { return std::make_unique<SandGame>(*this); }
    std::string summary() const override;
    Value saved() const override { return world_.script ? world_.script->saved() : Value(); }
    void set_saved(const Value& saved) override;
    bool uses_pointer() const override { return true; }
    const ScriptVariables* variables() const override;
    const Scriptable* scriptable() const override { return this; }
    const Inspectable* inspectable() const override { return this; }

    Vec2 bearing(int player, Vec2 point) const override;

    std::vector<DebugPage> debug_pages(int player) const override;
    std::optional<Vec3> position(int player) const override;
    std::optional<Pick> pick(Vec3 origin, Vec3 direction) const override;
    std::vector<Thing> things() const override;
    std::optional<ThingDetails> details(std::int64_t thing) const override;
    std::vector<std::string> probes_to_expect() const override;
    std::optional<std::size_t> bytes_beyond(const Game& earlier) const override;

private:
    void draw_script(Scene& scene, const Viewer& viewer) const;

    World world_;
};

} // namespace tickyard::sand
