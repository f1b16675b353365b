#include "support/allocations.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/allocator_interface.h>
#define TICKYARD_SANITIZED
#endif
#endif

namespace {

std::atomic<std::size_t> allocation_count = 0;

} // namespace

#ifdef TICKYARD_SANITIZED

// Replacing `new` would take away some of the sanitizer's checks.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*block*/, std::size_t /*bytes*/) {
    ++allocation_count;
}

#else

// The other forms of each call these.
void* operator new(std::size_t bytes, std::align_val_t alignment) {
    ++allocation_count;
    void* block = nullptr;
    if (posix_memalign(&block, std::max(static_cast<std::size_t>(alignment), sizeof block), bytes) != 0) {
        throw std::bad_alloc();
    }
    return block;
}

void* operator new(std::size_t bytes) {
    return operator new(bytes, std::align_val_t{alignof(std::max_align_t)});
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*bytes*/) noexcept {
    std::free(block);
}

void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    std::free(block);
}

#endif

std::size_t tickyard::testing::allocations() {
    return allocation_count;
}
