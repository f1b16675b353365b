// Lua's heap as a value: a persistent map from ids to records. It is a radix trie with path copying, like Clojure's
// vectors, whose leaves hold the bytes of 32 records each. A copy shares the root, and a change copies only the paths
// to the leaves that it touches. So copying, hashing and comparing two heaps all cost by what has changed.
//
// A node is changed only by the writer that made it, and never once that has finished. `hash` is the sum of the leaves'
// hashes and `bytes` the sum of the records' sizes, so neither depends on the order of writes. An empty leaf is not
// stored. Every id that a reachable record holds has a record itself.
#pragma once

#include "core/function_ref.h"
#include "script/heap/record.h"
#include "tickyard/core/error.h"
#include "tickyard/core/hash.h"

#include <memory>
#include <span>

namespace tickyard::script {

/// The table from which all else is reached.
inline constexpr Ref root_ref = 1;
inline constexpr Ref ref_limit = Ref{1} << 25;

/// What a game's Lua may hold. Values are weighed by fixed sizes, so that the limit is met on the same tick everywhere.
inline constexpr std::int64_t most_weight = std::int64_t{256} << 20;
inline constexpr std::int64_t object_weight = 32;
inline constexpr std::int64_t entry_weight = 16;

Error too_much_memory(Place place = {});

/// The rest of a heap's state.
struct HeapCounters {
    /// Where the search for an unused id goes on.
    Ref next_ref = root_ref;
    /// The ids below this are those of what the files made as they loaded. They are never given out again.
    Ref first_played = root_ref;
    /// How many bytes the records may grow by before they are collected.
    std::int64_t gc_credit = 0;
};

class Heap {
public:
    /// Empty if there is none. The bytes last as long as this heap does.
    std::string_view operator[](Ref ref) const;
    Kind kind(Ref ref) const { return kind_of((*this)[ref]); }

    /// The text of an item that is an inline text or refers to a text record. Empty for anything else.
    std::string_view text(const Item& item) const;

    /// In order of id.
    void for_each(FunctionRef<void(Ref, std::string_view)> visit) const;

    /// The ids at which the two do not have the very same record, in order. Equal bytes are not enough: an id in them
    /// may stand for another object on each side.
    void for_each_difference(const Heap& other, FunctionRef<void(Ref)> visit) const;

    /// The first of so many unused ids in a row. Throws an Error if there are none left.
    Ref take_refs(Ref count = 1);

    /// The hash of the records, without the counters.
    Hash hash() const { return hash_; }
    std::int64_t bytes() const { return bytes_; }

    /// About how much memory it takes that the other does not share.
    std::size_t unshared_bytes(const Heap& other) const;

    HeapCounters counters;

private:
    friend class HeapWriter;

    static constexpr unsigned level_bits = 5;
    static constexpr std::size_t width = std::size_t{1} << level_bits;
    /// The number of levels of branches above the leaves.
    static constexpr unsigned height = 4;
    /// A longer record is kept apart, so that writing its neighbours does not copy it.
    static constexpr std::size_t longest_inline = 256;

    struct Leaf {
        std::array<std::uint16_t, width + 1> starts{};
        /// Which writer made each record.
        std::array<std::uint64_t, width> stamps{};
        /// A long record stands here as a zero byte and its hash.
        std::string bytes;
        std::vector<std::pair<std::size_t, std::shared_ptr<const std::string>>> long_records;
        Hash hash = 0;

        std::string_view stored(std::size_t slot) const {
            return {bytes.data() + starts[slot], bytes.data() + starts[slot + 1]};
        }
        std::string_view record(std::size_t slot) const {
            return stored(slot).starts_with('\0') ? long_record(slot) : stored(slot);
        }
        std::string_view long_record(std::size_t slot) const;
        static const Leaf& none();
    };

    struct Branch {
        std::array<std::shared_ptr<void>, width> children;
        /// The writer that made it, which alone may change it.
        std::uint64_t stamp = 0;
    };

    const Leaf& leaf_of(Ref ref) const;
    static void compare(const void* ours, const void* theirs, unsigned level, Ref first,
                        FunctionRef<void(Ref, const Leaf&, const Leaf&)> visit);

    std::shared_ptr<void> root_;
    Hash hash_ = 0;
    std::int64_t bytes_ = 0;
};

/// Makes one heap from another. It is quickest when the ids come in order.
class HeapWriter {
public:
    explicit HeapWriter(Heap from);

    /// As it was before any `put`.
    const Heap& before() const { return before_; }

    Ref take_refs(Ref count = 1) { return heap_.take_refs(count); }
    HeapCounters& counters() { return heap_.counters; }

    /// An empty record removes the id. Throws an Error if the heap grows far beyond its limit.
    void put(Ref ref, std::string_view record);
    void put(Ref ref, Kind kind, std::span<const Item> items);

    Encoder& encoder() { return encoder_; }

    Heap finish();

private:
    void open_leaf(Ref ref);
    void keep_up_to(std::size_t slot);
    void append(std::string_view stored, std::uint64_t stamp);
    void close_leaf();

    const Heap before_;
    Heap heap_;
    const std::uint64_t stamp_;
    Encoder encoder_;

    /// The leaf that is being rewritten: its first id, what it was, and what it has become up to `slot_`.
    Ref first_ = 0;
    const Heap::Leaf* old_ = nullptr;
    Heap::Leaf leaf_;
    std::array<char, Heap::width * Heap::longest_inline> bytes_;
    std::size_t slot_ = 0;
    bool changed_ = false;
};

} // namespace tickyard::script
