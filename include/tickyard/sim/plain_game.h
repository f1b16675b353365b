#pragma once

#include "tickyard/core/fields.h"
#include "tickyard/sim/game.h"

namespace tickyard {

/// What is at a dotted path of a saved state, with each float as the shortest decimal that means it.
std::optional<Value> probe_in(const Value& state, std::string_view path);

/// A game whose whole state is one struct that lists its `fields`. They are also its probes. `Self` derives from this,
/// and adds `step` and `view`.
template <class Self, class State>
class PlainGame : public Game {
public:
    State state;

    int rate() const override { return 60; }
    Value save() const override { return to_value(state); }
    void load(const Value& saved) override { state = from_value<State>(saved); }
    Hash hash() const override { return hash_of(state); }
    std::unique_ptr<Game> clone() const override { return std::make_unique<Self>(static_cast<const Self&>(*this)); }

    std::optional<Value> probe(std::string_view path) const override { return probe_in(save(), path); }

private:
    friend Self;
    PlainGame() = default;
};

} // namespace tickyard
