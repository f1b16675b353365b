// One test for each kind of fault that a fuzzer has found.
#include "core/binary.h"
#include "core/json.h"
#include "fuzz/exercise.h"
#include "fuzz/samples.h"
#include "fuzz/target.h"
#include "support/allocations.h"
#include "support/playtest.h"

#include <gmock/gmock.h>

namespace tickyard::fuzz {
namespace {

/// With another value at a dotted path, which must be there.
Value with(const Value& value, std::string_view path, const Value& replacement) {
    if (path.empty()) {
        return replacement;
    }
    const auto [name, rest] = split_path(path);
    if (const auto* list = value.as<Value::List>()) {
        Value::List items = *list;
        Value& item = items.at(std::stoul(std::string(name)) - 1);
        item = with(item, rest, replacement);
        return items;
    }
    require(value.child(name) != nullptr, "the test's path is there");
    Value::Map entries = *value.as<Value::Map>();
    for (auto& [key, item] : entries) {
        item = key == name ? with(item, rest, replacement) : item;
    }
    return entries;
}

/// Whether a starter's first state still loads once it is changed. If it does, it is played.
bool loads_with(std::size_t starter, std::string_view path, const Value& value) {
    const Content& content = *sample_game(starter).content;
    const Value state = with(content.start({})->save(), path, value);
    std::unique_ptr<Game> game;
    try {
        game = content.restore({}, state);
    } catch (const Error&) {
        return false;
    }
    exercise(content, *game, 1, 0);
    return true;
}

constexpr std::size_t course_starter = 0;
constexpr std::size_t objects_starter = 1;
constexpr std::size_t sand_starter = 2;
constexpr std::size_t adventure_starter = 3;

TEST(Faults, ASavedCountMustHaveRoomToGoOn) {
    for (const auto& [starter, path] : {std::pair(course_starter, "progress.ticks"),
                                        {course_starter, "players.1.dead_ticks"},
                                        {objects_starter, "next_timer"},
                                        {sand_starter, "players.1.hurt_ticks"},
                                        {adventure_starter, "shot.fade_left"}}) {
        EXPECT_TRUE(loads_with(starter, path, 5)) << path;
        EXPECT_FALSE(loads_with(starter, path, starter == objects_starter ? INT64_MAX : INT32_MAX)) << path;
    }
    EXPECT_FALSE(loads_with(course_starter, "players.1.body.motion.velocity.x", 3e38));
}

TEST(Faults, ASavedCameraCannotSprintPastItsLeash) {
    EXPECT_TRUE(loads_with(course_starter, "players.1.camera.sprint", 1));
    EXPECT_FALSE(loads_with(course_starter, "players.1.camera.sprint", 10'000));
}

TEST(Faults, ASandLevelMayBeSmallerThanItsMargins) {
    for (const std::string size : {"1, 1", "3, 200", "200, 3"}) {
        EXPECT_TRUE(yaml_target.run(0, "kind: sand\nplayers: [{at: [0, 0]}]\nsize: [" + size + "]")) << size;
    }
}

TEST(Faults, AGuestTakesANewConnectionInTheMiddleOfAGame) {
    constexpr std::size_t to_a_guest = 2;
    const std::string seed = packets_target.seeds(0)[to_a_guest];
    Value::List sayings = *decode_value(seed.substr(1)).as<Value::List>();
    sayings.resize(sayings.size() / 2);
    sayings.push_back(parse_json(R"({"kind": "J", "pause": 2})"));
    ASSERT_EQ(seed.front(), 1);
    EXPECT_TRUE(packets_target.run(1, encode_value(sayings)));
}

TEST(Faults, StoredValuesAreCountedBeforeTheyAreMade) {
    std::string list = encode_value(Value::List{}).substr(0, 1);
    append_count(list, most_values + 1);
    list.append(most_values + 1, '\0');
    EXPECT_THAT([&] { decode_value(list); }, ::testing::ThrowsMessage<Error>(::testing::HasSubstr("20000000 values")));
    EXPECT_FALSE(loads_with(course_starter, "troupe.actors", Value::List(600'000, Value::Map{})));
}

TEST(Faults, TheVoidBetweenFarShapesCostsAGridNoAllocations) {
    const auto course = testing::load("box at=0,0,0 size=4,4,1\nbox at=600,600,0 size=4,4,1");
    EXPECT_LT(testing::allocations_in([&] { course->grid(GridEncoding::links); }), 1000);
}

} // namespace
} // namespace tickyard::fuzz
