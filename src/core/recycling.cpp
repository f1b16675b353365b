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

/// Blocks come in this many sizes for each doubling.
constexpr unsigned step_bits = 4;

struct BlockSize {
    std::size_t shelf;
    std::size_t bytes;
};

constexpr BlockSize block_size_for(std::size_t bytes) {
    const std::size_t last = (std::max<std::size_t>(bytes, 1) - 1) / recycled_alignment;
    const unsigned shift = std::max(static_cast<unsigned>(std::bit_width(last)), step_bits + 1) - (step_bits + 1);
    return {(shift << step_bits) + (last >> shift), (((last >> shift) + 1) << shift) * recycled_alignment};
}

/// It has no destructor, so that what is dropped after the thread's own clean-up still finds it.
struct Shelves {
    /// Each block starts with the address of the next.
    std::array<void*, block_size_for(most_kept).shelf + 1> firsts{};
    /// In bytes.
    std::size_t kept = 0;
    bool open = false;
};

thread_local Shelves shelves;

void* pop_block(void*& first, [[maybe_unused]] std::size_t bytes) {
    ASAN_UNPOISON_MEMORY_REGION(first, bytes);
    return std::exchange(first, *static_cast<void**>(first));
}

void free_block(void* block) {
    ::operator delete(block, std::align_val_t{recycled_alignment});
}

void empty_shelves() {
    for (void*& first : shelves.firsts) {
        while (first != nullptr) {
            free_block(pop_block(first, sizeof first));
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

void* take_recycled(std::size_t bytes) {
    if (bytes <= most_kept) {
        const BlockSize size = block_size_for(bytes);
        if (void*& first = shelves.firsts[size.shelf]; first != nullptr) {
            shelves.kept -= size.bytes;
            return pop_block(first, std::max(bytes, sizeof first));
        }
        thread_local const Shelver shelver;
        bytes = size.bytes;
    }
    return ::operator new(bytes, std::align_val_t{recycled_alignment});
}

void recycle(void* block, std::size_t bytes) noexcept {
    const BlockSize size = block_size_for(bytes);
    if (!shelves.open || bytes > most_kept) {
        free_block(block);
        return;
    }
    // What has piled up may be of sizes that nothing asks for any more.
    if (shelves.kept + size.bytes > most_kept) {
        empty_shelves();
    }
    shelves.kept += size.bytes;
    void*& first = shelves.firsts[size.shelf];
    new (block) void*(std::exchange(first, block));
    // Where it is only shelved, AddressSanitizer would not otherwise see a use after its end.
    ASAN_POISON_MEMORY_REGION(static_cast<void**>(block) + 1, size.bytes - sizeof first);
}

} // namespace tickyard
