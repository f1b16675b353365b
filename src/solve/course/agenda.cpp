#include "solve/course/agenda.h"

#include "tickyard/core/maths.h"

namespace tickyard::solve {
namespace {

using Kind = Task::Kind;

/// The ranks. A task that has been tried from nearby before comes a little later each time.
constexpr int new_block = 0;
constexpr int promising = 1;
constexpr int new_fact = 2;
constexpr int new_cell = 3;
constexpr int long_shot = 5;
constexpr int seen_before = 6;
constexpr int last_resort = 40;
/// Added on ground with nothing near it, which is first only crossed, from one square of 8 x 8 blocks to the next.
constexpr int in_the_open = 8;

constexpr std::size_t most_aims = 10;
constexpr float aiming_range = 16;

/// Calls `visit` with a key for the block and one for each fact in it.
void for_each_pair(Hash block, const Standing& standing, const auto& visit) {
    visit(mixed(block, standing.hurt ? 0 : 1));
    for (const Fact& fact : standing.facts ? std::span(*standing.facts) : std::span<const Fact>()) {
        visit(mixed(mixed(block, fact.path), fact.value));
    }
}

Hash facts_key(const Standing& standing) {
    return standing.facts ? hash_of(*standing.facts) : 0;
}

} // namespace

Agenda::Agenda(Knowledge& known, const Survey& survey, const course::World& start)
    : known_(known), survey_(survey), scripted_(start.scripts() != nullptr) {
    const course::Tuning& tuning = start.tuning(0);
    ticks_a_metre_ = static_cast<float>(tuning.rate) / std::max(tuning.run, 0.1f);
    const float air_seconds = 2 * std::sqrt(2 * tuning.jump / std::max(tuning.gravity, 0.1f));
    reach_ = std::min((1.3f * tuning.sprint * air_seconds + 3) * (known.tricks.empty() ? 1.0f : 2.0f), 60.0f);
    rise_ = std::max(tuning.jump + 0.3f, 3.0f) * (known.tricks.empty() ? 1 : 1.5f);
}

int Agenda::tries(Hash key) const {
    const auto found = tries_.find(key);
    return found != tries_.end() ? found->second : 0;
}

bool Agenda::is_familiar(Hash block, const Standing& standing) const {
    bool familiar = true;
    for_each_pair(block, standing, [&](Hash key) { familiar = familiar && seen_.contains(key); });
    return familiar;
}

bool Agenda::is_done(const Landmark& landmark, Vec3 point, const Standing& standing) const {
    switch (landmark.kind) {
    case Landmark::Kind::object:
        return standing.facts && std::ranges::binary_search(*standing.facts, Fact{landmark.which, 0});
    case Landmark::Kind::ledge:
        return is_familiar(block_of(point), standing);
    default:
        return known_.closest[landmark.which] == 0;
    }
}

void Agenda::push(const Task& task, int rank, float extra) {
    const Node& node = known_.atlas.nodes[task.node];
    Spot& spot = known_.atlas.spots[node.spot];
    ++spot.pending;
    // Within a rank: soon, near a goal that has not been reached, and with much done.
    float nearest = infinity;
    for (std::size_t mark = 0; mark < known_.marks.size() && scripted_; ++mark) {
        if (known_.closest[mark] > 0 && known_.marks[mark].kind == Mark::Kind::goal) {
            nearest = std::min(nearest, length(*known_.marks[mark].at - spot.standing.at));
        }
    }
    const float done = spot.standing.facts ? static_cast<float>(spot.standing.facts->size()) : 0;
    const float metres = 3 * (nearest < infinity ? nearest : 0) + extra - 12 * done;
    entries_.push({rank, static_cast<float>(node.ticks) + metres * ticks_a_metre_, serial_++, task.node,
                   task.kind == Kind::runs ? nullptr : std::make_shared<const Task>(task)});
}

void Agenda::add_aims(Index node, const Standing& standing) {
    std::vector<std::pair<float, Index>> near;
    for (const Index index : survey_.landmarks_near(standing.at)) {
        const Landmark& landmark = survey_.landmarks()[index];
        const Vec3 point = landmark.nearest_to(standing.at);
        const float distance = length(flat(point - standing.at));
        if (distance < aiming_range && point.z < standing.at.z + rise_ + 1 && !is_done(landmark, point, standing)) {
            near.emplace_back(landmark.kind == Landmark::Kind::ledge ? distance : distance / 4, index);
        }
    }
    std::ranges::sort(near);
    near.resize(std::min(near.size(), most_aims));
    for (const auto& [distance, index] : near) {
        const Vec3 point = survey_.landmarks()[index].nearest_to(standing.at);
        const Task task{Kind::aim, node, {flat(point), true}, Obstacle::none, index, point};
        push(task, rank_of(task).first, 3 * length(point - standing.at));
    }
}

void Agenda::add_spot(Index spot, Index from) {
    const Standing& standing = known_.atlas.spots[spot].standing;
    const Index node = known_.atlas.spots[spot].node;
    const Hash block = block_of(standing.at);
    const int visits = visits_[cell_of(standing.at)]++;
    const bool first = seen_.insert(mixed(block, 0)).second;
    bool novel = first;
    for_each_pair(block, standing, [&](Hash key) { novel = seen_.insert(key).second || novel; });
    bool new_phase = false;
    if (standing.phase != 0) {
        for_each_pair(mixed(block, standing.phase), standing,
                      [&](Hash key) { new_phase = seen_.insert(key).second || new_phase; });
    }
    const bool changed = standing.facts != known_.atlas.spots[from].standing.facts;
    const int rank = first                        ? new_block
                     : novel                      ? new_fact
                     : (visits == 0 || new_phase) ? new_cell
                                                  : seen_before + std::min(visits, 20);
    const Hash square = block_of({standing.at.x / 8, standing.at.y / 8, standing.at.z});
    const bool crossed = !seen_.insert(mixed(mixed(square, facts_key(standing)), 4)).second;
    const bool open = survey_.landmarks_near(standing.at).empty();
    push({Kind::runs, node}, !open ? rank : (crossed ? rank + in_the_open : std::max(rank, new_fact)));
    if (novel || (new_phase && standing.on_object)) {
        add_aims(node, standing);
    }
    if (!scripted_) {
        return;
    }
    const Hash here = mixed(mixed(block, facts_key(standing)), standing.on_object ? mixed(standing.phase, 1) : 0);
    if (seen_.insert(mixed(here, 2)).second) {
        const int soon = standing.on_object ? promising : new_fact;
        const bool likely = standing.on_object || standing.near_object || changed;
        push({Kind::wait, node}, likely ? std::max(rank, soon) : std::max(rank, long_shot + 1));
        push({Kind::fidget, node}, std::max(rank, long_shot));
    }
    // A plate that he must stand on for a while is smaller than a block.
    const bool at_object = std::ranges::any_of(survey_.landmarks_near(standing.at), [&](Index index) {
        const Landmark& landmark = survey_.landmarks()[index];
        return landmark.kind == Landmark::Kind::object && length(flat(landmark.at - standing.at)) < 0.75f;
    });
    if (seen_.insert(mixed(mixed(here, at_object ? cell_of(standing.at) : 0), 3)).second) {
        push({Kind::linger, node}, at_object || standing.near_object ? std::max(rank, seen_before + 1) : last_resort);
    }
}

void Agenda::add_launch(const Outing::Launch& launch, Index parent, Index spot, Index landmark) {
    if (launch.key != 0 && !seen_.insert(launch.key).second) {
        return;
    }
    Task task{Kind::jumps, known_.atlas.add_node(parent, launch.leg, spot), launch.leg.move, launch.obstacle, landmark,
              launch.at};
    push(task, promising);
    if (!known_.tricks.empty()) {
        task.kind = Kind::tricks;
        push(task, promising + 1);
    }
}

/// By the floors that lie ahead.
int Agenda::promise_of(const Task& task, const Standing& standing) const {
    int rank = standing.near_object ? new_cell + 1 : long_shot;
    const float reach =
        task.obstacle == Obstacle::edge ? reach_ * (task.kind == Kind::tricks || known_.tricks.empty() ? 1 : 0.5f) : 4;
    for (int metres = 1; static_cast<float>(metres) <= reach; ++metres) {
        const Vec2 point = flat(task.at) + task.move.aim * static_cast<float>(metres);
        for (const float z : survey_.floors_at(point)) {
            const Vec3 floor{point.x, point.y, z};
            if (z > task.at.z + rise_) {
                continue;
            }
            if (!seen_.contains(mixed(block_of(floor), 0))) {
                return promising;
            }
            rank = std::min(rank, !is_familiar(block_of(floor), standing) ? new_fact
                                  : has_stood_in(floor)                   ? rank
                                                                          : new_cell + 1);
        }
    }
    return rank;
}

std::pair<int, Hash> Agenda::rank_of(const Task& task) const {
    const Standing& standing = standing_at(task.node);
    const int later = task.kind == Kind::tricks ? 1 : 0;
    if (task.landmark != no_index) {
        const Landmark& landmark = survey_.landmarks()[task.landmark];
        const Vec3 point = landmark.nearest_to(task.at);
        if (is_done(landmark, point, standing)) {
            return {seen_before + 2 + later, 0};
        }
        const bool known_ledge = landmark.kind == Landmark::Kind::ledge && seen_.contains(mixed(block_of(point), 0));
        const Hash key = mixed(mixed(task.landmark, static_cast<Hash>(task.kind)),
                               mixed(block_of(up * standing.at.z), known_ledge ? facts_key(standing) : 0));
        return {std::min((known_ledge ? new_fact : promising) + later + tries(key) / 4, long_shot), key};
    }
    const int promise = promise_of(task, standing);
    const Hash way = mixed(block_of(task.at),
                           cell_of(Vec3{task.move.aim.x, task.move.aim.y, 0} * 2.5f) + static_cast<Hash>(task.kind));
    const Hash key = mixed(way, promise == new_fact ? facts_key(standing) : 0);
    return {promise + later + std::min(tries(key), 30) / (promise < long_shot ? 2 : 1), key};
}

void Agenda::recall() {
    for (Entry& entry : std::exchange(set_aside_, {})) {
        entries_.push(std::move(entry));
    }
}

std::optional<Task> Agenda::next(FunctionRef<bool(const Spot&)> is_wanted) {
    while (!entries_.empty()) {
        Entry entry = entries_.top();
        entries_.pop();
        Spot& spot = known_.atlas.spots[known_.atlas.nodes[entry.node].spot];
        if (!is_wanted(spot)) {
            set_aside_.push_back(std::move(entry));
            continue;
        }
        const Task task = entry.task ? *entry.task : Task{Kind::runs, entry.node};
        if (task.kind == Kind::aim || task.kind == Kind::jumps || task.kind == Kind::tricks) {
            const auto [rank, key] = rank_of(task);
            if (rank > std::exchange(entry.rank, rank)) {
                entries_.push(std::move(entry));
                continue;
            }
            ++tries_[key];
        }
        --spot.pending;
        if (task.kind != Kind::runs || std::ranges::count(spot.runways, 0) > 0) {
            return task;
        }
    }
    return std::nullopt;
}

} // namespace tickyard::solve
