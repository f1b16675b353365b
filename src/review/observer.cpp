#include "review/observer.h"

#include "core/json.h"
#include "core/transformed.h"

namespace tickyard::review {
namespace {

using Kind = Event::Kind;

/// A player who neither moves nor touches anything for so long is standing still. An adventure is meant to be thought
/// about, so it allows longer.
constexpr double still_seconds = 5;
constexpr double adventure_still_seconds = 20;

/// A death that the game has marked may be followed this much later by its respawn, which is then no second death.
constexpr double seconds_of_one_death = 3;

/// Past the first limit only the rare kinds of event are kept.
constexpr std::size_t most_events = 20'000;
constexpr std::size_t most_rare_events = 1000;
constexpr std::size_t most_levels = 500;
constexpr std::size_t most_points_in_a_series = 400;
constexpr std::size_t longest_text = 1000;

/// An adventure's window sends `pace` by itself, and a pointer that moves does nothing there.
bool is_activity(const Input& input, const Input& before, bool is_adventure) {
    return std::ranges::any_of(input.commands, [](const std::string& each) { return !each.starts_with("pace "); }) ||
           input.buttons != before.buttons || input.actions != before.actions || !input.text.empty() ||
           (!is_adventure && input.pointer != before.pointer);
}

void add_point(Series& series, int& spacing, int tick, Value value) {
    if (value.is_number()) {
        series.least = std::min(series.least.value_or(value.number()), value.number());
        series.greatest = std::max(series.greatest.value_or(value.number()), value.number());
    }
    if (const std::size_t count = series.ticks.size();
        count > 1 && series.ticks.back() - series.ticks[count - 2] < spacing) {
        series.ticks.pop_back();
        series.values.pop_back();
    }
    if (series.ticks.size() >= most_points_in_a_series) {
        for (std::size_t index = 1; index < most_points_in_a_series / 2; ++index) {
            series.ticks[index] = series.ticks[2 * index];
            series.values[index] = std::move(series.values[2 * index]);
        }
        series.ticks.resize(most_points_in_a_series / 2);
        series.values.resize(most_points_in_a_series / 2);
        spacing = 2 * (tick - series.ticks.front()) / static_cast<int>(most_points_in_a_series);
    }
    series.ticks.push_back(tick);
    series.values.push_back(std::move(value));
}

/// Nothing if it depends on a probe that is not there just now, or cannot be compared.
std::optional<bool> truth_in(const Game& game, const Expectation& condition, std::set<std::string>* seen) {
    return evaluate(condition, [&](const ProbeTest& test) -> std::optional<bool> {
        try {
            const std::optional<Value> value = game.probe(test.path);
            const std::optional<bool> truth = value ? std::optional(holds(test, *value)) : std::nullopt;
            if (truth && seen != nullptr) {
                seen->insert(test.path);
            }
            return truth;
        } catch (const Error&) {
            return std::nullopt;
        }
    });
}

} // namespace

Observer::Observer(const Questions& questions, int players)
    : questions_(questions), trackers_(static_cast<std::size_t>(players)),
      last_inputs_(static_cast<std::size_t>(players)), truths_(questions.conditions.size()),
      spacings_(questions.probes.size()) {
    out_.series = transformed(questions.probes, [](const std::string& path) { return Series{path}; });
    out_.conditions = transformed(questions.conditions, [](const Expectation& each) { return text_of(each); });
}

Event& Observer::add(Event event) {
    const bool is_rare =
        event.is_step() ? event.kind != Kind::when : event.kind >= Kind::quit && event.kind != Kind::unanswered;
    if (out_.events.size() >= most_events + (is_rare ? most_rare_events : 0)) {
        out_.is_abridged = true;
        return dropped_ = std::move(event);
    }
    event.text.resize(std::min(event.text.size(), event.kind == Kind::note ? event.text.size() : longest_text));
    event.at = event.at ? event.at : at_;
    event.level = level_name_;
    event.tick = out_.ticks;
    event.seconds = out_.seconds;
    return out_.events.emplace_back(std::move(event));
}

void Observer::add_error(const Error& error) {
    const Place& place = error.place();
    const bool is_repeat = std::ranges::any_of(out_.events, [&](const Event& each) {
        return each.kind == Kind::error && each.tick == out_.ticks && each.line == place.line;
    });
    if (!is_repeat) {
        add({.kind = Kind::error,
             .text = error.what(),
             .file = place.file.substr(0, longest_text),
             .line = place.line,
             .line_text = place.text.substr(0, longest_text)});
    }
}

void Observer::add_step(Kind kind, const std::string& name) {
    if (steps_.emplace(kind, kind == Kind::goal ? level_name_ : "", name).second) {
        add({kind, name});
    }
}

void Observer::add_death(Vec3 at) {
    if (out_.seconds - std::exchange(marked_death_at_, std::nullopt).value_or(-1e9) > seconds_of_one_death) {
        add({Kind::death, "", at});
    }
}

void Observer::drop_trackers(bool lost) {
    for (std::optional<Tracker>& tracker : trackers_) {
        if (tracker) {
            tracker->cut(lost);
        }
        tracker.reset();
    }
}

void Observer::enter_level(const Game& game) {
    follow_stillness(true);
    drop_trackers(false);
    level_.emplace(game);
    level_name_ = level_->name().substr(0, longest_text);
    tick_seconds_ = 1.0 / game.rate();
    scripts_clock_ = level_->scripts_clock();
    is_over_ = level_->is_finished();
    is_adventure_ = level_->is_adventure();
    at_.reset();
    follow_players(false);
    // A level that ends and then leads to a new one was not the end of the game.
    if (out_.finished && !steps_.contains({Kind::level, "", level_name_})) {
        out_.finished = false;
        steps_.erase({Kind::finish, "", ""});
        std::erase_if(out_.events, [](const Event& each) { return each.kind == Kind::finish; });
    }
    add_step(Kind::level, level_name_);
    follow_stillness(true);
}

void Observer::arrive(const Game& game, const LoadedGame& files) {
    version_ = files.identity.fingerprint;
    if (std::ranges::count(out_.versions, version_) == 0) {
        out_.versions.push_back(version_);
    }
    if (out_.game.kind.empty()) {
        out_.game = files.identity;
    }
    try {
        const std::string& goal = files.content->info().solver_hints.goal;
        goal_ = goal.empty() ? std::nullopt : std::optional(parse_expectation(goal));
    } catch (const Error&) {
        goal_.reset(); // `solve` reports it
    }
    const bool had_finished = out_.finished;
    out_.finished = false;
    enter_level(game);
    out_.finished = had_finished;
    for (const std::string& item : out_.ticks == 0 ? level().inventory() : std::span<const std::string>()) {
        steps_.emplace(Kind::item, "", item);
    }
}

void Observer::leave_for_the_past() {
    const std::optional<Tracker>& first = trackers_.front();
    add({Kind::rewind, "", first ? std::optional(first->over_ground(first->at())) : std::nullopt});
    drop_trackers(first && first->is_falling());
}

std::size_t Observer::visit_with_player() {
    const auto known = std::ranges::find(out_.visits, level_name_, &Visit::level);
    if (known == out_.visits.end() && out_.visits.size() < most_levels) {
        out_.visits.push_back({level_name_,
                               out_.ticks,
                               version_,
                               level().is_flat(),
                               std::max(level().cell(), 0.01f),
                               {},
                               level().goals()});
        return out_.visits.size() - 1;
    }
    return static_cast<std::size_t>(known - out_.visits.begin());
}

bool Observer::follow_players(bool has_marked_death) {
    const bool began_afresh = level().scripts_clock() < std::exchange(scripts_clock_, level().scripts_clock());
    const bool guesses_deaths = !level().marks_deaths() && !level().is_adventure() && !is_over_;
    bool moved = false;
    for (std::size_t player = 0; player < trackers_.size(); ++player) {
        std::optional<Tracker>& tracker = trackers_[player];
        const std::optional<Sighting> now = level().player(static_cast<int>(player));
        if (tracker && (!now || began_afresh)) {
            if (guesses_deaths && !level().is_finished()) {
                add_death(tracker->over_ground(tracker->at()));
            }
            tracker->cut(guesses_deaths || has_marked_death);
            tracker.reset();
        }
        if (!now) {
            continue;
        }
        if (!tracker) {
            const std::size_t visit = visit_with_player();
            if (visit == out_.visits.size()) {
                continue;
            }
            tracker.emplace(out_, visit, heat_[level_name_], *now, out_.ticks);
        }
        const Vec3 before = tracker->over_ground(tracker->at());
        const Tracker::Move move = tracker->follow(*now, out_.ticks, static_cast<float>(tick_seconds_));
        if (move == Tracker::Move::respawn && guesses_deaths) {
            add_death(before);
        }
        moved = moved || move != Tracker::Move::none;
        at_ = player == 0 ? std::optional(tracker->over_ground(tracker->at())) : at_;
    }
    return moved;
}

void Observer::follow_marks(std::vector<Mark>& marks) {
    for (Mark& mark : marks) {
        if (mark.at && !std::isfinite(mark.at->x + mark.at->y + mark.at->z)) {
            mark.at.reset();
        }
        if (mark.kind == Mark::Kind::goal) {
            add_step(Kind::goal, mark.name);
            continue;
        }
        if (mark.kind == Mark::Kind::death || mark.name == "died") {
            const Vec3 at = mark.at.value_or(at_.value_or(Vec3{}));
            std::optional<Tracker>& nearest = *std::ranges::min_element(
                trackers_, {}, [&](const auto& each) { return each ? length(each->at() - at) : infinity; });
            add({Kind::death, "", nearest ? std::optional(nearest->over_ground(at)) : mark.at});
            marked_death_at_ = out_.seconds;
            if (nearest) {
                nearest->cut(true);
            }
        }
        if (mark.kind != Mark::Kind::death) {
            add({mark.kind == Mark::Kind::own ? Kind::mark : Kind::unanswered, std::move(mark.name), mark.at});
        }
    }
}

/// A game may call `Finish` when it is lost, too. Its `Solver` goal then says what a win is.
void Observer::follow_ending(const Game& game) {
    constexpr int ticks_between_looks = 15;
    const bool was_over = std::exchange(is_over_, level().is_finished());
    const bool has_ended = is_over_ && !was_over;
    if (!has_ended && (!goal_ || out_.finished || out_.ticks % ticks_between_looks != 0)) {
        return;
    }
    if (goal_ ? truth_in(game, *goal_, nullptr) == true : has_ended) {
        out_.finished = true;
        add_step(Kind::finish, "");
    } else if (has_ended && at_) {
        add_death(*at_);
        drop_trackers(true);
    }
}

void Observer::follow_stillness(bool is_active) {
    if (!is_active) {
        return;
    }
    const double duration = out_.seconds - stillness_.seconds;
    if (level_ && duration >= (is_adventure_ ? adventure_still_seconds : still_seconds)) {
        Event& event = add({.kind = Kind::still, .at = stillness_.at, .duration = duration});
        event.tick = stillness_.tick;
        event.seconds = stillness_.seconds;
    }
    stillness_.at = at_;
    stillness_.tick = out_.ticks;
    stillness_.seconds = out_.seconds;
}

void Observer::ask(const Game& game) {
    for (std::size_t index = 0; index < truths_.size(); ++index) {
        const bool truth = truth_in(game, questions_.conditions[index], &probes_seen_) == true;
        if (std::exchange(truths_[index], truth ? 1 : 0) == 0 && truth) {
            add({Kind::when, out_.conditions[index]});
        }
    }
    for (std::size_t index = 0; index < spacings_.size(); ++index) {
        Series& series = out_.series[index];
        std::optional<Value> value = game.probe(series.path);
        if (value && !value->is_number() && value->as<bool>() == nullptr) {
            value = to_text(*value).substr(0, longest_text);
        }
        if (value && (!value->is_number() || std::isfinite(value->number())) &&
            (series.values.empty() || series.values.back() != *value)) {
            add_point(series, spacings_[index], out_.ticks, std::move(*value));
        }
    }
}

void Observer::follow(const Game& game, std::span<const Input> inputs, std::vector<Mark>& marks) {
    ++out_.ticks;
    out_.seconds += tick_seconds_;
    // They were made in the level that the tick began in.
    const bool has_marked_death = std::ranges::count(marks, Mark::Kind::death, &Mark::kind) > 0;
    follow_marks(marks);
    if (!level().is_of(game)) {
        enter_level(game);
    }
    bool is_active = follow_players(has_marked_death) || is_over_ || level().is_busy();
    for (std::size_t player = 0; player < inputs.size(); ++player) {
        if (inputs[player] != last_inputs_[player]) {
            is_active = is_active || is_activity(inputs[player], last_inputs_[player], is_adventure_);
            last_inputs_[player] = held_part(inputs[player]);
        }
    }
    follow_stillness(is_active);
    if (const std::span<const std::string> items = level().inventory();
        !items.empty() && items.back() != newest_item_) {
        std::ranges::for_each(items, [&](const std::string& item) { add_step(Kind::item, item); });
        newest_item_ = items.back();
    }
    follow_ending(game);
    ask(game);
}

Playthrough Observer::finish() {
    follow_stillness(true);
    if (!out_.finished) {
        add({Kind::quit});
    }
    drop_trackers(trackers_.front() && trackers_.front()->is_falling());
    std::ranges::stable_sort(out_.events, {}, &Event::tick);
    out_.probes_seen.assign(probes_seen_.begin(), probes_seen_.end());
    return std::move(out_);
}

} // namespace tickyard::review
