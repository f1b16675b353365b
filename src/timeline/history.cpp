#include "timeline/history.h"

#include <algorithm>

namespace tickyard {
namespace {

constexpr int ticks_between_keys = 30;
/// With more than this, the older ones are thinned out: a long way back, a seek may take a little longer.
constexpr std::size_t most_keys = 512;
/// With fewer than this, the past is cut short instead, since a seek between two would take too long.
constexpr std::size_t fewest_keys = 32;
constexpr int longest_seconds = 3600;
/// Each keeps a whole level in memory.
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

History::History(Moment start, int players, Break why, std::size_t most_bytes)
    : players_(static_cast<std::size_t>(players)), most_bytes_(most_bytes) {
    keys_.push_back({0, std::move(start), why});
}

std::deque<History::Key>::const_iterator History::key_before(int moment) const {
    return std::ranges::upper_bound(keys_, std::max(moment, first()), {}, &Key::moment) - 1;
}

int History::last_break(int moment, Break least) const {
    auto key = key_before(moment);
    while (key != keys_.begin() && key->why < least) {
        --key;
    }
    return key->moment;
}

std::vector<Input> History::inputs(int moment) const {
    const auto count = static_cast<std::ptrdiff_t>(players_);
    const auto start = inputs_.begin() + (moment - first()) * count;
    return {start, start + count};
}

void History::visit(int from, int to, JobPool& jobs, FunctionRef<void(const Game&)> show) const {
    auto key = key_before(from);
    std::unique_ptr<Game> game;
    for (int moment = key->moment; moment <= to; ++moment) {
        if (key != keys_.end() && key->moment == moment) {
            game = key++->saved.game->clone();
        } else {
            Tick scratch{jobs, {}};
            game->step(inputs(moment - 1), scratch);
        }
        if (moment >= from) {
            show(*game);
        }
    }
}

History::Moment History::at(int moment, JobPool& jobs) const {
    Moment found{nullptr, key_before(moment)->saved.content};
    visit(moment, moment, jobs, [&](const Game& game) { found.game = game.clone(); });
    return found;
}

void History::forget_after(int moment) {
    keys_.erase(key_before(moment) + 1, keys_.end());
    inputs_.resize(static_cast<std::size_t>(moment - first()) * players_);
}

void History::forget_first_key() {
    const int ticks = keys_[1].moment - first();
    inputs_.erase(inputs_.begin(), inputs_.begin() + ticks * static_cast<std::ptrdiff_t>(players_));
    keys_.pop_front();
    keys_.front().bytes = 0;
}

void History::weigh(std::size_t key) {
    if (key == 0) {
        return;
    }
    const Moment& own = keys_[key].saved;
    const Moment& before = keys_[key - 1].saved;
    const Inspectable* role = own.game->inspectable();
    const std::optional<std::size_t> bytes = role != nullptr ? role->bytes_beyond(*before.game) : std::nullopt;
    keys_[key].bytes =
        (bytes ? *bytes : bytes_of(own.game->save())) + (own.content != before.content ? before.content_bytes : 0);
}

std::size_t History::bytes() const {
    std::size_t all = 0;
    for (const Key& key : keys_) {
        all += key.bytes;
    }
    return all;
}

void History::keep_within_limits() {
    weigh(keys_.size() - 1);
    if (keys_.size() > most_keys) {
        thin_out();
    }
    // The last two stay whatever they take, so that there is always some way back.
    while (keys_.size() > 2 && bytes() > most_bytes_) {
        const bool has_old_files = keys_.front().saved.content != keys_.back().saved.content &&
                                   keys_.front().saved.content_bytes > most_bytes_ / most_versions;
        if (has_old_files || keys_.size() <= fewest_keys || !thin_out()) {
            forget_first_key();
        }
    }
}

void History::add_break(Moment moment, Break why) {
    const int now = last();
    if (keys_.back().moment == now) {
        keys_.back() = {now, std::move(moment), std::max(why, keys_.back().why)};
    } else {
        keys_.push_back({now, std::move(moment), why});
    }

    const auto versions = [this] {
        int count = 1;
        for (std::size_t i = 1; i < keys_.size(); ++i) {
            count += keys_[i].saved.content != keys_[i - 1].saved.content ? 1 : 0;
        }
        return count;
    };
    while (versions() > most_versions) {
        forget_first_key();
    }
    keep_within_limits();
}

void History::add_tick(std::span<const Input> inputs, const Game& after) {
    inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
    if (last() - keys_.back().moment < ticks_between_keys) {
        return;
    }
    keys_.push_back(
        {last(), {after.clone(), keys_.back().saved.content, keys_.back().saved.content_bytes}, Break::none});
    keep_within_limits();
    while (last() - keys_[1].moment > longest_seconds * after.rate()) {
        forget_first_key();
    }
}

bool History::thin_out() {
    // Drop the key whose loss opens the smallest gap for its age, so that gaps grow smoothly into the past.
    auto best = keys_.end();
    double least = std::numeric_limits<double>::infinity();
    for (auto key = keys_.begin() + 1; key + 1 != keys_.end(); ++key) {
        const double gap = static_cast<double>(key[1].moment - key[-1].moment) / (last() - key->moment);
        if (key->why == Break::none && gap < least) {
            least = gap;
            best = key;
        }
    }
    if (best == keys_.end()) {
        return false;
    }
    const auto next = static_cast<std::size_t>(best - keys_.begin());
    keys_.erase(best);
    weigh(next);
    return true;
}

} // namespace tickyard
