#include "sand/atoms/update.h"

#include "core/assert.h"
#include "sand/atoms/kernels.h"
#include "sand/atoms/slides.h"

namespace tickyard::sand {
namespace {

/// With fewer dirty rows than this, waking other threads costs more than it saves.
constexpr int rows_worth_threads = 1024;

constexpr int strips_in_reach = sideways_reach / chunk_side;

/// A reaction whose random roll has succeeded, and that has yet to be made.
struct PendingReaction {
    std::uint64_t priority = 0;
    std::array<Cell, 2> cells;
    std::array<Code, 2> codes{};
    const Reaction* reaction = nullptr;
};

/// One strip's part of the work.
struct StripPlan {
    /// For each chunk, the rows that were made dirty in the last tick or by this one's fall. Empty if there are none.
    std::vector<Rows> touched;
    /// The rows in which a move or a reaction is open.
    std::vector<Rows> open;
    /// To the left and to the right, each by rows from the top, and in a row the foremost first.
    std::array<std::vector<Slide>, 2> slides;
    std::vector<PendingReaction> pending;
};

/// It means nothing between updates, and is kept only so that its memory is used again.
struct Scratch {
    std::vector<StripPlan> plans;
    std::vector<int> strips;
    std::vector<PendingReaction> pending;
};

class Update {
public:
    Update(Atoms& atoms, const Materials& materials, Noise noise, Scratch& scratch)
        : atoms_(atoms), materials_(materials), noise_(noise), scratch_(scratch) {
        scratch.plans.resize(std::max(scratch.plans.size(), static_cast<std::size_t>(atoms.strip_count())));
    }

    void run(JobPool& jobs, std::vector<Blast>& blasts) {
        const int rows = take_dirty_rows();
        if (rows == 0) {
            return;
        }
        JobPool* helpers = rows >= rows_worth_threads ? &jobs : nullptr;
        for_each_strip<&Update::fall_in>(helpers);
        add_strips_in_reach();
        for_each_strip<&Update::choose_in>(helpers);
        keep_open_rows_awake();
        react(blasts);
        const bool right_first = (noise_.at({}, Noise::For::order) & 1) != 0;
        slide(right_first);
        slide(!right_first);
    }

private:
    StripPlan& plan_of(int strip) { return scratch_.plans[static_cast<std::size_t>(strip)]; }

    template <void (Update::*work)(int)>
    void for_each_strip(JobPool* helpers) {
        if (helpers != nullptr) {
            helpers->for_each(scratch_.strips.size(), [this](std::size_t at) { (this->*work)(scratch_.strips[at]); });
            return;
        }
        for (const int strip : scratch_.strips) {
            (this->*work)(strip);
        }
    }

    /// Lists the strips that are awake and puts them to sleep, until something makes them dirty again.
    int take_dirty_rows() {
        int count = 0;
        scratch_.strips.clear();
        for (int index = 0; index < atoms_.strip_count(); ++index) {
            plan_of(index).touched.clear();
            if (!atoms_.strip(index).awake) {
                TICKYARD_ASSERT(std::ranges::all_of(atoms_.strip(index).dirty, std::logical_not()));
                continue;
            }
            Strip& strip = atoms_.mutable_strip(index);
            for (Rows& rows : strip.dirty) {
                count += std::popcount(rows);
                plan_of(index).touched.push_back(std::exchange(rows, 0));
            }
            strip.awake = false;
            scratch_.strips.push_back(index);
        }
        return count;
    }

    void fall_in(int index) {
        Strip& strip = atoms_.mutable_strip(index);
        std::vector<Rows>& touched = plan_of(index).touched;
        fall(strip, index * chunk_side, touched, noise_);
        std::ranges::transform(touched, strip.dirty, touched.begin(), std::bit_or());
    }

    /// The strips within some distance of one.
    auto round(int index, int distance) const {
        return std::pair(std::max(index - distance, 0), std::min(index + distance + 1, atoms_.strip_count()));
    }

    void add_strips_in_reach() {
        scratch_.strips.clear();
        for (int index = 0; index < atoms_.strip_count(); ++index) {
            const auto [first, end] = round(index, strips_in_reach);
            if (std::any_of(&plan_of(first), &plan_of(end - 1) + 1,
                            [](const StripPlan& plan) { return !plan.touched.empty(); })) {
                scratch_.strips.push_back(index);
            }
        }
    }

    /// The rows of a chunk that are level with, or next to, a touched one within some strips of it.
    Rows rows_near_change(int index, std::size_t chunk_row, int distance) {
        Rows rows = 0;
        for (auto [other, end] = round(index, distance); other < end; ++other) {
            const std::vector<Rows>& touched = plan_of(other).touched;
            if (!touched.empty()) {
                rows |= touched[chunk_row] | touched[chunk_row] << 1 | touched[chunk_row] >> 1;
                rows |= chunk_row > 0 ? touched[chunk_row - 1] >> (chunk_side - 1) : 0;
                rows |= chunk_row + 1 < touched.size() ? touched[chunk_row + 1] << (chunk_side - 1) : 0;
            }
        }
        return rows;
    }

