#include "sand/atoms/atoms.h"

namespace tickyard::sand {
namespace {

/// The rows of a chunk that lie from `top` up to `bottom`.
Rows rows_between(int chunk_row, int top, int bottom) {
    const auto above = [&](int y) {
        const int count = std::clamp(y - chunk_row * chunk_side, 0, chunk_side);
        return count == chunk_side ? ~Rows{0} : (Rows{1} << count) - 1;
    };
    return above(bottom) & ~above(top);
}

Area area_of(int strip, int chunk_row) {
    return Area{{}, {chunk_side, chunk_side}}.moved({strip * chunk_side, chunk_row * chunk_side});
}

} // namespace

Atoms::Atoms(Cell size) : size_(size), blank_(std::make_shared<Chunk>()) {
    const auto chunk_rows = static_cast<std::size_t>(chunk_row_count());
    const auto strip = std::make_shared<Strip>();
    strip->chunks.assign(chunk_rows, blank_);
    strip->dirty.resize(chunk_rows);
    strips_.assign(static_cast<std::size_t>((size.x + last) / chunk_side), strip);
    build_walls();
}

void Atoms::build_walls() {
    for (int index = 0; index < strip_count(); ++index) {
        for (int chunk_row = 0; chunk_row < chunk_row_count(); ++chunk_row) {
            const Area whole = area_of(index, chunk_row);
            if (whole.within(area()) == whole) {
                continue;
            }
            Chunk& chunk = unshare(mutable_strip(index).chunks[static_cast<std::size_t>(chunk_row)]);
            whole.for_each([&](Cell cell) {
                if (!area().holds(cell)) {
                    chunk.set(cell.x & last, cell.y & last, {wall, 0});
                }
            });
        }
    }
}

void Atoms::put(Cell cell, Atom atom, std::optional<Vec2> flung_at) {
    if (const Atom old = at(cell); is_fixed(old.code) && old.code != wall) {
        removals_.push_back({cell, old, flung_at});
    } else if (old.code != wall && is_fixed(atom.code) && !atom.is_anchored()) {
        additions_.push_back(cell);
    }
    overwrite(cell, atom);
}

void Atoms::fill(Area part, Code code, Noise noise) {
    part = part.within(area());
    if (part.empty()) {
        return;
    }
    std::shared_ptr<Chunk> uniform = code == air ? blank_ : nullptr;
    for (int index = part.low.x / chunk_side; index <= (part.high.x - 1) / chunk_side; ++index) {
        Strip& strip = mutable_strip(index);
        strip.awake = true;
        for (int chunk_row = part.low.y / chunk_side; chunk_row <= (part.high.y - 1) / chunk_side; ++chunk_row) {
            std::shared_ptr<Chunk>& slot = strip.chunks[static_cast<std::size_t>(chunk_row)];
            strip.dirty[static_cast<std::size_t>(chunk_row)] |= rows_between(chunk_row, part.low.y, part.high.y);
            const Area covered = part.within(area_of(index, chunk_row));
            const bool whole = covered == area_of(index, chunk_row);
            if (whole && uniform) {
                slot = uniform;
                continue;
            }
            Chunk& chunk = unshare(slot);
            covered.for_each([&](Cell cell) {
                chunk.set(cell.x & last, cell.y & last, new_atom(code, noise.at(cell, Noise::For::birth)));
            });
            uniform = whole && is_fixed(code) ? slot : uniform;
        }
    }
}

void Atoms::wake_all() {
    for (int index = 0; index < strip_count(); ++index) {
        Strip& strip = mutable_strip(index);
        strip.awake = true;
        for (int chunk_row = 0; chunk_row < chunk_row_count(); ++chunk_row) {
            strip.dirty[static_cast<std::size_t>(chunk_row)] = rows_between(chunk_row, 0, size_.y);
        }
    }
}

bool Atoms::is_dirty(Area part) const {
    part = part.within(area());
    for (int index = part.low.x / chunk_side; !part.empty() && index <= (part.high.x - 1) / chunk_side; ++index) {
        for (int chunk_row = part.low.y / chunk_side; chunk_row <= (part.high.y - 1) / chunk_side; ++chunk_row) {
            if ((strip(index).dirty[static_cast<std::size_t>(chunk_row)] &
                 rows_between(chunk_row, part.low.y, part.high.y)) != 0) {
                return true;
            }
        }
    }
    return false;
}

std::int64_t Atoms::awake_cells() const {
    std::int64_t cells = 0;
    for (int index = 0; index < strip_count(); ++index) {
        const std::int64_t width = std::min(chunk_side, size_.x - index * chunk_side);
        for (int chunk_row = 0; chunk_row < chunk_row_count(); ++chunk_row) {
            cells += width * std::popcount(strip(index).dirty[static_cast<std::size_t>(chunk_row)] &
                                           rows_between(chunk_row, 0, size_.y));
        }
    }
    return cells;
}

Atom recoded(Atom atom, Code code) {
    const bool alike = code != air && is_fixed(code) == is_fixed(atom.code) && is_gas(code) == is_gas(atom.code);
    return alike ? Atom{code, atom.state} : new_atom(code, atom.state);
}

std::size_t Atoms::unshared_bytes(const Atoms& earlier) const {
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < strips_.size(); ++index) {
        const Strip* before = earlier.size_ == size_ ? earlier.strips_[index].get() : nullptr;
        const std::vector<std::shared_ptr<Chunk>>& chunks = strips_[index]->chunks;
        for (std::size_t chunk_row = 0; before != strips_[index].get() && chunk_row < chunks.size(); ++chunk_row) {
            const bool shared = is_blank(*chunks[chunk_row]) ||
                                (before != nullptr && before->chunks[chunk_row] == chunks[chunk_row]) ||
                                (chunk_row > 0 && chunks[chunk_row - 1] == chunks[chunk_row]);
            bytes += sizeof(chunks[chunk_row]) + (shared ? 0 : sizeof(Chunk));
        }
    }
    return bytes;
}

void Atoms::recode(std::span<const Code, 256> codes) {
    for (int index = 0; index < strip_count(); ++index) {
        for (std::shared_ptr<Chunk>& slot : mutable_strip(index).chunks) {
            if (is_blank(*slot)) {
                continue;
            }
            Chunk& chunk = unshare(slot);
            area_of(0, 0).for_each([&](Cell cell) {
                const Atom atom = chunk.at(cell.x, cell.y);
                chunk.set(cell.x, cell.y, recoded(atom, codes[static_cast<std::uint8_t>(atom.code)]));
            });
        }
    }
    wake_all();
}

void Atoms::hash_into(Hasher& hasher) const {
    const auto hash_of_chunk = [](const Chunk& chunk) {
        return chunk.hash.get([&] { return hash_bytes(chunk.cells()); });
    };
    hasher.add(size_.x);
    hasher.add(size_.y);
    for (const std::shared_ptr<Strip>& strip : strips_) {
        hasher.add(strip->hash.get([&] {
            Hasher chunks;
            for (const std::shared_ptr<Chunk>& chunk : strip->chunks) {
                chunks.add(hash_of_chunk(*chunk));
            }
            return chunks.result();
        }));
    }
}

} // namespace tickyard::sand
