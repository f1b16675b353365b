#include "review/totals.h"

#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::review {
namespace {

using Kind = Event::Kind;

FunnelStep& step_of(Totals& totals, Kind kind, const std::string& name, const std::string& level) {
    const std::string own_level = kind == Kind::goal ? level : "";
    const auto known = std::ranges::find_if(totals.funnel, [&](const FunnelStep& step) {
        return step.kind == kind && step.name == name && step.level == own_level;
    });
    return known != totals.funnel.end() ? *known : totals.funnel.emplace_back(FunnelStep{kind, name, own_level});
}

void add_visit(Totals& totals, const Visit& visit, std::size_t index) {
    auto known =
        std::ranges::find(totals.levels, visit.level, [](const LevelTotals& each) { return each.visit.level; });
    if (known == totals.levels.end()) {
        known = totals.levels.insert(known, {.visit = {visit.level, 0, 0, visit.is_flat, visit.cell}});
    }
    ++known->versions.try_emplace(visit.version, 0, Moment{index, visit.tick}).first->second.first;
    for (const auto& [at, seconds] : visit.heat) {
        known->heat.try_emplace({at.x, at.y, std::floor(at.z / 2 + 0.3f)}, Heat{at}).first->second.seconds += seconds;
    }
    for (const std::string& goal : visit.goals) {
        step_of(totals, Kind::goal, goal, visit.level);
        totals.goals[goal];
    }
}

void add_steps(Totals& totals, const Playthrough& playthrough) {
    std::set<std::string> goals;
    std::set<std::string> conditions;
    const Event* last = nullptr;
    for (const Event& event : playthrough.events) {
        if (!event.is_step() || (event.kind == Kind::when && !conditions.insert(event.text).second)) {
            continue;
        }
        step_of(totals, event.kind, event.text, event.level).times.add(event.seconds);
        if (event.kind == Kind::goal && goals.insert(event.text).second) {
            totals.goals[event.text].add(event.seconds);
        }
        last = &event;
    }
    if (last != nullptr && !playthrough.finished) {
        ++step_of(totals, last->kind, last->text, last->level).last_for;
    }
}

void add_groups(Totals& totals, const Playthrough& playthrough, std::size_t index) {
    std::set<const Group*> seen;
    for (const Event& event : playthrough.events) {
        ++totals.counts[event.kind];
        if (event.kind == Kind::mark || event.kind == Kind::when || event.kind == Kind::error ||
            event.kind == Kind::unanswered) {
            Group& group = totals.groups[{event.kind, cause_of(event)}];
            if (group.count++ == 0 || event.tick < group.example.tick) {
                group.example = event;
                group.moment = {index, event.tick};
            }
            group.sessions += seen.insert(&group).second ? 1 : 0;
        }
    }
}

void add_once(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::count(names, name) == 0) {
        names.push_back(name);
    }
}

} // namespace

void Times::add(double seconds) {
    ++counts_[std::llround(std::clamp(seconds, 0.0, 1e9) * 10)];
    ++count_;
}

Value Times::quantile(double share) const {
    const auto at_rank = [&](double rank) {
        auto entry = counts_.begin();
        for (int seen = entry->second; seen <= rank; seen += entry->second) {
            ++entry;
        }
        return static_cast<double>(entry->first);
    };
    const double rank = share * (count_ - 1);
    return count_ > 0 ? Value((at_rank(std::floor(rank)) + at_rank(std::ceil(rank))) / 20) : Value();
}

Moment LevelTotals::example() const {
    return std::ranges::max_element(versions, {}, [](const auto& each) { return each.second.first; })->second.second;
}

/// An error is known by the words of its line, which stay the same when an edit moves it. Its message may hold a value.
std::string cause_of(const Event& event) {
    if (event.kind != Kind::error) {
        return event.text;
    }
    std::string words(trimmed(event.line_text));
    if (words.empty()) {
        std::ranges::remove_copy_if(event.text, std::back_inserter(words), [](char c) { return c >= '0' && c <= '9'; });
    }
    return fmt::format("{}: {}", event.file, words);
}

void Totals::add(const Playthrough& playthrough, std::size_t index) {
    expected = std::max(expected, playthrough.of);
    if (!playthrough.fault.empty()) {
        ++(playthrough.is_skipped ? skipped : unreadable);
        return;
    }
    if (sessions++ == 0) {
        game = playthrough.game;
        step_of(*this, Kind::finish, "", "");
    }
    finished += playthrough.finished ? 1 : 0;
    compared += playthrough.baseline ? 1 : 0;
    finished_before += playthrough.baseline && playthrough.baseline->finished ? 1 : 0;
    changed += static_cast<int>(std::ranges::count(playthrough.events, Kind::change, &Event::kind));
    diverged += playthrough.diverged_at ? 1 : 0;
    abridged += playthrough.is_abridged ? 1 : 0;
    lengths.add(playthrough.seconds);
    versions.insert(playthrough.versions.begin(), playthrough.versions.end());
    for (const Visit& visit : playthrough.visits) {
        add_visit(*this, visit, index);
    }
    for (const Flight& flight : playthrough.flights) {
        const auto level =
            std::ranges::find(levels, flight.level, [](const LevelTotals& each) { return each.visit.level; });
        level != levels.end() ? void(++level->flights) : void();
    }
    for (const std::string& condition : playthrough.conditions) {
        add_once(conditions, condition);
        step_of(*this, Kind::when, condition, "");
    }
    for (const Series& series : playthrough.series) {
        add_once(watched, series.path);
        series.values.empty() ? void() : void(probes_seen.insert(series.path));
    }
    probes_seen.insert(playthrough.probes_seen.begin(), playthrough.probes_seen.end());
    add_steps(*this, playthrough);
    add_groups(*this, playthrough, index);
}

void Totals::sort_funnel() {
    std::ranges::stable_sort(funnel, {}, [](const FunnelStep& step) {
        return std::tuple(step.kind == Kind::finish, -step.times.count(), step.times.quantile(0.5).number());
    });
}

std::vector<const Group*> Totals::groups_of(Kind kind) const {
    std::vector<const Group*> found;
    for (const auto& [key, group] : groups) {
        key.first == kind ? found.push_back(&group) : void();
    }
    std::ranges::stable_sort(found, {}, [](const Group* each) { return std::pair(-each->sessions, -each->count); });
    return found;
}

} // namespace tickyard::review
