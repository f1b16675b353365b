// Where the time of a run's ticks goes: by system, and by Lua function.
//
// At any moment of a tick one account is being charged, so no time is counted twice. Timing each call slows Lua down,
// so it is done on a few ticks, picked at random, and the systems are timed on the others. No tick can tell which it
// is.
#pragma once

#include "core/function_ref.h"
#include "tickyard/core/random.h"
#include "tickyard/core/value.h"

#include <chrono>
#include <map>

namespace tickyard {

class Profiler {
public:
    struct Row {
        std::string name;
        /// Of all the rows' time.
        double share = 0;
        /// In a mean tick.
        double seconds = 0;
    };

    /// Times a tick that this thread runs, for as long as it lasts. With a null profiler it does nothing.
    class Recording {
    public:
        explicit Recording(Profiler* profiler);
        ~Recording();
        Recording(const Recording&) = delete;
        Recording& operator=(const Recording&) = delete;
    };

    /// The one that this thread is recording into, or null.
    static Profiler* current();

    /// The dearest first. A function's time has that of the engine's functions which it calls, but not of Lua's.
    std::vector<Row> systems() const;
    std::vector<Row> functions() const;

    /// Of the ticks on which the systems were timed.
    double mean_seconds() const;
    /// The longest of those, under the name of the system that took the most of it.
    const Row& slowest() const { return slowest_; }

    /// All of that, as `--json` gives them and as a table.
    Value to_value() const;
    std::string to_text() const;

    /// Halves the weight of all the ticks so far, and forgets the slowest, so that the figures follow the game.
    void fade();

    // For those who are timed.

    /// Returns the name of the one before.
    std::string_view enter_system(std::string_view name);
    std::string_view system() const { return system_; }

    bool times_functions() const { return times_functions_; }

    /// A function is known by where it is written. `name` is called the first time.
    void enter_function(std::string_view chunk, int line, FunctionRef<std::string()> name);
    void leave_function() { charge(nullptr); }

private:
    struct Account {
        std::string name;
        double seconds = 0;
        double in_this_tick = 0;
    };

    void end_tick();
    void charge(Account* next);

    std::map<std::string, Account, std::less<>> systems_;
    std::map<std::string, std::map<int, Account>, std::less<>> functions_;
    /// On which the systems were timed, and on which the functions were.
    double ticks_ = 0;
    double function_ticks_ = 0;
    Row slowest_;
    Random random_;
    bool times_functions_ = false;
    std::string_view system_;
    Account* account_ = nullptr;
    std::chrono::steady_clock::time_point since_;
};

/// Charges a system with the time until it ends, if a profile is being recorded.
class ProfileZone {
public:
    explicit ProfileZone(std::string_view name) : outer_(profiler_ != nullptr ? profiler_->enter_system(name) : "") {}
    ~ProfileZone() { next(outer_); }
    ProfileZone(const ProfileZone&) = delete;
    ProfileZone& operator=(const ProfileZone&) = delete;

    void next(std::string_view name) const {
        if (profiler_ != nullptr) {
            profiler_->enter_system(name);
        }
    }

private:
    Profiler* profiler_ = Profiler::current();
    std::string_view outer_;
};

} // namespace tickyard
