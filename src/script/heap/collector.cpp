#include "script/heap/collector.h"

#include "core/assert.h"
#include "script/heap/tables.h"

#include <algorithm>
#include <map>

namespace tickyard::script {
namespace {

/// In bytes. With less, a small game would collect on most ticks.
constexpr std::int64_t least_gc_credit = 64 << 10;

class Collector {
public:
    explicit Collector(const Heap& heap) : heap_(heap) {}

    Heap run() {
        for (mark(root_ref); !grey_.empty();) {
            const Ref ref = grey_.back();
            grey_.pop_back();
            scan(ref);
        }
        if (weight_ > most_weight) {
            throw too_much_memory();
        }
        HeapWriter writer(heap_);
        std::int64_t bytes = 0;
        heap_.for_each([&](Ref ref, std::string_view record) {
            bytes += std::ssize(record);
            if (!is_marked(ref)) {
                writer.put(ref, {});
            }
        });
        TICKYARD_ASSERT(bytes == heap_.bytes());
        for (const Ref table : weak_tables_) {
            std::vector<Entry> entries = entries_of(heap_, table);
            if (std::erase_if(entries, [&](const Entry& each) { return is_dead(each.key) || is_dead(each.value); }) >
                0) {
                write_table(writer, table, head_of(heap_[table]).metatable, entries);
            }
        }
        Heap swept = writer.finish();
        swept.counters.next_ref = swept.counters.first_played;
        const std::int64_t room = std::max(most_weight - weight_, most_weight / 32);
        swept.counters.gc_credit = least_gc_credit + std::min(swept.bytes() / 2, room);
        return swept;
    }

private:
    bool is_marked(Ref ref) const { return ref < marks_.size() && marks_[ref]; }
    bool is_dead(const Item& item) const { return item.ref() != 0 && !is_marked(item.ref()); }

    void mark(Ref ref) {
        if (ref != 0 && !is_marked(ref)) {
            marks_.resize(std::max<std::size_t>(marks_.size(), ref + 1));
            marks_[ref] = true;
            grey_.push_back(ref);
        }
    }

    void weigh(const Item& item) { weight_ += entry_weight / 2 + std::ssize(item.text); }

    std::string_view mode_of(Ref metatable) {
        const auto [found, added] = modes_.try_emplace(metatable);
        found->second = added ? heap_.text(find_field(heap_, metatable, "__mode")) : found->second;
        return found->second;
    }

    void scan_table(Ref table) {
        const TableHead head = head_of(heap_[table]);
        mark(head.metatable.ref());
        for (Ref page = 0; page < head.pages; ++page) {
            mark(head.first_page + page);
        }
        const std::string_view mode = head.metatable.ref() != 0 ? mode_of(head.metatable.ref()) : "";
        const bool weak_keys = mode.find('k') != std::string_view::npos;
        const bool weak_values = mode.find('v') != std::string_view::npos;
        if (weak_keys || weak_values) {
            weak_tables_.push_back(table);
        }
        for_each_entry(heap_, table, [&](const Entry& entry) {
            weight_ += entry_weight;
            mark(weak_keys ? 0 : entry.key.ref());
            // Text is a value, and is never taken out of a weak table.
            const Ref value = entry.value.ref();
            if (value == 0 || (weak_values && heap_.kind(value) != Kind::text)) {
                return;
            }
            if (is_dead(entry.key)) {
                waiting_[entry.key.ref()].push_back(value);
            } else {
                mark(value);
            }
        });
    }

    void scan(Ref ref) {
        if (const auto found = waiting_.find(ref); found != waiting_.end()) {
            std::ranges::for_each(found->second, [&](Ref value) { mark(value); });
        }
        const std::string_view record = heap_[ref];
        TICKYARD_ASSERT(!record.empty());
        // A table weighs at least what its records take, which is more if it has much text.
        weight_ += object_weight;
        if (kind_of(record) == Kind::table) {
            const std::int64_t before = weight_;
            scan_table(ref);
            weight_ = std::max(weight_, before + bytes_of_table(ref));
        } else if (kind_of(record) != Kind::page) {
            for (Decoder decoder(record); !decoder.at_end();) {
                const Item item = decoder.next();
                weigh(item);
                mark(item.ref());
            }
        }
    }

    std::int64_t bytes_of_table(Ref table) const {
        const TableHead head = head_of(heap_[table]);
        std::int64_t bytes = std::ssize(heap_[table]);
        for (Ref page = 0; page < head.pages; ++page) {
            bytes += std::ssize(heap_[head.first_page + page]);
        }
        return bytes;
    }

    const Heap& heap_;
    std::vector<bool> marks_;
    std::vector<Ref> grey_;
    std::vector<Ref> weak_tables_;
    /// The values in tables with weak keys, by the keys that would keep them alive.
    std::map<Ref, std::vector<Ref>> waiting_;
    std::map<Ref, std::string_view> modes_;
    std::int64_t weight_ = 0;
};

} // namespace

Heap collected(const Heap& heap) {
    return Collector(heap).run();
}

} // namespace tickyard::script
