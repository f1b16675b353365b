#include "solve/routes/rollout_log.h"

namespace tickyard::solve {
namespace {

/// Ticks that errors may take from the budget in one rollout.
constexpr int most_wasted = 5'000;

} // namespace

RolloutLog::RolloutLog(Rollout& rollout, const SearchState& known)
    : rollout_(rollout), task_(rollout.task), known_(known), closest_(known.closest),
      start_(known.graph.bot_at(task_.node, rollout.ticks)), level_(start_.level()), gait_(level_.gait),
      first_reading_(level_.facts.read(start_.game())),
      home_(known.graph.locations[known.graph.nodes[task_.node].location]) {
    rollout.start = known.graph.is_kept(task_.node) ? nullptr : std::make_unique<Bot>(start_);
    for (std::size_t objective = 0; objective < known.objectives.size(); ++objective) {
        if (const std::optional<Vec3>& at = known.objectives[objective].at;
            closest_[objective] > 0 && (!at || (known.objectives[objective].kind == Objective::Kind::goal &&
                                                length(*at - start_.feet()) < closest_[objective] + 2 * longest_run))) {
            watched_.push_back(objective);
        }
    }
}

Bot RolloutLog::start_segment(const Move& move) {
    Bot bot(start_);
    bot.begin(move);
    begin_again();
    return bot;
}

void RolloutLog::begin_again() {
    from_ = no_index;
    reading_.reset();
}

void RolloutLog::record_approach(const Bot& bot, std::size_t objective, float distance) {
    if (distance < closest_[objective] || distance == 0) {
        closest_[objective] = distance;
        std::erase_if(rollout_.approaches,
                      [&](const Rollout::Approach& each) { return each.objective == objective && each.distance > 0; });
        rollout_.approaches.push_back({objective, bot.segment, distance});
    }
}

void RolloutLog::note_objectives(const Bot& bot, const Footing& before) {
    if (bot.has_finished() || bot.footing().places_entered != before.places_entered) {
        for (std::size_t objective = 0; objective < known_.objectives.size(); ++objective) {
            if (known_.objectives[objective].is_met(bot) && !known_.objectives[objective].is_met(start_)) {
                record_approach(bot, objective, 0);
            }
        }
    }
    for (const std::size_t objective : watched_) {
        if (const Objective& each = known_.objectives[objective]; each.at && closest_[objective] > 0) {
            record_approach(bot, objective, std::max(length(*each.at - bot.feet()) - each.radius, 0.001f));
        } else if (closest_[objective] > 0 && each.is_met(bot)) {
            record_approach(bot, objective, 0);
        }
    }
    if (const double score = score_of(known_.options, bot.game());
        score > (rollout_.record ? rollout_.record->first : known_.greatest)) {
        rollout_.record = {score, bot.segment};
    }
}

bool RolloutLog::step(Bot& bot) {
    using Kind = Rollout::Exit::Kind;
    const auto exit = [&](Kind kind) -> Rollout::Exit& {
        return rollout_.exits.emplace_back(Rollout::Exit{kind, bot.segment, from_, ground_});
    };
    if (wasted_ > most_wasted) {
        exit(Kind::failed);
        return false;
    }
    const Footing before = bot.footing();
    ground_ = before.standing ? before.feet : ground_;
    ++rollout_.ticks;
    try {
        bot.step();
    } catch (const Error& error) {
        rollout_.ticks += cost_of(error);
        wasted_ += cost_of(error);
        exit(Kind::failed).error = error;
        return false;
    }
    if (bot.has_strayed()) {
        return false;
    }
    note_objectives(bot, before);
    if (bot.has_left()) {
        exit(Kind::left).bot = std::make_unique<Bot>(bot);
    } else if (bot.has_finished()) {
        exit(bot.has_failed() ? Kind::lost : Kind::won);
    } else if (bot.footing().warps != before.warps) {
        exit(bot.footing().respawns != before.respawns ? Kind::respawned : Kind::warped);
    }
    if (bot.has_failed() || bot.footing().respawns != before.respawns) {
        std::ranges::transform(touched_by_player(bot.game()), std::back_inserter(rollout_.pointless),
                               [](const objects::Object* object) { return family_of(*object); });
    }
    return !bot.has_finished();
}

LocationInfo RolloutLog::locate(const Bot& bot) {
    FactReader::Reading now = level_.facts.read(bot.game());
    const FactReader::Reading& before = reading_ ? *reading_ : first_reading_;
    std::vector<Hash> gone;
    std::ranges::set_difference(now.gone, before.gone, std::back_inserter(gone));
    // Of two that went together, a later play will tell which made the difference.
    if (const bool changed = now.deliberate != before.deliberate; !changed || gone.size() == 1) {
        std::ranges::copy(gone, std::back_inserter(changed ? rollout_.consumed : rollout_.pointless));
    }
    LocationInfo info = level_.locate(bot.game(), bot.footing(), now, last());
    info.score = score_of(known_.options, bot.game());
    reading_ = std::move(now);
    return info;
}

const LocationInfo& RolloutLog::info_at(Index arrival) const {
    return arrival == no_index ? home_.info : rollout_.arrivals[arrival].info;
}

const LocationInfo& RolloutLog::last() const {
    return info_at(from_);
}

Index RolloutLog::source_of(const Segment& run_up) const {
    Index earlier = from_;
    while (earlier != no_index && rollout_.arrivals[earlier].segment.ticks > run_up.ticks) {
        earlier = rollout_.arrivals[earlier].from;
    }
    return info_at(earlier).facts == last().facts ? from_ : earlier;
}

const Location* RolloutLog::arrive(const Bot& bot, LocationInfo info) {
    const Index location = known_.graph.find(info.key);
    if (const std::optional<Error> error =
            location != no_index || rollout_.view_error ? std::nullopt : error_in_view(bot.game())) {
        rollout_.ticks += cost_of(*error);
        rollout_.view_error = {Rollout::Exit::Kind::failed, bot.segment, from_, ground_, error};
    }
    rollout_.arrivals.push_back(
        {bot.segment, std::move(info), from_, location == no_index ? std::make_unique<Bot>(bot) : nullptr});
    from_ = static_cast<Index>(rollout_.arrivals.size() - 1);
    return location != no_index ? &known_.graph.locations[location] : nullptr;
}

const Location* RolloutLog::land(Bot& bot) {
    bool going = true;
    fly(bot, [&] { return going = step(bot); });
    if (going && !bot.footing().present) {
        rollout_.exits.push_back({Rollout::Exit::Kind::lost, bot.segment, from_, ground_});
    }
    return going && bot.footing().present ? arrive(bot, locate(bot)) : nullptr;
}

} // namespace tickyard::solve
