// A game that is no course, which can be made to break the contract in each of the usual ways.
#pragma once

#include "sim/loader.h"
#include "tickyard/core/fields.h"

namespace tickyard::testing {

enum class Flaw : std::uint8_t {
    none,
    reads_a_global,
    clones_share_memory,
    unsaved_field,
    unsaved_probe,
    hashes_too_much
};

class CounterGame final : public Game {
public:
    /// Each flaw first shows on this tick.
    static constexpr int bad_tick = 20;

    CounterGame(Flaw flaw, std::shared_ptr<int> global) : flaw_(flaw), global_(std::move(global)) {}

    int rate() const override { return 10; }

    void step(std::span<const Input> inputs, Tick& /*tick*/) override {
        for (const Input& input : inputs) {
            state_.score += input.left.x + static_cast<int>(input.commands.size());
        }
        const int tick = state_.ticks++;
        if (tick < bad_tick) {
            return;
        }
        if (flaw_ == Flaw::reads_a_global) {
            state_.score += ++*global_;
        }
        if (flaw_ == Flaw::clones_share_memory) {
            state_.score += ++*shared_;
        }
        if (flaw_ == Flaw::unsaved_field) {
            state_.score += late_++;
        }
        if (flaw_ == Flaw::unsaved_probe || flaw_ == Flaw::hashes_too_much) {
            ++late_;
        }
    }

    void view(Scene& /*scene*/, const Viewer& /*viewer*/) const override {}
    Value save() const override { return to_value(state_); }
    void load(const Value& state) override { state_ = from_value<State>(state); }
    Hash hash() const override {
        return hash_of(state_) + (flaw_ == Flaw::hashes_too_much ? static_cast<Hash>(late_) : 0);
    }
    std::unique_ptr<Game> clone() const override { return std::make_unique<CounterGame>(*this); }

    std::optional<Value> probe(std::string_view path) const override {
        const Value all = Value::Map{{"score", state_.score}, {"bonus", flaw_ == Flaw::unsaved_probe ? late_ : 0}};
        return all.find(path) != nullptr ? std::optional(*all.find(path)) : std::nullopt;
    }

private:
    struct State {
        int ticks = 0;
        int score = 0;

        static void fields(auto& self, auto&& field) {
            field("ticks", self.ticks);
            field("score", self.score);
        }
    };

    Flaw flaw_;
    State state_;
    int late_ = 0;
    std::shared_ptr<int> global_;
    std::shared_ptr<int> shared_ = std::make_shared<int>();
};

class CounterContent final : public Content {
public:
    explicit CounterContent(Flaw flaw) : flaw_(flaw) { info_ = {.title = "Counter", .summary = "a counter"}; }

    std::unique_ptr<Game> start(const Setup& /*setup*/) const override {
        return std::make_unique<CounterGame>(flaw_, global_);
    }
    std::vector<Control> controls(const Setup& /*setup*/) const override { return {}; }

private:
    Flaw flaw_;
    std::shared_ptr<int> global_ = std::make_shared<int>();
};

inline LoadedGame counter(Flaw flaw = Flaw::none) {
    return {std::make_shared<CounterContent>(flaw), {"counter", "counter", "Counter", 1}, "counter", {}};
}

} // namespace tickyard::testing
