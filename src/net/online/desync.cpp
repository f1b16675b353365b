#include "net/online/desync.h"

#include "core/text.h"
#include "timeline/difference.h"
#include "timeline/recorder.h"

namespace tickyard::net {
namespace {

std::optional<Value> last_state_in(std::string_view replay) {
    try {
        Diagnostics ignored;
        Replay parsed = parse_replay(replay, "", ignored);
        return parsed.states.empty() ? std::nullopt : std::optional(std::move(parsed.states.rbegin()->second));
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

DesyncRecorder::DesyncRecorder(const Rollback& rollback, Identity game, Setup setup)
    : game_(std::move(game)), setup_(std::move(setup)), start_(rollback.before(rollback.first_kept())) {
    for (int frame = rollback.first_kept(); frame < rollback.confirmed(); ++frame) {
        ticks_.push_back(rollback.tick(frame));
    }
}

message::DesyncReport DesyncRecorder::desync_report(int frame) const {
    message::DesyncReport desync_report{frame};
    const auto last = std::ranges::find(ticks_, frame, &PlayedTick::frame);
    if (last == ticks_.end()) {
        return desync_report;
    }
    Recorder recorder({[&](std::string_view bytes) { desync_report.replay += bytes; }}, {game_, setup_});
    recorder.jump(*start_, JumpCause::load);
    for (const PlayedTick& tick : std::span(ticks_.begin(), last + 1)) {
        recorder.add(tick.inputs, *tick.after);
    }
    recorder.finish(last->after.get());
    return desync_report;
}

std::optional<int> first_differing(const Rollback& rollback, const message::DesyncQuery& query) {
    const std::int64_t end = std::min<std::int64_t>(query.first + std::ssize(query.hashes), rollback.confirmed());
    for (int frame = std::max(query.first, rollback.inputs().first()); frame < end; ++frame) {
        if (rollback.hash_after(frame) != query.hashes[static_cast<std::size_t>(std::int64_t{frame} - query.first)]) {
            return frame;
        }
    }
    return std::nullopt;
}

Desync desync_between(const message::DesyncReport& ours, const message::DesyncReport& theirs) {
    const std::optional<Value> here = last_state_in(ours.replay);
    const std::optional<Value> there = last_state_in(theirs.replay);
    Desync desync{ours.frame, "", ours.replay, there ? theirs.replay : ""};
    if (here && there) {
        desync.difference = printable(first_difference(*here, *there).value_or("the hash covers something unsaved"));
        desync.states.emplace(*here, *there);
    }
    return desync;
}

} // namespace tickyard::net
