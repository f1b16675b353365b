#pragma once

#include "tickyard/sim/game.h"

namespace tickyard {

/// A game that passes every call on to another. A class that derives from it overrides the few that it changes.
class GameWrapper : public Game {
public:
    int rate() const override { return inner_->rate(); }
    void step(std::span<const Input> inputs, Tick& tick) override { inner_->step(inputs, tick); }
    void view(Scene& scene, const Viewer& viewer) const override { inner_->view(scene, viewer); }
    Value save() const override { return inner_->save(); }
    void load(const Value& state) override { inner_->load(state); }
    Hash hash() const override { return inner_->hash(); }
    std::optional<Value> probe(std::string_view path) const override { return inner_->probe(path); }
    std::vector<std::string> probe_choices(std::string_view path) const override { return inner_->probe_choices(path); }
    std::string summary() const override { return inner_->summary(); }
    Value saved() const override { return inner_->saved(); }
    void set_saved(const Value& saved) override { inner_->set_saved(saved); }
    void rehearse_view() const override { inner_->rehearse_view(); }
    bool uses_pointer() const override { return inner_->uses_pointer(); }
    InputMode input_mode(int player) const override { return inner_->input_mode(player); }
    int screens() const override { return inner_->screens(); }
    std::vector<Message> hidden_state() const override { return inner_->hidden_state(); }
    const Game& current_level() const override { return *inner_; }
    const Scriptable* scriptable() const override { return inner_->scriptable(); }
    const Inspectable* inspectable() const override { return inner_->inspectable(); }

protected:
    explicit GameWrapper(std::unique_ptr<Game> inner) : inner_(std::move(inner)) {}

    std::unique_ptr<Game> inner_;
};

} // namespace tickyard
