#include "script/heap/tables.h"

#include <algorithm>

namespace tickyard::script {
namespace {

/// Whole keys stay together in runs of this many, and a table is given a page for every so many entries.
constexpr std::size_t entries_a_page = 32;

/// A table keeps its pages over a wide range of sizes, since changing them rewrites it whole.
bool fits(std::size_t size, Ref pages) {
    return pages > 0 && size >= pages * (entries_a_page / 8) && size <= pages * (entries_a_page * 2);
}

void put_head(HeapWriter& writer, Ref table, const TableHead& head) {
    writer.put(table, Kind::table,
               std::array{head.metatable, Item::of_integer(head.pages), Item::of_integer(head.first_page),
                          Item::of_integer(static_cast<std::int64_t>(head.size))});
}

void add_entry(Encoder& encoder, const Entry& entry) {
    encoder.add(entry.key);
    encoder.add(entry.value);
}

/// For each entry, its page and its place among the entries, in order of both.
std::vector<std::pair<Ref, std::uint32_t>> by_page(std::span<const Entry> entries, Ref pages) {
    std::vector<std::pair<Ref, std::uint32_t>> places;
    places.reserve(entries.size());
    for (const Entry& entry : entries) {
        places.emplace_back(page_of(entry.key, pages), places.size());
    }
    if (!std::ranges::is_sorted(places)) {
        std::ranges::sort(places);
    }
    return places;
}

} // namespace

Ref page_of(const Item& key, Ref pages) {
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    const auto bits = static_cast<std::uint64_t>(key.bits);
    if (key.type != Item::Type::integer && key.type != Item::Type::object) {
        return static_cast<Ref>(hash_bytes(key.text, bits) & (pages - 1));
    }
    // A list fills the pages in order. Keys with a stride are shifted, by an amount that depends on their high bits.
    const std::uint64_t run = (bits - 1) / entries_a_page;
    return static_cast<Ref>((run + ((run >> std::countr_zero(pages)) * golden >> 32)) & (pages - 1));
}

Ref owner_of(std::string_view page) {
    return static_cast<Ref>(Decoder(page).count(ref_limit));
}

std::vector<Entry> entries_of(const Heap& heap, Ref table) {
    std::vector<Entry> entries;
    if (heap.kind(table) == Kind::table) {
        for_each_entry(heap, table, [&](const Entry& entry) { entries.push_back(entry); });
    }
    if (!std::ranges::is_sorted(entries, key_less, &Entry::key)) {
        std::ranges::sort(entries, key_less, &Entry::key);
    }
    return entries;
}

Item find_entry(const Heap& heap, Ref table, const Item& key) {
    if (heap.kind(table) != Kind::table) {
        return {};
    }
    const TableHead head = head_of(heap[table]);
    Item found;
    for_each_entry(heap[head.pages > 0 ? head.first_page + page_of(key, head.pages) : table],
                   [&](const Entry& entry) { found = entry.key == key ? entry.value : found; });
    return found;
}

bool write_table(HeapWriter& writer, Ref table, const Item& metatable, std::span<const Entry> entries) {
    const std::string_view old = writer.before()[table];
    TableHead head = kind_of(old) == Kind::table ? head_of(old) : TableHead{};
    head.metatable = metatable;
    head.size = entries.size();
    if (!fits(head.size, head.pages)) {
        for (Ref page = 0; page < head.pages; ++page) {
            writer.put(head.first_page + page, {});
        }
        const std::size_t wanted = (head.size + entries_a_page - 1) / entries_a_page;
        head.pages = head.size > most_unpaged_entries ? static_cast<Ref>(std::bit_ceil(wanted)) : 0;
        head.first_page = writer.take_refs(head.pages);
    }

    Encoder& encoder = writer.encoder();
    if (head.pages == 0) {
        encoder.begin(Kind::table);
        encoder.add(metatable);
        encoder.add_integer(0);
        for (const Entry& entry : entries) {
            add_entry(encoder, entry);
        }
        writer.put(table, encoder.bytes());
        return false;
    }
    put_head(writer, table, head);
    const auto places = by_page(entries, head.pages);
    auto next = places.begin();
    for (Ref page = 0; page < head.pages; ++page) {
        encoder.begin(Kind::page);
        encoder.add_integer(table);
        for (; next != places.end() && next->first == page; ++next) {
            add_entry(encoder, entries[next->second]);
        }
        writer.put(head.first_page + page, encoder.bytes());
    }
    return true;
}

bool patch_table(HeapWriter& writer, Ref table, std::span<const Entry> changes) {
    TableHead head = head_of(writer.before()[table]);
    std::vector<std::pair<Ref, std::string>> pages;
    Encoder& encoder = writer.encoder();
    const auto places = by_page(changes, head.pages);
    for (auto next = places.begin(); next != places.end();) {
        const Ref page = next->first;
        const auto add_changes_up_to = [&](const Item* key) {
            bool replaced = false;
            for (; next != places.end() && next->first == page; ++next) {
                const Entry& change = changes[next->second];
                if (key != nullptr && key_less(*key, change.key)) {
                    break;
                }
                replaced = key != nullptr && *key == change.key;
                if (!change.value.is_nil()) {
                    add_entry(encoder, change);
                    ++head.size;
                }
            }
            return replaced;
        };
        encoder.begin(Kind::page);
        encoder.add_integer(table);
        for_each_entry(writer.before()[head.first_page + page], [&](const Entry& entry) {
            if (add_changes_up_to(&entry.key)) {
                --head.size;
            } else {
                add_entry(encoder, entry);
            }
        });
        add_changes_up_to(nullptr);
        pages.emplace_back(head.first_page + page, encoder.bytes());
    }
    if (!fits(head.size, head.pages)) {
        return false;
    }
    put_head(writer, table, head);
    for (const auto& [page, record] : pages) {
        writer.put(page, record);
    }
    return true;
}

} // namespace tickyard::script
