#include "net/online/rollback.h"

#include "core/binary.h"

namespace tickyard::net {

Rollback::Rollback(std::shared_ptr<const Game> game, int frame, int seats, Hash chain, JobPool& jobs)
    : jobs_(jobs), inputs_(seats, frame), checksums_{{game->hash(), chain}}, first_(frame), base_(std::move(game)) {}

bool Rollback::advance() {
    if (frame() - inputs_.known() >= most_predicted) {
        return false;
    }
    PlayedTick played{frame(), inputs_.predict(frame())};
    // A failure on predicted input is not final, but the same input would only fail again.
    if (failed_ && failed_->inputs == played.inputs) {
        return false;
    }
    std::unique_ptr<Game> next = game()->clone();
    Tick effects{jobs_};
    try {
        next->step(played.inputs, effects);
    } catch (const Error& error) {
        played.failure = error;
    }
    played.outcomes = std::move(effects.outcomes);
    played.messages = std::move(effects.messages);
    played.requests = std::move(effects.requests);
    if (played.failure) {
        failed_ = std::move(played);
        return false;
    }
    for (const Sound& sound : effects.sounds) {
        sounds_.add(played.frame, sound);
    }
    failed_.reset();
    played.after = std::move(next);
    ticks_.push_back(std::move(played));
    return true;
}

int Rollback::resimulate() {
    const int head = frame();
    TICKYARD_ASSERT(confirmed() <= head && head - inputs_.known() <= most_predicted);
    int wrong = confirmed();
    while (wrong < head && tick(wrong).inputs == inputs_.predict(wrong)) {
        ++wrong;
    }
    if (wrong == head) {
        return 0;
    }
    ticks_.resize(static_cast<std::size_t>(wrong - first_));
    failed_.reset();
    sounds_.undo_from(wrong);
    while (frame() < head && advance()) {
    }
    return head - wrong;
}

std::vector<PlayedTick> Rollback::confirm(int until) {
    until = std::min(until, inputs_.known());
    std::vector<PlayedTick> final_ticks;
    while (confirmed() < std::min(until, frame())) {
        TICKYARD_ASSERT(tick(confirmed()).inputs == inputs_.predict(confirmed()));
        const Hash hash = final_ticks.emplace_back(tick(confirmed())).after->hash();
        std::string bytes;
        append_number(bytes, hash);
        checksums_.push_back({hash, hash_bytes(bytes, checksums_.back().chain)});
    }
    if (failed_ && frame() < until && failed_->inputs == inputs_.predict(frame())) {
        final_ticks.push_back(*failed_);
    }
    sounds_.settle(confirmed());
    return final_ticks;
}

void Rollback::forget_before(int frame) {
    // One tick before the confirmed one stays, since the window interpolates from it.
    frame = std::min(frame, confirmed() - 1);
    for (; first_ < std::max(frame, confirmed() - most_kept); ++first_) {
        base_ = std::move(ticks_.front().after);
        ticks_.pop_front();
    }
    TICKYARD_ASSERT(first_ <= confirmed());
    const int was_first = inputs_.first();
    inputs_.forget_before(frame);
    checksums_.erase(checksums_.begin(), checksums_.begin() + (inputs_.first() - was_first));
}

} // namespace tickyard::net
