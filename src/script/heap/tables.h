// A table as records.
//
// A small one is a single record: its metatable, 0, and then each key and value in the order of `key_less`. A large one
// is split by key into pages, so that one write copies one page. Its own record has its metatable, the number of its
// pages, the id of the first, and the number of its entries. The pages have ids in a row.
#pragma once

#include "script/heap/heap.h"

namespace tickyard::script {

struct Entry {
    Item key;
    Item value;

    bool operator==(const Entry&) const = default;
};

/// With more entries than this, a table has pages.
inline constexpr std::size_t most_unpaged_entries = 64;

struct TableHead {
    Item metatable;
    /// A power of two, or 0.
    Ref pages = 0;
    Ref first_page = 0;
    /// Only if it has pages.
    std::size_t size = 0;
};

/// Leaves the decoder at the first entry.
inline TableHead read_head(Decoder& table) {
    TableHead head{table.next(), static_cast<Ref>(table.count(ref_limit))};
    if (head.pages > 0) {
        head.first_page = static_cast<Ref>(table.count(ref_limit));
        head.size = static_cast<std::size_t>(table.count(std::numeric_limits<int>::max()));
    }
    return head;
}

inline TableHead head_of(std::string_view table) {
    Decoder decoder(table);
    return read_head(decoder);
}

/// Which of a table's pages a key belongs on.
Ref page_of(const Item& key, Ref pages);

/// The table that a page is part of.
Ref owner_of(std::string_view page);

/// The entries of a page or of a table that has none, in order.
void for_each_entry(std::string_view record, const auto& visit) {
    Decoder decoder(record);
    if (kind_of(record) == Kind::page) {
        decoder.next();
    } else {
        read_head(decoder);
    }
    while (!decoder.at_end()) {
        visit(Entry{decoder.next(), decoder.next()});
    }
}

/// All of a table's entries, page by page.
void for_each_entry(const Heap& heap, Ref table, const auto& visit) {
    const std::string_view record = heap[table];
    const TableHead head = head_of(record);
    for (Ref part = 0; part < std::max<Ref>(head.pages, 1); ++part) {
        for_each_entry(head.pages > 0 ? heap[head.first_page + part] : record, visit);
    }
}

/// The same in the order of their keys. Anything but a table has none.
std::vector<Entry> entries_of(const Heap& heap, Ref table);

/// Nil if it has none such, or is no table.
Item find_entry(const Heap& heap, Ref table, const Item& key);
inline Item find_field(const Heap& heap, Ref table, std::string_view name) {
    return find_entry(heap, table, Item::of_text(name));
}

/// The entries are in order. Returns whether the table now has pages.
bool write_table(HeapWriter& writer, Ref table, const Item& metatable, std::span<const Entry> entries);

/// The same result, given only the entries that may have changed in a table with pages. A nil value removes its key.
/// False, with nothing written, if the table has outgrown its pages or they it.
bool patch_table(HeapWriter& writer, Ref table, std::span<const Entry> changes);

} // namespace tickyard::script
