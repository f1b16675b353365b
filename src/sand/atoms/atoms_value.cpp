// The grid in a save: a list of strips, each a list of chunks, each its dirty rows and its bytes in runs.
#include "core/field_list.h"
#include "sand/atoms/atoms.h"
#include "tickyard/core/fields.h"

#include <map>

namespace tickyard::sand {
namespace {

/// A first byte below this is followed by that many plain bytes and one more. From it up, by one byte to repeat.
constexpr std::size_t first_repeat = 128;
constexpr std::size_t longest_run = 128;

std::string packed(const Chunk& chunk) {
    const std::string_view bytes = chunk.cells();
    const auto repeats = [&](std::size_t at) {
        return at + 2 < bytes.size() && bytes[at] == bytes[at + 1] && bytes[at] == bytes[at + 2];
    };
    std::string runs;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t most = std::min(longest_run, bytes.size() - at);
        const bool same = repeats(at);
        std::size_t count = 1;
        while (count < most && (same ? bytes[at + count] == bytes[at] : !repeats(at + count))) {
            ++count;
        }
        runs += static_cast<char>(count - 1 + (same ? first_repeat : 0));
        runs += bytes.substr(at, same ? 1 : count);
        at += count;
    }
    return runs;
}

std::shared_ptr<Chunk> unpacked(std::string_view runs) {
    auto chunk = std::make_shared<Chunk>();
    std::size_t at = 0;
    while (!runs.empty()) {
        const std::size_t head = static_cast<std::uint8_t>(runs.front());
        const std::size_t count = head % first_repeat + 1;
        const std::size_t given = head >= first_repeat ? 1 : count;
        if (given >= runs.size() || at + count > Chunk::cell_bytes) {
            break;
        }
        std::memset(chunk->row(0) + at, runs[1], count);
        std::memcpy(chunk->row(0) + at, &runs[1], given);
        at += count;
        runs.remove_prefix(given + 1);
    }
    if (!runs.empty() || at != Chunk::cell_bytes) {
        throw Error(" has a damaged chunk");
    }
    return chunk;
}

struct SavedChunk {
    Rows dirty = 0;
    /// Empty for air.
    std::string runs;

    static void fields(auto& self, auto&& field) {
        field("stirred", self.dirty);
        field("runs", self.runs);
    }
};

struct SavedAtoms {
    Cell size;
    std::vector<std::vector<SavedChunk>> strips;

    TICKYARD_FIELDS(size, strips)
};

} // namespace

Value Atoms::to_value() const {
    SavedAtoms saved{size_, {}};
    for (const std::shared_ptr<Strip>& strip : strips_) {
        std::vector<SavedChunk>& chunks = saved.strips.emplace_back();
        for (std::size_t chunk_row = 0; chunk_row < strip->chunks.size(); ++chunk_row) {
            const Chunk& chunk = *strip->chunks[chunk_row];
            const bool empty = is_blank(chunk) || chunk.cells() == blank_->cells();
            chunks.push_back({strip->dirty[chunk_row], empty ? "" : packed(chunk)});
        }
    }
    return tickyard::to_value(saved);
}

void Atoms::read(const Value& value) {
    SavedAtoms saved;
    detail::read(value, saved);
    if (std::min(saved.size.x, saved.size.y) < 1 || std::max(saved.size.x, saved.size.y) > largest_side) {
        throw Error(".size is out of range");
    }
    *this = Atoms(saved.size);
    const auto fits = [&](const std::vector<SavedChunk>& chunks) { return std::ssize(chunks) == chunk_row_count(); };
    if (saved.strips.size() != strips_.size() || !std::ranges::all_of(saved.strips, fits)) {
        throw Error(".strips do not fit its size");
    }
    // Chunks that are alike are shared again, or a large world of stone would grow with every load.
    std::map<std::string_view, std::shared_ptr<Chunk>> known{{"", blank_}};
    for (int index = 0; index < strip_count(); ++index) {
        Strip& strip = mutable_strip(index);
        for (std::size_t chunk_row = 0; chunk_row < strip.chunks.size(); ++chunk_row) {
            const SavedChunk& chunk = saved.strips[static_cast<std::size_t>(index)][chunk_row];
            std::shared_ptr<Chunk>& shared = known[chunk.runs];
            strip.chunks[chunk_row] = shared = shared ? shared : unpacked(chunk.runs);
            strip.dirty[chunk_row] = chunk.dirty;
            strip.awake = strip.awake || chunk.dirty != 0;
        }
    }
    build_walls();
}

} // namespace tickyard::sand
