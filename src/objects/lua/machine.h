#pragma once

#include "core/function_ref.h"
#include "objects/lua/meter.h"
#include "objects/turn.h"

#include <fmt/core.h>

namespace tickyard::objects {

/// What a user's component may define.
enum class Hook : std::uint8_t { step, on_touch, on_player, on_enter, on_leave, on_wall };

constexpr std::array<std::string_view, 6> names_of(Hook /*unused*/) {
    return {"step", "on_touch", "on_player", "on_enter", "on_leave", "on_wall"};
}

/// A Lua state that has run a game's files. It is only a cache: `enter` gives it a game's state, `leave` takes that
/// back, and nothing that it holds in between turns may matter. Whatever goes wrong in a script is thrown as an Error
/// with its file, its line and a traceback.
class Machine {
public:
    /// Without `loading`, the files run again and what they declare is ignored.
    Machine(const Rules& rules, const Loading* loading);
    ~Machine();
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    /// What `state` held when the files had run.
    const Data& first_state() const { return first_state_; }

    void enter(Turn& turn, std::int64_t budget);
    void leave();

    bool defines(std::string_view callback) const { return callbacks_.contains(callback); }

    /// Calls it in each script that defines it. Returns the results that are not nil, if `wants_results`.
    RecycledVector<Data> call(std::string_view callback, std::span<const Data> arguments, bool wants_results = false);
    void call_step(const Data& inputs);

    /// By a global name, which may have dots.
    void call_function(const std::string& name, const Data& argument);

    /// The components that define it, in the order of their declaration.
    RecycledVector<Slot> components_with(Hook hook) const;
    /// For each object that still has the component when its turn comes.
    void call_hook(Hook hook, Slot component, std::span<const Id> ids, std::span<const Data> arguments);

    /// An expression or statements, typed at the console. Returns its results as text.
    std::string run(std::string_view code);

    /// The line that is running.
    Place place() const;

    std::vector<std::pair<std::string, Place>> global_functions() const;

    /// File-level locals and globals that are no longer as the files left them.
    std::vector<Message> hidden_state();

    // For the bindings.
    const Rules& rules() const { return rules_; }
    Turn& turn() const { return *turn_; }
    Meter& meter() { return meter_; }
    /// For work done in C++. The budget is looked at when the script goes on.
    void charge(std::int64_t instructions) { meter_.spend(instructions); }
    void add_hook(Slot component, Hook hook, int reference) { hooks_[{hook, component}] = reference; }
    /// Notes what would help if the script now fails with a message that has `symptom` in it.
    /// Most scripts go on without failing, so it is written over the last one and allocates nothing.
    template <class... Parts>
    void offer_hint(std::string_view symptom, fmt::format_string<Parts...> hint, Parts&&... parts) {
        hint_.first = symptom;
        hint_.second.clear();
        fmt::format_to(std::back_inserter(hint_.second), hint, std::forward<Parts>(parts)...);
    }
    const std::pair<std::string, std::string>& offered_hint() const { return hint_; }
    void note_failure(Error error) { failure_ = std::move(error); }
    const std::optional<Error>& failure() const { return failure_; }

private:
    /// Runs work that may raise a Lua error.
    void protect(FunctionRef<void()> work);
    void run_files();

    const Rules& rules_;
    Meter meter_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
    Turn* turn_ = nullptr;
    Data first_state_;
    /// References into Lua's registry.
    std::map<std::string, std::vector<int>, std::less<>> callbacks_;
    std::map<std::pair<Hook, Slot>, int> hooks_;
    std::pair<std::string, std::string> hint_;
    std::optional<Error> failure_;
};

} // namespace tickyard::objects
