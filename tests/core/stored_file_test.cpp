#include "core/stored_file.h"

#include "core/binary.h"
#include "tickyard/core/error.h"
#include "tickyard/core/random.h"

#include <gmock/gmock.h>

namespace tickyard {
namespace {

using ::testing::HasSubstr;

constexpr StoredFormat format{"save", 3};

const Value mixture =
    Value::Map{{"list", Value::List{Value(), true, false, -1, INT64_MIN, INT64_MAX, 0.5, 0.1, std::string("a\0b", 3)}},
               {"again", Value::List{Value::Map{{"list", 1}}, Value::Map{}}}};

std::string file_of(StoredFormat kind) {
    StoredWriter writer(kind);
    writer.add(mixture);
    writer.add("second");
    return writer.take();
}

std::string fault_in(const std::string& bytes) {
    try {
        read_stored(bytes, format, "f");
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(Binary, EveryKindOfValueSurvives) {
    EXPECT_EQ(decode_value(encode_value(mixture)), mixture);
}

TEST(Binary, MalformedBytesAreAnErrorAndNothingWorse) {
    const std::string good = encode_value(mixture);
    for (std::size_t size = 0; size < good.size(); ++size) {
        EXPECT_THROW(decode_value(good.substr(0, size)), Error);
    }
    std::string nested;
    for (int depth = 0; depth < 100'000; ++depth) {
        nested += "\7\1";
    }
    EXPECT_THROW(decode_value(nested), Error);

    Random random{1};
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string bytes = good;
        const auto at = static_cast<std::size_t>(random.whole(0, static_cast<int>(good.size()) - 1));
        bytes[at] = static_cast<char>(random.next());
        try {
            decode_value(bytes);
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 300);
}

TEST(StoredFile, EveryChangedByteIsNoticed) {
    const std::string good = file_of(format);
    EXPECT_EQ(read_stored(good, format, "f").blocks, (std::vector<Value>{mixture, "second"}));
    for (std::size_t at = 0; at < good.size(); ++at) {
        std::string bytes = good;
        bytes[at] = static_cast<char>(bytes[at] ^ 1);
        EXPECT_THAT(fault_in(bytes), ::testing::StartsWith("f is ")) << at;
    }
}

TEST(StoredFile, ACutKeepsTheWholeBlocksBeforeIt) {
    const std::string good = file_of(format);
    for (std::size_t lost = 1; lost < 16 + encode_value("second").size(); ++lost) {
        const StoredFile file = read_stored(good.substr(0, good.size() - lost), format, "f");
        EXPECT_TRUE(file.cut_short);
        EXPECT_EQ(file.blocks, std::vector{mixture});
    }
}

TEST(StoredFile, SaysWhatAWrongFileIs) {
    EXPECT_EQ(fault_in(""), "f is not a Tickyard save");
    EXPECT_EQ(fault_in("box at=0,0,0 size=1,1,1"), "f is not a Tickyard save");
    EXPECT_EQ(fault_in(file_of({"replay", 1})), "f is a Tickyard replay, not a save");
    EXPECT_THAT(fault_in(file_of({"save", 4})), HasSubstr("newer Tickyard"));
    EXPECT_EQ(fault_in(file_of({"save", 2})), "");
}

} // namespace
} // namespace tickyard
