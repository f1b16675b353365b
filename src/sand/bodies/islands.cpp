#include "sand/bodies/islands.h"

#include <unordered_map>

namespace tickyard::sand {
namespace {

bool is_terrain(Atom atom) {
    return is_fixed(atom.code) && !atom.is_in_body();
}

/// Finds islands one after another, and remembers what is held so that no search crosses it again. Each is a flood fill
/// that goes first towards the nearest edge of the world, so ground and ceilings are found to be held in a straight
/// line.
class IslandFinder {
public:
    explicit IslandFinder(const Atoms& atoms) : atoms_(atoms) {}

    /// The island that a cell of terrain is in, or the first `island_size_limit` of its cells. Empty if it is held, or
    /// has been given before.
    std::span<const Cell> island_at(Cell start) {
        cells_.clear();
        waiting_.clear();
        if (!is_terrain(atoms_.at(start)) || atoms_.code(start) == wall || mark_of(start) != 0) {
            return {};
        }
        ++search_;
        bool held = !enter(start);
        while (!held && !waiting_.empty() && cells_.size() < island_size_limit) {
            std::ranges::pop_heap(waiting_, std::greater(), &Waiting::from_edge);
            const Cell cell = waiting_.back().cell;
            waiting_.pop_back();
            held = !std::ranges::all_of(eight_ways, [&](Cell way) { return enter(cell + way); });
        }
        return held ? std::span<const Cell>() : cells_;
    }

private:
    struct Waiting {
        Cell cell;
        /// In cells, and then by place, so that the order does not depend on the library's heap.
        std::pair<int, int> from_edge;
    };

    static constexpr int block = 16;

    /// The number of the search that reached a cell, or 0.
    std::uint32_t& mark_of(Cell cell) {
        const int place = cell.y % block * block + cell.x % block;
        return marks_[cell.y / block * largest_side + cell.x / block][static_cast<std::size_t>(place)];
    }

    /// False if it shows the island to be held.
    bool enter(Cell cell) {
        const Atom atom = atoms_.at(cell);
        if (!is_terrain(atom)) {
            return true;
        }
        if (atom.code == wall || atom.is_anchored()) {
            return false;
        }
        std::uint32_t& mark = mark_of(cell);
        if (mark != 0) {
            // An earlier search that found an island has marked all of it, so it is never met again.
            return mark == search_;
        }
        mark = search_;
        cells_.push_back(cell);
        const Cell beyond = atoms_.area().high - cell;
        waiting_.push_back({cell, {std::min({cell.x, cell.y, beyond.x, beyond.y}), cell.y * largest_side + cell.x}});
        std::ranges::push_heap(waiting_, std::greater(), &Waiting::from_edge);
        return true;
    }

    const Atoms& atoms_;
    std::unordered_map<int, std::array<std::uint32_t, std::size_t{block} * block>> marks_;
    std::uint32_t search_ = 0;
    std::vector<Cell> cells_;
    std::vector<Waiting> waiting_;
};

/// With all the terrain that is joined to it, a row's run at a time.
void anchor_from(Cell start, Atoms& atoms) {
    const auto is_free = [&](Cell cell) {
        const Atom atom = atoms.at(cell);
        return is_terrain(atom) && atom.code != wall && !atom.is_anchored();
    };
    for (std::vector<Cell> waiting{start}; !waiting.empty();) {
        Cell cell = waiting.back();
        waiting.pop_back();
        if (!is_free(cell)) {
            continue;
        }
        while (is_free(cell - Cell{1, 0})) {
            --cell.x;
        }
        const int left = cell.x;
        for (; is_free(cell); ++cell.x) {
            atoms.overwrite(cell, {atoms.code(cell), Atom::anchored});
        }
        for (const int y : {cell.y - 1, cell.y + 1}) {
            bool in_run = false;
            for (int x = left - 1; x <= cell.x; ++x) {
                if (!std::exchange(in_run, is_free({x, y})) && in_run) {
                    waiting.push_back({x, y});
                }
            }
        }
    }
}

} // namespace

void anchor_islands(Atoms& atoms, std::size_t smallest) {
    IslandFinder finder(atoms);
    for (int y = 0; y < atoms.area().high.y; ++y) {
        for (int left = 0; left < atoms.area().high.x; left += chunk_side) {
            // Every island has an atom with none to its left or above it.
            for (int x = left; x < left + chunk_side && !atoms.is_blank(atoms.chunk_of({left, y})); ++x) {
                if (!is_fixed(atoms.code({x - 1, y})) && !is_fixed(atoms.code({x, y - 1})) &&
                    finder.island_at({x, y}).size() >= smallest) {
                    anchor_from({x, y}, atoms);
                }
            }
        }
    }
}

void watch_perches(std::vector<Cell>& perched, Atoms& atoms, const Materials& materials,
                   std::vector<RemovedAtom>& removals) {
    // A crust stays on a liquid that is at least this share as dense.
    constexpr float bearing_share = 2.0f / 3;
    constexpr std::ptrdiff_t most_watched = 4096;
    std::ranges::copy(atoms.take_additions(), std::back_inserter(perched));
    std::erase_if(perched, [&](Cell cell) {
        const Atom atom = atoms.at(cell);
        const Atom under = atoms.at(cell + Cell{0, 1});
        if (!is_terrain(atom) || is_terrain(under)) {
            return true;
        }
        const bool borne =
            is_solid(under.code) ||
            (is_liquid(under.code) && materials[under.code].density >= bearing_share * materials[atom.code].density);
        if (!borne) {
            removals.push_back({cell + Cell{0, 1}});
        }
        return !borne;
    });
    perched.erase(perched.begin(), perched.end() - std::min(std::ssize(perched), most_watched));
}

std::vector<Piece> take_islands(Atoms& atoms, std::span<const RemovedAtom> removals) {
    std::vector<Piece> islands;
    IslandFinder finder(atoms);
    for (const RemovedAtom& removal : removals) {
        if (removal.atom.is_in_body() || is_fixed(atoms.code(removal.cell))) {
            continue;
        }
        for (const Cell way : eight_ways) {
            const std::span<const Cell> cells = finder.island_at(removal.cell + way);
            if (cells.empty() || cells.size() >= island_size_limit) {
                continue;
            }
            islands.push_back(cut_out(cells, [&](Cell cell) { return atoms.code(cell); }));
            for (const Cell cell : cells) {
                atoms.overwrite(cell, {});
            }
        }
    }
    return islands;
}

} // namespace tickyard::sand
