#include "script/check_heap.h"

#include "script/frames.h"
#include "script/heap/tables.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace tickyard::script {
namespace {

/// Lua keeps a whole number as an integer, and has no key that is nil or NaN.
bool can_be_key(const Item& key) {
    if (key.type != Item::Type::real) {
        return !key.is_nil();
    }
    const double number = key.real();
    return !std::isnan(number) && (std::floor(number) != number || number < -0x1p63 || number >= 0x1p63);
}

class HeapCheck {
public:
    HeapCheck(const Heap& heap, const FileCodes& files) : heap_(heap), codes_(heap, files) {}

    void run() {
        require_valid(heap_.kind(root_ref) == Kind::table, "it has no root");
        heap_.for_each([&](Ref ref, std::string_view record) { check(ref, record); });
        require_valid(pages_unclaimed_ == 0, "a page belongs to no table");
    }

private:
    void check_value(const Item& item) const {
        constexpr std::array values{Kind::table,    Kind::closure, Kind::c_closure,
                                    Kind::userdata, Kind::text,    Kind::thread};
        require_valid(item.type != Item::Type::object || std::ranges::count(values, heap_.kind(item.ref())) > 0,
                      "a reference leads to no value");
    }

    std::size_t check_entries(std::string_view record, Ref page, Ref pages) const {
        std::size_t count = 0;
        Item last;
        for_each_entry(record, [&](const Entry& entry) {
            require_valid(can_be_key(entry.key) && heap_.kind(entry.key.ref()) != Kind::text && !entry.value.is_nil() &&
                              key_less(last, entry.key) && page_of(entry.key, pages) == page,
                          "a table has an entry that is out of place");
            check_value(entry.key);
            check_value(entry.value);
            last = entry.key;
            ++count;
        });
        return count;
    }

    void check_table(Ref ref, std::string_view record) {
        const TableHead head = head_of(record);
        require_valid(head.metatable.is_nil() || head.metatable.type == Item::Type::native ||
                          heap_.kind(head.metatable.ref()) == Kind::table,
                      "a metatable is no table");
        const std::size_t own = check_entries(record, 0, 1);
        require_valid(head.pages == 0 ? own <= most_unpaged_entries : own == 0 && std::has_single_bit(head.pages),
                      "a table has the wrong number of pages");
        std::size_t size = 0;
        for (Ref page = 0; page < head.pages; ++page) {
            const std::string_view part = heap_[head.first_page + page];
            require_valid(kind_of(part) == Kind::page && owner_of(part) == ref, "a table lacks a page");
            size += check_entries(part, page, head.pages);
            --pages_unclaimed_;
        }
        require_valid(size == head.size, "a table has the wrong size");
    }

    void check_closure(const ClosureRecord& closure) {
        require_valid(
            codes_.of_closure(closure).upvalues.size() == closure.upvalues.size() &&
                std::ranges::all_of(closure.upvalues, [&](Ref ref) { return heap_.kind(ref) == Kind::upvalue; }),
            "a function has the wrong upvalues");
    }

    void check_coroutine(const ThreadRecord& thread) {
        for (const Item& item : thread.stack) {
            if (heap_.kind(item.ref()) == Kind::upvalue) {
                require_valid(open_.insert(item.ref()).second, "a variable is in two places");
            } else {
                check_value(item);
            }
        }
        check_thread(thread, heap_, codes_);
    }

    void check(Ref ref, std::string_view record) {
        constexpr std::size_t most_c_upvalues = 8;
        switch (kind_of(record)) {
        case Kind::table:
            return check_table(ref, record);
        case Kind::page:
            ++pages_unclaimed_;
            return;
        case Kind::closure:
            return check_closure(read_closure(record));
        case Kind::thread:
            return check_coroutine(read_thread(record));
        default:
            break;
        }
        const std::vector<Item> items = items_of(record);
        std::ranges::for_each(items, [&](const Item& item) { check_value(item); });
        const auto is = [&](std::size_t index, Item::Type type) { return items[index].type == type; };
        bool sound = items.size() == 1;
        if (kind_of(record) == Kind::c_closure) {
            sound = items.size() >= 2 && items.size() <= 1 + most_c_upvalues && is(0, Item::Type::native);
        } else if (kind_of(record) == Kind::chunk) {
            sound = items.size() == 3 && is(0, Item::Type::text) && (is(1, Item::Type::nil) || is(1, Item::Type::text));
        } else if (kind_of(record) != Kind::upvalue) {
            sound = sound && is(0, Item::Type::text) &&
                    (kind_of(record) == Kind::userdata || items[0].text.size() > longest_inline_text);
        }
        require_valid(sound, "a record has the wrong parts");
        if (kind_of(record) == Kind::chunk) {
            codes_.of_chunk(ref);
        }
    }

    const Heap& heap_;
    CodeFinder codes_;
    std::set<Ref> open_;
    std::int64_t pages_unclaimed_ = 0;
};

} // namespace

void check_heap(const Heap& heap, const FileCodes& files) {
    HeapCheck(heap, files).run();
}

} // namespace tickyard::script
