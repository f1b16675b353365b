// Memory for what ticks make and drop again and again: once a game is warm, none of it comes from the heap.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace tickyard {

inline constexpr std::size_t most_recycled_alignment = 64;

/// A block that this thread has given back, or else a new one. It is aligned for anything of that size.
void* take_recycled(std::size_t bytes);

/// Any thread may give back any block. Each keeps a limited amount, and frees it when it ends.
void recycle(void* block, std::size_t bytes) noexcept;

template <class T>
struct Recycler {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard names it

    Recycler() = default;
    template <class Other>
    Recycler(const Recycler<Other>& /*other*/) {} // NOLINT(google-explicit-constructor): containers convert it

    // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer
    T* allocate(std::size_t count) {
        static_assert(alignof(T) <= most_recycled_alignment);
        return static_cast<T*>(take_recycled(count * sizeof(T)));
    }
    void deallocate(T* block, std::size_t count) noexcept { recycle(static_cast<void*>(block), count * sizeof(T)); }
    // NOLINTEND(bugprone-sizeof-expression)

    bool operator==(const Recycler&) const = default;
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
