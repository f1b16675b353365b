#pragma once

#include "course/state.h"

namespace tickyard::course {

/// Everyone who is on their feet, filed by where they stood when it was made.
class NeighbourGrid {
public:
    /// Neighbours are found up to `reach` away.
    NeighbourGrid(CourseState& state, float reach);

    std::span<Person* const> people() const { return people_; }

    /// In an order that depends on the state alone. Some may be further than the reach.
    void for_each_near(Vec3 place, auto&& visit) const {
        const Cell middle = cell_of(place);
        for (int around = 0; around < 9; ++around) {
            const Cell cell{middle.first + around % 3 - 1, middle.second + around / 3 - 1};
            for (int index = firsts_[bucket_of(cell)]; index >= 0; index = entry(index).next) {
                if (entry(index).cell == cell) {
                    visit(*people_[static_cast<std::size_t>(index)]);
                }
            }
        }
    }

private:
    using Cell = std::pair<int, int>;

    struct Entry {
        Cell cell;
        int next;
    };

    Cell cell_of(Vec3 place) const;
    std::size_t bucket_of(Cell cell) const {
        const auto mixed = static_cast<unsigned>(cell.first) * 0x9e3779b1U + static_cast<unsigned>(cell.second);
        return mixed & (firsts_.size() - 1);
    }
    const Entry& entry(int index) const { return entries_[static_cast<std::size_t>(index)]; }

    float reach_;
    std::vector<Person*> people_;
    std::vector<Entry> entries_;
    std::vector<int> firsts_;
};

/// Moves apart those who stand inside each other. Targets, and those in a hold, do not give way.
void keep_apart(CourseState& state, const Tuning& tuning, const Solids& solids);

} // namespace tickyard::course
