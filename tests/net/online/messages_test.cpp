#include "net/duel.h"
#include "support/random_input.h"
#include "timeline/replay.h"

namespace tickyard::testing {
namespace {

TEST(Bulletin, ComesBackAsItWentAndAnyDamageIsReadSafelyOrRefused) {
    RandomInput player(1);
    Random random{2};
    int refused = 0;
    for (int round = 0; round < 300; ++round) {
        net::Bulletin bulletin{random.whole(0, 100'000), random.whole(0, 100'000), random.next()};
        for (int seats = random.whole(0, 4); seats > 0; --seats) {
            net::Bulletin::Seat& seat =
                bulletin.seats.emplace_back(net::Bulletin::Seat{random.whole(0, 100'000), random.whole(0, 100'000)});
            for (int count = random.whole(1, 10); count > 0; --count) {
                Input& input = seat.inputs.emplace_back(player.next());
                input.present = random.whole(0, 9) > 0;
                const auto far = static_cast<std::int16_t>(random.next());
                input.pointer = random.whole(0, 2) > 0 ? std::optional(Pointer{far, 0}) : std::nullopt;
            }
        }
        std::string bytes = net::encode_bulletin(bulletin);
        ASSERT_TRUE(net::decode_bulletin(bytes) == bulletin);
        EXPECT_THROW(net::decode_bulletin(bytes.substr(0, random.next() % bytes.size())), Error);
        bytes[random.next() % bytes.size()] = static_cast<char>(random.next());
        try {
            EXPECT_LE(net::decode_bulletin(bytes).seats.size(), most_players);
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 50);
}

TEST(Letter, IsCompressedAndMayNotUnpackPastItsLimit) {
    const std::string bytes = net::encode_letter(net::letter::Evidence{1, std::string(1'000'000, 'a')});
    EXPECT_LT(bytes.size(), 1000);
    EXPECT_EQ(std::get<net::letter::Evidence>(net::decode_letter(bytes, 2'000'000)).replay.size(), 1'000'000);
    EXPECT_THROW(net::decode_letter(bytes, 500'000), Error);
    EXPECT_THROW(net::decode_letter(bytes.substr(0, bytes.size() - 1), 2'000'000), Error);
}

} // namespace
} // namespace tickyard::testing
