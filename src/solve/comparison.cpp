#include "solve/comparison.h"

#include "core/json.h"
#include "core/text.h"
#include "core/transformed.h"
#include "tickyard/core/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace tickyard::solve {
namespace {

/// A search finds a quick route and not the quickest, so a smaller change in its time is only chance.
constexpr double telling_share = 0.15;
constexpr double telling_seconds = 0.5;

/// The same for a jump's window, in frames.
constexpr double telling_frames = 2;

constexpr double endless = std::numeric_limits<double>::infinity();

/// No list of a report is nearly as long. Comparing two takes time with the square of this.
constexpr std::size_t most_findings = 2000;

std::span<const Value> list_in(const Value& value, std::string_view key) {
    const Value* list = value.child(key);
    return list != nullptr && list->as<Value::List>() != nullptr ? *list->as<Value::List>() : std::span<const Value>();
}

std::string text_in(const Value& value, std::string_view key) {
    const Value* text = value.child(key);
    return text != nullptr && text->as<std::string>() != nullptr ? printable(*text->as<std::string>()) : "";
}

std::optional<double> number_in(const Value& value, std::string_view key) {
    const Value* number = value.child(key);
    return number != nullptr && number->is_number() ? std::optional(number->number()) : std::nullopt;
}

bool is_reached(const Value& goal) {
    return goal.child("reached") != nullptr && *goal.child("reached") == Value(true);
}

/// Infinite unless both have a place.
double distance_between(const Value& a, const Value& b) {
    const std::span<const Value> from = list_in(a, "at");
    const std::span<const Value> to = list_in(b, "at");
    double square = from.size() == 3 && to.size() == 3 && text_in(a, "level") == text_in(b, "level") ? 0 : endless;
    for (std::size_t axis = 0; axis < 3 && square < endless; ++axis) {
        square += (from[axis].number() - to[axis].number()) * (from[axis].number() - to[axis].number());
    }
    return std::sqrt(square);
}

std::string place_of(const Value& finding) {
    const auto text = [](const Value& each) { return short_number(std::round(each.number() * 10) / 10); };
    return fmt::format("{}", fmt::join(transformed(list_in(finding, "at"), text), ","));
}

class Comparer {
public:
    Comparer(const Value& before, const Value& after)
        : before_(before), after_(after), near_(4 * number_in(after, "cell_size").value_or(1)) {}

    std::vector<Difference> compare() {
        for (const Value& was : list_in(before_, "goals")) {
            compare_goal(was, goal_like(was, after_));
        }
        for (const Value& goal : list_in(after_, "goals")) {
            if (const Value* was = goal_like(goal, before_);
                is_reached(goal) && (was == nullptr || !is_reached(*was))) {
                add("gained", goal, fmt::format("the goal {} is now reached", text_in(goal, "name")));
            }
        }
        for (const auto& [key, kind] :
             {std::pair("dead_ends", "dead end"), {"breaches", "breach"}, {"errors", "error"}}) {
            compare_faults(list_in(after_, key), list_in(before_, key), kind, fmt::format("a new {}", kind));
            const bool looked = key != std::string_view("dead_ends") || has_settled_dead_ends();
            compare_faults(list_in(before_, key), list_in(after_, key), looked ? "mended" : "undecided",
                           fmt::format("{}: the {}", looked ? "no longer found" : "neither found nor ruled out", kind));
        }
        return std::move(differences_);
    }

private:
    void add(const char* kind, const Value& finding, std::string text) {
        differences_.push_back({kind, text_in(finding, "name"), std::move(text)});
    }

    /// Otherwise an old dead end that the new search did not find may still be there.
    bool has_settled_dead_ends() const {
        const Value* coverage = after_.child("coverage");
        const Value* looked = coverage != nullptr ? coverage->child("looked_for_dead_ends") : nullptr;
        return looked != nullptr && *looked == Value(true) && number_in(after_, "undecided") == 0.0 &&
               std::ranges::all_of(list_in(after_, "goals"), is_reached);
    }

    static const Value* goal_like(const Value& goal, const Value& report) {
        const std::span<const Value> goals = list_in(report, "goals");
        const auto found =
            std::ranges::find(goals, text_in(goal, "name"), [](const Value& each) { return text_in(each, "name"); });
        return found != goals.end() ? &*found : nullptr;
    }

    void compare_goal(const Value& was, const Value* now) {
        const std::string name = text_in(was, "name");
        if (!is_reached(was)) {
            return;
        }
        if (now == nullptr || !is_reached(*now)) {
            add("lost", was,
                fmt::format("the goal {} {}", name, now == nullptr ? "is no longer there" : "is no longer reached"));
            return;
        }
        const std::size_t moves = list_in(*now, "moves").size();
        const std::size_t old_moves = list_in(was, "moves").size();
        const double seconds = number_in(*now, "seconds").value_or(0);
        const double old_seconds = number_in(was, "seconds").value_or(0);
        if (moves > 0 && old_moves > 0 && moves != old_moves) {
            add(moves < old_moves ? "shortcut" : "longer", was,
                fmt::format("the goal {} takes {}, where it took {}", name,
                            counted(static_cast<std::int64_t>(moves), "move"), old_moves));
        } else if (moves == 0 &&
                   std::abs(seconds - old_seconds) > std::max(telling_share * old_seconds, telling_seconds)) {
            add(seconds < old_seconds ? "shortcut" : "longer", was,
                fmt::format("the goal {} takes {:.2f} s, where it took {:.2f} s", name, seconds, old_seconds));
        }
        compare_jumps(was, *now);
    }

