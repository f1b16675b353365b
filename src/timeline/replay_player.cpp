#include "timeline/replay_player.h"

#include "core/transformed.h"
#include "sim/probe.h"
#include "tickyard/core/error.h"
#include "timeline/difference.h"
#include "timeline/replay_files.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

/// Without what can differ while the play does not: the bytes of Lua's heap, and the sign of a zero, which format 1
/// could lose.
Value comparable(const Value& state) {
    if (const auto* list = state.as<Value::List>()) {
        return transformed(*list, comparable);
    }
    if (state.as<Value::Map>() == nullptr) {
        return state.as<double>() != nullptr ? Value(state.number() + 0.0) : state;
    }
    Value::Map kept;
    for (const auto& [name, part] : *state.as<Value::Map>()) {
        if (name != "lua" || part.child("records") == nullptr) {
            kept.emplace_back(name, comparable(part));
        }
    }
    return kept;
}

} // namespace

ReplayPlayer::ReplayPlayer(Replay replay, Identity game, Diagnostics& diagnostics)
    : replay_(std::move(replay)), game_(std::move(game)), diagnostics_(diagnostics) {
    if (replay_.identity.kind != game_.kind) {
        throw Error(fmt::format("it is a replay of the {} '{}', not of the {} '{}'", replay_.identity.kind,
                                replay_.identity.name, game_.kind, game_.name));
    }
    if (!replay_.identity.same_game(game_)) {
        diagnostics_.warning({replay_.name},
                             fmt::format("it was recorded in '{}', not in '{}'", replay_.identity.name, game_.name));
    }
}

std::optional<LoadedGame> ReplayPlayer::take_version() {
    const GameVersion* wanted = follows_versions() ? replay_.version_of(tick_) : nullptr;
    if (wanted == version_) {
        return std::nullopt;
    }
    LoadedGame loaded = load_version(replay_, wanted, *loader_);
    version_ = wanted;
    return loaded;
}

std::string ReplayPlayer::notes() const {
    std::string all;
    for (auto [event, end] = replay_.events.equal_range(tick_); event != end; ++event) {
        if (const auto* note = std::get_if<PlayerNote>(&event->second)) {
            all += (all.empty() ? "" : "\n") + note->text;
        }
    }
    return all;
}

void ReplayPlayer::report_difference() {
    diagnostics_.error(
        {replay_.name},
        fmt::format("the game first differs at tick {}{}", *first_differing_,
                    judged_by_states_ ? fmt::format(" at the earliest, and {} at the latest", tick_ - 1) : ""),
        replay_.identity.fingerprint != game_.fingerprint
            ? "its files are not the ones that this was recorded with; the same input plays on"
            : "its files are the same, so the rules have changed since, they were edited during the "
              "recording, or the game keeps state that it does not save. 'tickyard play FILE.replay' follows edits");
}

std::optional<std::string> ReplayPlayer::difference_from(const Value& state, const Game& game,
                                                         const Content& content) const {
    if (variables_of(game) == nullptr) {
        return first_difference(game.save(), state);
    }
    try {
        const std::unique_ptr<Game> recorded = content.restore(replay_.setup, state);
        // Format 1 kept no variable but `state`, which is among the probes.
        std::optional<std::string> found = replay_.of_earlier_format
                                               ? std::nullopt
                                               : first_difference_in_variables(game, *recorded, !judged_by_states_);
        found = found ? found : first_difference(comparable(all_probes(game)), comparable(all_probes(*recorded)));
        return found ? found : first_difference(comparable(game.save()), comparable(recorded->save()));
    } catch (const Error& error) {
        return fmt::format("the recorded state no longer loads: {}", error.what());
    }
}

void ReplayPlayer::check(const Game& game, const Content& content) {
    const int tick = tick_++;
    const Hash recorded = replay_.hashes[static_cast<std::size_t>(tick)];
    const bool same = recorded == 0 || game.hash() == recorded;
    has_matched_scripts_ = has_matched_scripts_ || (same && variables_of(game) != nullptr);
    if (same || explained_) {
        return;
    }
    if (!first_differing_) {
        first_differing_ = tick;
        // A hash covers all of Lua's heap, so one more function changes it. Format 1 hashed scripts in another way.
        judged_by_states_ = variables_of(game) != nullptr && !has_matched_scripts_ &&
                            (replay_.of_earlier_format || replay_.identity.fingerprint != game_.fingerprint);
        if (!judged_by_states_) {
            report_difference();
        }
    }
    const auto state = replay_.states.find(tick_);
    if (state == replay_.states.end()) {
        return;
    }
    const std::optional<std::string> difference = difference_from(state->second, game, content);
    explained_ = difference || !judged_by_states_;
    if (!difference) {
        first_differing_ = tick_;
        return;
    }
    if (judged_by_states_) {
        report_difference();
    }
    diagnostics_.warning({replay_.name}, fmt::format("by tick {}, {}", tick, *difference));
}

} // namespace tickyard
