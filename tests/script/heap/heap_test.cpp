#include "script/heap/collector.h"
#include "script/heap/tables.h"
#include "tickyard/core/random.h"

#include <gmock/gmock.h>

namespace tickyard::script {
namespace {

TEST(Record, EveryItemIsReadBack) {
    const std::string long_text(5000, 'x');
    std::vector<Item> items{{},
                            Item::of_boolean(false),
                            Item::of_boolean(true),
                            Item::of_real(-0.0),
                            Item::of_native("print"),
                            Item::of_object(ref_limit - 1)};
    for (const std::size_t size : {0, 1, 126, 127, 128, 129, 5000}) {
        items.push_back(Item::of_text(std::string_view(long_text).substr(0, size)));
    }
    using Limits = std::numeric_limits<std::int64_t>;
    for (const std::int64_t start : {Limits::min(), std::int64_t{-2}, std::int64_t{110}, Limits::max() - 3}) {
        for (int more = 0; more < 4; ++more) {
            items.insert(items.end(), {Item::of_integer(start + more), Item::of_integer(start)});
        }
    }
    HeapWriter writer({});
    writer.put(root_ref, Kind::table, items);
    const Heap heap = writer.finish();
    EXPECT_EQ(items_of(heap[root_ref]), items);
}

TEST(Heap, IsAMapWhoseHashDependsOnlyOnWhatItHolds) {
    Random random{1};
    std::map<Ref, std::string> model;
    Heap heap;
    for (int round = 0; round < 60; ++round) {
        const Heap before = heap;
        const std::map<Ref, std::string> was = model;
        HeapWriter writer(heap);
        for (int change = 0; change < 30; ++change) {
            const auto ref = static_cast<Ref>(random.whole(1, 70) << random.whole(0, 1) * 15);
            // Lengths on both sides of where a record is kept apart.
            model[ref] = std::string(static_cast<std::size_t>(random.whole(0, 3) * random.whole(127, 129)), 1);
            writer.put(ref, model[ref]);
        }
        heap = writer.finish();

        HeapWriter afresh({});
        std::set<Ref> differing;
        heap.for_each_difference(before, [&](Ref ref) { differing.insert(ref); });
        for (const auto& [ref, record] : model) {
            const std::string old = was.contains(ref) ? was.at(ref) : "";
            ASSERT_EQ(heap[ref], record);
            ASSERT_EQ(before[ref], old);
            ASSERT_TRUE(old == record || differing.contains(ref));
            afresh.put(ref, record);
        }
        ASSERT_EQ(afresh.finish().hash(), heap.hash());
        ASSERT_NE(before.hash(), heap.hash());
    }
}

TEST(Tables, PatchingGivesWhatRewritingDoes) {
    Random random{2};
    std::map<Item, Item, decltype(&key_less)> model(key_less);
    Heap heap;
    heap.take_refs();
    int patched = 0;
    for (int round = 0; round < 400; ++round) {
        // It grows through several numbers of pages, and shrinks to none.
        const bool growing = round < 150;
        std::map<Item, Item, decltype(&key_less)> changes(key_less);
        for (int count = growing ? 6 : 40; count > 0; --count) {
            const int number = random.whole(-50, 700);
            const Item key = number % 5 == 0 ? Item::of_real(number + 0.5) : Item::of_integer(number);
            changes[key] = model[key] = growing && number % 7 != 0 ? Item::of_integer(round) : Item{};
        }
        std::erase_if(model, [](const auto& entry) { return entry.second.is_nil(); });
        const auto listed = [](const auto& map) {
            std::vector<Entry> entries;
            entries.reserve(map.size());
            for (const auto& [key, value] : map) {
                entries.push_back({key, value});
            }
            return entries;
        };
        HeapWriter whole(heap);
        write_table(whole, root_ref, {}, listed(model));
        const Heap rewritten = whole.finish();
        if (HeapWriter part(heap);
            round > 0 && head_of(heap[root_ref]).pages > 0 && patch_table(part, root_ref, listed(changes))) {
            ASSERT_EQ(part.finish().hash(), rewritten.hash());
            ++patched;
        }
        heap = rewritten;
        ASSERT_EQ(entries_of(heap, root_ref), listed(model));
        ASSERT_EQ(collected(heap).hash(), heap.hash());
    }
    EXPECT_GT(patched, 100);
    EXPECT_EQ(head_of(heap[root_ref]).pages, 0);
}

} // namespace
} // namespace tickyard::script