    static const Value* tightest_of(const Value& goal) {
        const std::span<const Value> jumps = list_in(goal, "jumps");
        const auto found =
            std::ranges::min_element(jumps, {}, [](const Value& each) { return number_in(each, "window"); });
        return found != jumps.end() ? &*found : nullptr;
    }

    /// Each jump with the one that was made nearby, and failing that the tightest with the tightest.
    void compare_jumps(const Value& was, const Value& now) {
        const std::span<const Value> old_jumps = list_in(was, "jumps");
        for (const Value& jump : list_in(now, "jumps")) {
            const auto nearest = std::ranges::min_element(
                old_jumps, {}, [&](const Value& each) { return distance_between(each, jump); });
            const bool is_same = nearest != old_jumps.end() && distance_between(*nearest, jump) < near_;
            const Value* old = is_same ? &*nearest : tightest_of(was);
            const double window = number_in(jump, "window").value_or(0);
            const double old_window = old != nullptr ? number_in(*old, "window").value_or(0) : endless;
            const bool tells =
                std::abs(window - old_window) >= std::max(telling_frames, 0.2 * std::min(old_window, 100.0));
            if (tells && (is_same || (&jump == tightest_of(now) && window < old_window))) {
                add(window < old_window ? "tighter" : "easier", was,
                    fmt::format(
                        "on the way to {}, the {} on frame {} works in {} frames, where {}", text_in(was, "name"),
                        text_in(jump, "move"), number_in(jump, "frame").value_or(0), window,
                        old == nullptr ? "there was no jump"
                                       : fmt::format("{} worked in {}", is_same ? "it" : "the tightest", old_window)));
            }
        }
    }

    /// Adds each that is like none of the others.
    void compare_faults(std::span<const Value> faults, std::span<const Value> others, const char* kind,
                        const std::string& words) {
        for (const Value& fault : faults) {
            const bool by_place = text_in(fault, "name") == "dead end" && !list_in(fault, "at").empty();
            const auto is_like = [&](const Value& other) {
                return by_place ? distance_between(fault, other) < near_
                                : text_in(fault, "name") == text_in(other, "name") &&
                                      text_in(fault, "detail") == text_in(other, "detail");
            };
            if (std::ranges::none_of(others, is_like)) {
                const std::string detail = text_in(fault, "detail");
                add(kind, fault,
                    words + (by_place ? " at " + place_of(fault)
                                      : " " + (detail.empty() ? text_in(fault, "name") : "'" + detail + "'")));
            }
        }
    }

    const Value& before_;
    const Value& after_;
    double near_;
    std::vector<Difference> differences_;
};

} // namespace

Value read_report(std::string_view text) {
    constexpr const char* hint = "make one with: tickyard solve GAME --json > OLD.json";
    if (trimmed(text).empty()) {
        throw Error(
            "it is empty",
            fmt::format(
                "{}\na shell empties the file after > before the search begins, so give the new report another name",
                hint));
    }
    Value report = parse_json(text);
    for (const char* key : {"goals", "dead_ends", "breaches", "errors"}) {
        if (report.child(key) == nullptr || report.child(key)->as<Value::List>() == nullptr) {
            throw Error(fmt::format("it is no report of a search, since it has no list of {}", key), hint);
        }
        const auto is_long = [](const Value& finding) { return list_in(finding, "jumps").size() > most_findings; };
        if (list_in(report, key).size() > most_findings || std::ranges::any_of(list_in(report, key), is_long)) {
            throw Error(fmt::format("it has a list of more than {} findings or jumps", most_findings));
        }
    }
    return report;
}

Value game_entry_of(const Identity& game) {
    return Value::Map{{"kind", game.kind},
                      {"name", game.name},
                      {"title", game.title},
                      {"id", game.id},
                      {"fingerprint", fmt::format("{:016x}", game.fingerprint)}};
}

std::optional<std::string> other_game_in(const Value& report, const Identity& game) {
    const Value* entry = report.child("game");
    if (entry == nullptr || entry->child("name") == nullptr) {
        return std::nullopt;
    }
    // Both go through the same reading, which shortens a long text.
    const auto identity_in = [](const Value& value) {
        return Identity{text_in(value, "kind"), text_in(value, "name"), text_in(value, "title"),
                        hash_bytes(text_in(value, "fingerprint")), text_in(value, "id")};
    };
    const Identity old = identity_in(*entry);
    return old.same_game(identity_in(game_entry_of(game))) ? std::nullopt : std::optional(old.name);
}

std::vector<Difference> differences_between(const Value& before, const Value& after) {
    return Comparer(before, after).compare();
}

} // namespace tickyard::solve
