#pragma once

#include "adventure/world.h"

namespace tickyard::adventure {

/// An adventure as its scripts meet it, for one turn.
class StoryEnvironment final : public objects::Environment {
public:
    StoryEnvironment(World& world, std::span<const Input> inputs) : world_(world), inputs_(inputs) {}

    World& world() const { return world_; }
    /// That of the player. It is blank outside a tick.
    Input input() const { return inputs_.empty() ? Input{} : inputs_.front(); }

    /// Gives the scripts the input. `task` is the one that asks, or 0.
    void hand_input_to(std::int64_t task);

    Camera camera(const objects::ScriptContext& context, int player) const override;
    void begin(objects::ScriptContext& context) override;
    void move(objects::ScriptContext& context) override;
    bool move_alone() override;

private:
    World& world_;
    std::span<const Input> inputs_;
    std::vector<std::int64_t> askers_;
};

/// Starts the `lua` step that a task has come to, or wakes the Lua task that was waiting for it.
void run_script(World& world, objects::ScriptContext& context, std::size_t index);

} // namespace tickyard::adventure
