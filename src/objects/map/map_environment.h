#pragma once

#include "objects/simulation.h"

namespace tickyard::objects {

/// A plain Lua game's level: whichever map its state has, if any.
class MapEnvironment final : public Environment {
public:
    explicit MapEnvironment(const Simulation& simulation) : simulation_(simulation) {}

    const ColliderSet* blocks() const override {
        refresh();
        return colliders_ ? &colliders_->set : nullptr;
    }

    Surface surface_of_block(ColliderId id) const override {
        const MapColliders::Tag& tag = colliders_->tags[static_cast<std::size_t>(id)];
        return {tag.name.empty() ? std::nullopt : std::optional(std::string(tag.name)), tag.value};
    }

    float cell_size() const override {
        refresh();
        return level_ != nullptr ? static_cast<float>(level_->cell_size) : 0;
    }

private:
    /// A script may load another, or change a cell, in the middle of a turn.
    void refresh() const {
        const MapState& state = simulation_.state().map;
        if (seen_ ? state != *seen_ : !state.file.empty() || state.made.level() != nullptr) {
            const MapLevel* level = simulation_.scripts().maps.find(state);
            colliders_ = level != nullptr ? level->colliders(state) : nullptr;
            level_ = level;
            seen_ = state;
        }
    }

    const Simulation& simulation_;
    mutable std::optional<MapState> seen_;
    mutable const MapLevel* level_ = nullptr;
    mutable std::shared_ptr<const MapColliders> colliders_;
};

} // namespace tickyard::objects
