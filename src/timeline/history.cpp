#include "timeline/history.h"

#include <algorithm>

namespace tickyard {
namespace {

constexpr int ticks_between_keyframes = 30;
/// With more than this, the older ones are thinned out: a long way back, a seek may take a little longer.
constexpr std::size_t most_keyframes = 512;
/// With fewer than this, the past is cut short instead, since a seek between two would take too long.
constexpr std::size_t fewest_keyframes = 32;
constexpr int longest_seconds = 3600;
/// Each version of the files keeps a whole level in memory.
constexpr int most_versions = 24;

std::size_t bytes_of(const Value& value) {
    std::size_t bytes = sizeof(Value);
    if (const auto* list = value.as<Value::List>()) {
        for (const Value& item : *list) {
            bytes += bytes_of(item);
        }
    } else if (const auto* map = value.as<Value::Map>()) {
        for (const auto& [name, item] : *map) {
            bytes += bytes_of(item);
        }
    }
    return bytes + (value.as<std::string>() != nullptr ? value.as<std::string>()->size() : 0);
}

} // namespace

History::History(Checkpoint start, int players, Break why, std::size_t most_bytes)
    : players_(static_cast<std::size_t>(players)), most_bytes_(most_bytes) {
    keyframes_.push_back({0, std::move(start), why});
}

std::deque<History::Keyframe>::const_iterator History::keyframe_before(int moment) const {
    return std::ranges::upper_bound(keyframes_, std::max(moment, first()), {}, &Keyframe::moment) - 1;
}

int History::last_break(int moment, Break least) const {
    auto keyframe = keyframe_before(moment);
    while (keyframe != keyframes_.begin() && keyframe->why < least) {
        --keyframe;
    }
    return keyframe->moment;
}

std::vector<Input> History::inputs(int moment) const {
    const auto count = static_cast<std::ptrdiff_t>(players_);
    const auto start = inputs_.begin() + (moment - first()) * count;
    return {start, start + count};
}

void History::visit(int from, int to, JobPool& jobs, FunctionRef<void(const Game&)> show) const {
    auto keyframe = keyframe_before(from);
    std::unique_ptr<Game> game;
    for (int moment = keyframe->moment; moment <= to; ++moment) {
        if (keyframe != keyframes_.end() && keyframe->moment == moment) {
            game = keyframe++->saved.game->clone();
        } else {
            Tick scratch{jobs, {}};
            game->step(inputs(moment - 1), scratch);
        }
        if (moment >= from) {
            show(*game);
        }
    }
}

History::Checkpoint History::at(int moment, JobPool& jobs) const {
    Checkpoint found{nullptr, keyframe_before(moment)->saved.content};
    visit(moment, moment, jobs, [&](const Game& game) { found.game = game.clone(); });
    return found;
}

void History::forget_after(int moment) {
    keyframes_.erase(keyframe_before(moment) + 1, keyframes_.end());
    inputs_.resize(static_cast<std::size_t>(moment - first()) * players_);
}

void History::forget_first_keyframe() {
    const int ticks = keyframes_[1].moment - first();
    inputs_.erase(inputs_.begin(), inputs_.begin() + ticks * static_cast<std::ptrdiff_t>(players_));
    keyframes_.pop_front();
    keyframes_.front().bytes = 0;
}

void History::weigh(std::size_t keyframe) {
    if (keyframe == 0) {
        return;
    }
    const Checkpoint& own = keyframes_[keyframe].saved;
    const Checkpoint& before = keyframes_[keyframe - 1].saved;
    const Inspectable* role = own.game->inspectable();
    const std::optional<std::size_t> bytes = role != nullptr ? role->unshared_bytes(*before.game) : std::nullopt;
    keyframes_[keyframe].bytes =
        (bytes ? *bytes : bytes_of(own.game->save())) + (own.content != before.content ? before.content_bytes : 0);
}

std::size_t History::bytes() const {
    std::size_t all = 0;
    for (const Keyframe& keyframe : keyframes_) {
        all += keyframe.bytes;
    }
    return all;
}

void History::keep_within_limits() {
    weigh(keyframes_.size() - 1);
    if (keyframes_.size() > most_keyframes) {
        thin_out();
    }
    // The last two stay whatever they take, so that there is always some way back.
    while (keyframes_.size() > 2 && bytes() > most_bytes_) {
        const bool has_old_files = keyframes_.front().saved.content != keyframes_.back().saved.content &&
                                   keyframes_.front().saved.content_bytes > most_bytes_ / most_versions;
        if (has_old_files || keyframes_.size() <= fewest_keyframes || !thin_out()) {
            forget_first_keyframe();
        }
    }
}

void History::add_break(Checkpoint moment, Break why) {
    const int now = last();
    if (keyframes_.back().moment == now) {
        keyframes_.back() = {now, std::move(moment), std::max(why, keyframes_.back().why)};
    } else {
        keyframes_.push_back({now, std::move(moment), why});
    }

    const auto versions = [this] {
        int count = 1;
        for (std::size_t i = 1; i < keyframes_.size(); ++i) {
            count += keyframes_[i].saved.content != keyframes_[i - 1].saved.content ? 1 : 0;
        }
        return count;
    };
    while (versions() > most_versions) {
        forget_first_keyframe();
    }
    keep_within_limits();
}

void History::add_tick(std::span<const Input> inputs, const Game& after) {
    inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
    if (last() - keyframes_.back().moment < ticks_between_keyframes) {
        return;
    }
    keyframes_.push_back(
        {last(), {after.clone(), keyframes_.back().saved.content, keyframes_.back().saved.content_bytes}, Break::none});
    keep_within_limits();
    while (last() - keyframes_[1].moment > longest_seconds * after.rate()) {
        forget_first_keyframe();
    }
}

bool History::thin_out() {
    // Drop the keyframe whose loss opens the smallest gap for its age, so that gaps grow smoothly into the past.
    auto best = keyframes_.end();
    double least = std::numeric_limits<double>::infinity();
    for (auto keyframe = keyframes_.begin() + 1; keyframe + 1 != keyframes_.end(); ++keyframe) {
        const double gap = static_cast<double>(keyframe[1].moment - keyframe[-1].moment) / (last() - keyframe->moment);
        if (keyframe->why == Break::none && gap < least) {
            least = gap;
            best = keyframe;
        }
    }
    if (best == keyframes_.end()) {
        return false;
    }
    const auto next = static_cast<std::size_t>(best - keyframes_.begin());
    keyframes_.erase(best);
    weigh(next);
    return true;
}

} // namespace tickyard
