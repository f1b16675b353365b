// The store's pages, against a plain map.
#include "objects/model/store_value.h"
#include "tickyard/core/random.h"

#include <gmock/gmock.h>

#include <set>

namespace tickyard::objects {
namespace {

using Values = std::map<Id, std::map<Slot, Data>>;

Values overrides_in(const Store& store) {
    Values all;
    store.for_each([&](const Object& object) {
        std::map<Slot, Data>& own = all[object.id];
        object.for_each_override([&](Key key, const Data& value) { own[key.slot] = value; });
    });
    return all;
}

/// Makes, changes or destroys one object, in both.
void change_one(Store& store, Values& values, Random& random, int destroyed_in_ten) {
    const Id id = random.whole(1, static_cast<int>(store.next_id()));
    ASSERT_EQ(store.find(id) != nullptr, values.contains(id));
    if (!values.contains(id)) {
        values[store.make(store.catalogue().template_named(""), "", {})];
    } else if (random.whole(1, 10) <= destroyed_in_ten) {
        store.destroy(id);
        values.erase(id);
    } else {
        const int choice = random.whole(0, 2);
        const std::array<std::pair<Slot, Data>, 4> writes{
            {{Slot::position, Vector{0, 1.0 * choice}},
             {Slot::sprite, choice > 0},
             {Slot::order, choice == 1 ? Data(1.0) : Data(choice / 2)},
             {Slot::label_text, std::string(static_cast<std::size_t>(choice) * 23, 'a')}}};
        const auto& [slot, value] = writes.at(static_cast<std::size_t>(random.whole(0, 3)));
        store.set(id, slot, value);
        values[id][slot] = value;
        if (choice == 0) {
            values[id].erase(slot);
        }
    }
}

TEST(Pages, HoldWhatWasWrittenThroughGrowthAndChurnAndLeaveCopiesAlone) {
    const Catalogue catalogue;
    Store store(catalogue);
    Values values;
    Random random{5};
    for (int round = 0; round < 60; ++round) {
        const Store copy = store;
        const Values before = values;
        for (int count = 0; count < 150; ++count) {
            change_one(store, values, random, round % 20 < 10 ? 1 : 9);
        }
        // Now and then nearly all go, so that pages are merged.
        for (const auto& [id, own] : round % 20 == 15 ? Values(values) : Values()) {
            if (id % 9 != 0) {
                store.destroy(id);
                values.erase(id);
            }
        }
        store.settle();
        ASSERT_TRUE(overrides_in(store) == values);
        ASSERT_TRUE(overrides_in(copy) == before);
        EXPECT_EQ(load_store(saved_form(store), catalogue).store.hash(), store.hash());

        std::vector<Id> sprites;
        std::vector<Id> different;
        for (Id id = 1; id < store.next_id(); ++id) {
            if (values.contains(id) && values[id].contains(Slot::sprite)) {
                sprites.push_back(id);
            }
            if (values.contains(id) != before.contains(id) || (values.contains(id) && values[id] != before.at(id))) {
                different.push_back(id);
            }
        }
        EXPECT_EQ(store.ids_with(Slot::sprite), sprites);
        EXPECT_EQ(store.differences_from(copy), different);
        EXPECT_EQ(copy.differences_from(store), different);
    }
}

TEST(Pages, TheHashTellsWhichObjectAndWhichPartHasAValue) {
    const Catalogue catalogue;
    std::set<Hash> hashes;
    for (const Id id : {1, 2}) {
        for (const Slot slot : {Slot::position, Slot::velocity}) {
            for (const Vector value : {Vector{1, 2, 0}, Vector{2, 1, 0}, Vector{-1, -2, 0}, Vector{0, 1, 2}}) {
                Store store(catalogue);
                store.make(catalogue.template_named(""), "", {});
                store.make(catalogue.template_named(""), "", {});
                store.set(id, slot, value);
                EXPECT_TRUE(hashes.insert(store.hash()).second);
            }
        }
    }
}

TEST(Pages, ATickThatMovesOneObjectSharesNearlyAllWithTheLast) {
    const Catalogue catalogue;
    Store store(catalogue);
    for (int count = 0; count < 10'000; ++count) {
        store.make(catalogue.template_named(""), "", std::array{Setting{Slot::position, "", Vector{1, 2, 3}}});
    }
    const Store before = store;
    store.set(5000, Slot::position, Vector{4, 5, 6});
    EXPECT_LT(store.unshared_bytes(&before) * 50, store.unshared_bytes(nullptr));
}

} // namespace
} // namespace tickyard::objects
