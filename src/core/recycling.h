// Memory for what ticks make and drop again and again: once a game is warm, none of it comes from the heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace tickyard {

/// Wide blocks are kept apart, since the heap can waste more than a small block's size to align it.
enum class Alignment : std::uint8_t { plain = alignof(std::max_align_t), wide = 64 };

/// A block that this thread has given back, or else a new one.
void* take_recycled(std::size_t bytes, Alignment alignment = Alignment::plain);

/// Any thread may give back any block. Each keeps a limited amount, and frees it when it ends.
void recycle(void* block, std::size_t bytes, Alignment alignment = Alignment::plain) noexcept;

template <class T>
struct Recycler {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard names it

    Recycler() = default;
    template <class Other>
    Recycler(const Recycler<Other>& /*other*/) {} // NOLINT(google-explicit-constructor): containers convert it

    // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer
    T* allocate(std::size_t count) { return static_cast<T*>(take_recycled(count * sizeof(T), alignment())); }
    void deallocate(T* block, std::size_t count) noexcept {
        recycle(static_cast<void*>(block), count * sizeof(T), alignment());
    }
    // NOLINTEND(bugprone-sizeof-expression)

    bool operator==(const Recycler&) const = default;

private:
    static constexpr Alignment alignment() {
        static_assert(alignof(T) <= static_cast<std::size_t>(Alignment::wide));
        return alignof(T) <= static_cast<std::size_t>(Alignment::plain) ? Alignment::plain : Alignment::wide;
    }
};

template <class T>
using RecycledVector = std::vector<T, Recycler<T>>;

template <class Key, class T>
using RecycledMap = std::map<Key, T, std::less<>, Recycler<std::pair<const Key, T>>>;

template <class Key>
using RecycledSet = std::set<Key, std::less<>, Recycler<Key>>;

using RecycledString = std::basic_string<char, std::char_traits<char>, Recycler<char>>;

template <class T>
std::shared_ptr<T> make_recycled(T value) {
    return std::allocate_shared<T>(Recycler<T>(), std::move(value));
}

} // namespace tickyard
