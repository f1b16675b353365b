#include "core/sorted_list.h"

#include "tickyard/core/random.h"

#include <gmock/gmock.h>

#include <map>

namespace tickyard {
namespace {

struct Keyed {
    std::int32_t number = 0;
    std::int32_t value = 0;

    std::int32_t key() const { return number; }

    static void fields(auto& self, auto&& field) {
        field("number", self.number);
        field("value", self.value);
    }
};

using Entries = std::vector<std::pair<const std::int32_t, std::int32_t>>;

Entries entries_of(const SortedList<Keyed>& list) {
    Entries entries;
    list.for_each([&](const Keyed& each) { entries.emplace_back(each.number, each.value); });
    return entries;
}

TEST(SortedList, BehavesAsAMapWhoseCopiesAreLeftAloneAndWhoseHashHasNoHistory) {
    Random random{2};
    SortedList<Keyed> list;
    std::map<std::int32_t, std::int32_t> map;
    for (int round = 0; round < 200; ++round) {
        const SortedList<Keyed> copy = list;
        const Entries before(map.begin(), map.end());
        for (int count = 0; count < 20; ++count) {
            const Keyed item{random.whole(0, 999), random.whole(0, 9)};
            list.put(item);
            map[item.number] = item.value;
        }
        const int low = random.whole(0, 999);
        const int high = low + random.whole(0, round % 20 == 0 ? 600 : 10);
        EXPECT_EQ(std::ssize(list.take(low, high)), std::distance(map.lower_bound(low), map.lower_bound(high)));
        map.erase(map.lower_bound(low), map.lower_bound(high));

        ASSERT_EQ(entries_of(list), Entries(map.begin(), map.end()));
        ASSERT_EQ(entries_of(copy), before);
        EXPECT_EQ(list.size(), map.size());
        EXPECT_EQ(list.first_from(low) != nullptr, map.lower_bound(low) != map.end());
        EXPECT_EQ(hash_of(from_value<SortedList<Keyed>>(to_value(list))), hash_of(list));
        EXPECT_NE(hash_of(copy), hash_of(list));
    }
}

} // namespace
} // namespace tickyard
