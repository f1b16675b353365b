#include "solve/routes/levels.h"

#include "solve/routes/controls.h"
#include "solve/routes/objectives.h"

namespace tickyard::solve {

Level& Levels::edit(const Level& level) {
    return **std::ranges::find(levels_, &level, &std::unique_ptr<Level>::get);
}

const Level* Levels::level_at(const Game& game) {
    const auto known = std::ranges::find_if(levels_, [&](const auto& level) { return level->holds(game); });
    if (known != levels_.end()) {
        return player_position(game) ? known->get() : nullptr;
    }
    const bool is_course = levels_.empty() && walked_course(*context_.start) != nullptr;
    std::unique_ptr<Level> level =
        is_course ? course_level(*context_.start, context_, fine_) : object_level(game, context_, fine_);
    return level ? levels_.emplace_back(std::move(level)).get() : nullptr;
}

std::vector<Segment> Levels::way_into(const Bot& bot) {
    if (unplayable_.contains(level_name(bot.game()))) {
        return {};
    }
    if (const Level* level = level_at(bot.game())) {
        return {{{.pace = Pace::stand, .enters = level}}};
    }
    const auto second = static_cast<std::size_t>(bot.game().rate());
    if (openings_.empty() && simulation_of(bot.game()) != nullptr) {
        openings_.push_back({"wait", std::vector<Input>(2 * second)});
        std::vector<Technique> presses = presses_of(context_);
        if (is_known_action("accept", context_.content.info().actions)) {
            presses.insert(presses.begin(), {"accept", {Input{.actions = {"accept"}}}});
        }
        for (const Technique& press : presses) {
            openings_.push_back(chained(Technique{"", {Input{}}}, tapped(press), 2));
            openings_.back().ticks.resize(second);
        }
    }
    constexpr int most_repeats = 3;
    for (const Technique& opening : openings_) {
        Bot trial(bot);
        std::vector<Segment> segments;
        try {
            for (int repeat = 0; repeat < most_repeats && context_.can_continue(levels_.empty() ? 0.2 : 1); ++repeat) {
                trial.play(segments.emplace_back(
                    Segment{{.pace = Pace::stand, .technique = &opening}, static_cast<int>(opening.ticks.size())}));
                context_.report.ticks += segments.back().ticks;
                if (const Level* level = trial.has_strayed() ? nullptr : level_at(trial.game())) {
                    segments.push_back({{.pace = Pace::stand, .enters = level}});
                    return segments;
                }
            }
        } catch (const Error& error) {
            context_.report.ticks += cost_of(error); // random play will meet it too
            break;
        }
    }
    unplayable_.insert(level_name(bot.game()));
    return {};
}

} // namespace tickyard::solve