    void choose_in(int index) {
        StripPlan& plan = plan_of(index);
        const auto& chunks = atoms_.strip(index).chunks;
        plan.open.assign(chunks.size(), 0);
        plan.slides[0].clear();
        plan.slides[1].clear();
        plan.pending.clear();
        std::array<Candidates, chunk_side> found;
        for (std::size_t chunk_row = 0; chunk_row < chunks.size(); ++chunk_row) {
            if (atoms_.is_blank(*chunks[chunk_row])) {
                continue;
            }
            Rows rows =
                find_candidates(*chunks[chunk_row], *chunks[std::min(chunk_row + 1, chunks.size() - 1)],
                                rows_near_change(index, chunk_row, strips_in_reach), materials_.reactive_set(), found);
            const Rows may_react = rows != 0 ? rows_near_change(index, chunk_row, 1) : 0;
            for (; rows != 0; rows &= rows - 1) {
                const int y = std::countr_zero(rows);
                Candidates candidates = found[static_cast<std::size_t>(y)];
                candidates.reactive = (may_react >> y & 1) != 0 ? candidates.reactive : 0;
                const Cell start{index * chunk_side, static_cast<int>(chunk_row) * chunk_side + y};
                plan.open[chunk_row] |= Rows{choose_in_row(start, candidates, plan)} << y;
            }
        }
    }

    /// Chooses the row's moves and reactions. Returns whether any was possible, even if it was not chosen.
    bool choose_in_row(Cell start, Candidates candidates, StripPlan& plan) const {
        bool open = false;
        const std::ptrdiff_t earlier = std::ssize(plan.slides[1]);
        for (; candidates.may_slide != 0; candidates.may_slide &= candidates.may_slide - 1) {
            const Cell cell = start + Cell{std::countr_zero(candidates.may_slide), 0};
            const std::optional<Slide> slide = choose_slide(atoms_, materials_, cell, noise_);
            open = open || slide;
            if (slide && slide->by != 0) {
                plan.slides[slide->by > 0 ? 1 : 0].push_back(*slide);
            }
        }
        std::reverse(plan.slides[1].begin() + earlier, plan.slides[1].end());
        for (; candidates.reactive != 0; candidates.reactive &= candidates.reactive - 1) {
            open = choose_reactions(start + Cell{std::countr_zero(candidates.reactive), 0}, plan.pending) || open;
        }
        return open;
    }

    /// Returns whether the atom there could have reacted.
    bool choose_reactions(Cell cell, std::vector<PendingReaction>& pending) const {
        const Code code = atoms_.code(cell);
        unsigned rolls = 0;
        const auto roll = [&](Cell other, Code other_code) {
            for (const Reaction& reaction : materials_.reactions(code, other_code)) {
                const std::uint64_t dice = noise_.at(cell, Noise::For::reacting, rolls++);
                if (Noise::share(dice) < reaction.chance) {
                    pending.push_back({mix_bits(dice), {cell, other}, {code, other_code}, &reaction});
                    return;
                }
            }
        };
        if (!materials_.reacts(code)) {
            return false;
        }
        roll(cell, wall);
        for (const Cell way : four_ways) {
            if (const Code other = atoms_.code(cell + way); other != wall) {
                roll(cell + way, other);
            }
        }
        return rolls > 0;
    }

    void keep_open_rows_awake() {
        for (const int index : scratch_.strips) {
            const std::vector<Rows>& open = plan_of(index).open;
            if (std::ranges::any_of(open, [](Rows rows) { return rows != 0; })) {
                Strip& strip = atoms_.mutable_strip(index);
                std::ranges::transform(open, strip.dirty, strip.dirty.begin(), std::bit_or());
                strip.awake = true;
            }
        }
    }

    void change(Cell cell, Code code) {
        const Atom old = atoms_.at(cell);
        if (code != old.code) {
            Atom atom = new_atom(code, noise_.at(cell, Noise::For::birth));
            atom.state |= is_fixed(code) && old.is_anchored() ? Atom::anchored : 0;
            atoms_.put(cell, atom);
        }
    }

    void react(std::vector<Blast>& blasts) {
        std::vector<PendingReaction>& pending = scratch_.pending;
        pending.clear();
        for (const int index : scratch_.strips) {
            pending.insert(pending.end(), plan_of(index).pending.begin(), plan_of(index).pending.end());
        }
        // No two priorities of a tick are equal, since each is a one-to-one function of its cell and its roll.
        std::ranges::sort(pending, {}, &PendingReaction::priority);
        TICKYARD_ASSERT(std::ranges::adjacent_find(pending, {}, &PendingReaction::priority) == pending.end());
        for (const auto& [priority, cells, codes, reaction] : pending) {
            const bool alone = codes[1] == wall;
            if (atoms_.code(cells[0]) != codes[0] || (!alone && atoms_.code(cells[1]) != codes[1])) {
                continue;
            }
            change(cells[0], reaction->into[0]);
            if (!alone) {
                change(cells[1], reaction->into[1]);
            }
            if (reaction->blast > 0) {
                blasts.push_back({cells[1].centre(), reaction->blast});
            }
        }
    }

    /// The foremost go first, so that the two ways are mirror images.
    void slide(bool rightwards) {
        const std::vector<int>& strips = scratch_.strips;
        TICKYARD_ASSERT(std::ranges::is_sorted(strips));
        for (std::size_t step = 0; step < strips.size(); ++step) {
            const int strip = strips[rightwards ? strips.size() - 1 - step : step];
            for (const Slide& each : plan_of(strip).slides[rightwards ? 1 : 0]) {
                make_slide(atoms_, each, noise_);
            }
        }
    }

    Atoms& atoms_;
    const Materials& materials_;
    Noise noise_;
    Scratch& scratch_;
};

} // namespace

void update(Atoms& atoms, const Materials& materials, Noise noise, JobPool& jobs, std::vector<Blast>& blasts) {
    thread_local Scratch scratch;
    Update(atoms, materials, noise, scratch).run(jobs, blasts);
}

} // namespace tickyard::sand
