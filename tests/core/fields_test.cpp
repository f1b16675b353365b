#include "tickyard/core/fields.h"

#include "core/json.h"
#include "tickyard/core/vector.h"

#include <gmock/gmock.h>

namespace tickyard {
namespace {

enum class Mood : std::uint8_t { calm, cross };

constexpr std::array<std::string_view, 2> names_of(Mood /*unused*/) {
    return {"calm", "cross"};
}

struct Sample {
    std::int8_t small = 7;
    std::uint64_t large = 0;
    Mood mood = Mood::calm;
    std::optional<std::string> name;
    std::vector<Vec2> path;

    static void fields(auto& self, auto&& field) {
        field("small", self.small);
        field("large", self.large);
        field("mood", self.mood);
        field("name", self.name);
        field("path", self.path);
    }
};

const Sample sample{-3, ~0ULL, Mood::cross, "né", {{0.1f, -2}}};

std::string error_loading(const Value::Map& map) {
    try {
        from_value<Sample>(map);
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(Fields, SurviveTheRoundTrip) {
    const auto loaded = from_value<Sample>(to_value(sample));
    EXPECT_EQ(loaded.large, ~0ULL);
    EXPECT_EQ(loaded.path, sample.path);
    EXPECT_EQ(hash_of(loaded), hash_of(sample));
    EXPECT_EQ(to_text(*to_value(sample).find("mood")), "cross");
}

TEST(Fields, EachOneChangesTheHash) {
    std::vector<Sample> changed(5, sample);
    changed[0].small = 0;
    changed[1].large = 0;
    changed[2].mood = Mood::calm;
    changed[3].name.reset();
    changed[4].path[0].y = 2;
    for (const Sample& each : changed) {
        EXPECT_NE(hash_of(each), hash_of(sample));
    }
}

TEST(Fields, MissingOnesKeepDefaultsAndUnknownOnesAreIgnored) {
    const auto loaded = from_value<Sample>(Value::Map{{"mood", "cross"}, {"from_the_future", 1}});
    EXPECT_EQ(loaded.small, 7);
    EXPECT_EQ(loaded.mood, Mood::cross);
}

TEST(Fields, ABadOneIsNamedByItsPath) {
    EXPECT_EQ(error_loading({{"small", 300}}), "state.small is out of range");
    EXPECT_EQ(error_loading({{"mood", "glad"}}), "state.mood names something unknown");
    EXPECT_EQ(error_loading({{"path", Value::List{Value::Map{{"y", HUGE_VAL}}}}}),
              "state.path.1.y is not a finite number");
}

TEST(Value, ListsCountFromOne) {
    const Value value = Value::Map{{"a", Value::List{10, 20}}};
    EXPECT_EQ(*value.find("a.2"), Value(20));
    EXPECT_EQ(value.find("a.0"), nullptr);
    EXPECT_EQ(value.find("a.3"), nullptr);
    EXPECT_EQ(to_json(Value::List{Value::rounded(1.629f), Value::rounded(-0.0f), "\"", true}),
              R"([1.629,0.0,"\"",true])");
}

} // namespace
} // namespace tickyard
