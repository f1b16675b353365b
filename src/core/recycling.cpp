// The standard pool resources would do, but they round a chunk of sand up to twice its size and never shrink.
#include "core/recycling.h"

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <utility>

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(block, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(block, bytes)
#endif

namespace tickyard {
namespace {

/// Enough for two snapshots of a large world that is all in motion.
constexpr std::size_t most_kept = std::size_t{16} << 20;

#ifdef TICKYARD_FUZZING
/// A stale use of a block that has been handed out again would be hidden from AddressSanitizer.
constexpr std::size_t largest_kept = 0;
#else
constexpr std::size_t largest_kept = most_kept;
#endif

/// Every size is a multiple of this. Most of what Lua makes is two to four times as large.
constexpr std::size_t least_bytes = 16;

/// Blocks come in this many sizes for each doubling.
constexpr unsigned step_bits = 4;

struct BlockSize {
    std::size_t shelf;
    std::size_t bytes;
};

constexpr BlockSize block_size_for(std::size_t bytes) {
    const std::size_t last = (std::max<std::size_t>(bytes, 1) - 1) / least_bytes;
    const unsigned shift = std::max(static_cast<unsigned>(std::bit_width(last)), step_bits + 1) - (step_bits + 1);
    return {(shift << step_bits) + (last >> shift), (((last >> shift) + 1) << shift) * least_bytes};
}

/// The start of a block while it is shelved.
struct Spare {
    Spare* next;
};

/// It has no destructor, so that what is dropped after the thread's own clean-up still finds it.
struct Shelves {
    using Firsts = std::array<Spare*, block_size_for(most_kept).shelf + 1>;

    Firsts plain{};
    Firsts wide{};
    /// In bytes.
    std::size_t kept = 0;
    bool open = false;

    Firsts& firsts(Alignment alignment) { return alignment == Alignment::plain ? plain : wide; }
};

thread_local Shelves shelves;

void* new_block(std::size_t bytes, Alignment alignment) {
    return ::operator new(bytes, static_cast<std::align_val_t>(alignment));
}

void free_block(void* block, Alignment alignment) {
    ::operator delete(block, static_cast<std::align_val_t>(alignment));
}

void empty_shelves() {
    for (const Alignment alignment : {Alignment::plain, Alignment::wide}) {
        for (Spare*& first : shelves.firsts(alignment)) {
            while (first != nullptr) {
                free_block(std::exchange(first, first->next), alignment);
            }
        }
    }
    shelves.kept = 0;
}

/// Opens this thread's shelves, and empties them when it ends.
struct Shelver {
    Shelver() { shelves.open = true; }
    ~Shelver() {
        shelves.open = false;
        empty_shelves();
    }
    Shelver(const Shelver&) = delete;
    Shelver& operator=(const Shelver&) = delete;
};

} // namespace

void* take_recycled(std::size_t bytes, Alignment alignment) {
    if (bytes > largest_kept) {
        return new_block(bytes, alignment);
    }
    const BlockSize size = block_size_for(bytes);
    if (Spare*& first = shelves.firsts(alignment)[size.shelf]; first != nullptr) {
        shelves.kept -= size.bytes;
        ASAN_UNPOISON_MEMORY_REGION(first, bytes);
        return std::exchange(first, first->next);
    }
    thread_local const Shelver shelver;
    return new_block(size.bytes, alignment);
}

void recycle(void* block, std::size_t bytes, Alignment alignment) noexcept {
    if (!shelves.open || bytes > largest_kept) {
        free_block(block, alignment);
        return;
    }
    const BlockSize size = block_size_for(bytes);
    // What has piled up may be of sizes that nothing asks for any more.
    if (shelves.kept + size.bytes > most_kept) {
        empty_shelves();
    }
    shelves.kept += size.bytes;
    Spare*& first = shelves.firsts(alignment)[size.shelf];
    first = new (block) Spare{first};
    // Where it is only shelved, AddressSanitizer would not otherwise see a use after its end.
    ASAN_POISON_MEMORY_REGION(first + 1, size.bytes - sizeof(Spare));
}

} // namespace tickyard
