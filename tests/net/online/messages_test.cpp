#include "net/duel.h"
#include "support/random_input.h"
#include "timeline/replay.h"

namespace tickyard::testing {
namespace {

TEST(InputPacket, ComesBackAsItWentAndAnyDamageIsReadSafelyOrRefused) {
    RandomInput player(1);
    Random random{2};
    int refused = 0;
    for (int round = 0; round < 300; ++round) {
        net::InputPacket packet{random.whole(0, 100'000), random.whole(0, 100'000), random.next()};
        for (int seats = random.whole(0, 4); seats > 0; --seats) {
            net::InputPacket::Seat& seat =
                packet.seats.emplace_back(net::InputPacket::Seat{random.whole(0, 100'000), random.whole(0, 100'000)});
            for (int count = random.whole(1, 10); count > 0; --count) {
                Input& input = seat.inputs.emplace_back(player.next());
                input.present = random.whole(0, 9) > 0;
                const auto far = static_cast<std::int16_t>(random.next());
                input.pointer = random.whole(0, 2) > 0 ? std::optional(Pointer{far, 0}) : std::nullopt;
                input.set_action("fire", random.whole(0, 1) == 0);
                input.set_action("pause", random.whole(0, 5) == 0);
                input.text = random.whole(0, 5) == 0 ? "Zoë" : "";
                input.wheel = static_cast<std::int8_t>(random.whole(-9, 9) / 8);
            }
        }
        std::string bytes = net::encode_packet(packet);
        ASSERT_TRUE(net::decode_packet(bytes) == packet);
        EXPECT_THROW(net::decode_packet(bytes.substr(0, random.next() % bytes.size())), Error);
        bytes[random.next() % bytes.size()] = static_cast<char>(random.next());
        try {
            EXPECT_LE(net::decode_packet(bytes).seats.size(), most_players);
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 50);
}

TEST(ReliableMessage, IsCompressedAndMayNotUnpackPastItsLimit) {
    const std::string bytes = net::encode_message(net::message::DesyncReport{1, std::string(1'000'000, 'a')});
    EXPECT_LT(bytes.size(), 1000);
    EXPECT_EQ(std::get<net::message::DesyncReport>(net::decode_message(bytes, 2'000'000)).replay.size(), 1'000'000);
    EXPECT_THROW(net::decode_message(bytes, 500'000), Error);
    EXPECT_THROW(net::decode_message(bytes.substr(0, bytes.size() - 1), 2'000'000), Error);
}

} // namespace
} // namespace tickyard::testing
