#pragma once

#include "objects/simulation.h"

namespace tickyard::objects {

/// A plain Lua game's level: whichever map its state has loaded, if any.
class MapEnvironment final : public Environment {
public:
    explicit MapEnvironment(const Simulation& simulation) : simulation_(simulation) {}

    const ColliderSet* blocks() const override {
        refresh();
        return blocks_;
    }

    Surface surface_of_block(ColliderId id) const override {
        const MapLevel::Block& block = level_->blocks[static_cast<std::size_t>(id)];
        return {block.name.empty() ? std::nullopt : std::optional(block.name), block.value};
    }

    float cell_size() const override {
        refresh();
        return level_ != nullptr ? static_cast<float>(level_->cell_size) : 0;
    }

private:
    /// A script may load another in the middle of a turn.
    void refresh() const {
        const MapChoice& choice = simulation_.state().map;
        if (choice != seen_) {
            seen_ = choice;
            level_ = simulation_.scripts().maps.find(choice);
            blocks_ = level_ != nullptr ? &level_->colliders(choice) : nullptr;
        }
    }

    const Simulation& simulation_;
    mutable MapChoice seen_;
    mutable const MapLevel* level_ = nullptr;
    mutable const ColliderSet* blocks_ = nullptr;
};

} // namespace tickyard::objects
