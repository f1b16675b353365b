#include "net/feedback/collector.h"

#include "core/binary.h"
#include "core/find_files.h"
#include "net/feedback/replay_sender.h"
#include "support/scratch.h"
#include "tickyard/core/fields.h"

#include <gmock/gmock.h>

namespace tickyard::testing {
namespace {

using ::testing::ElementsAre;

constexpr std::string_view replay_start = "TICKYARDreplay  ";

class Inboxes : public ::testing::Test {
protected:
    void open(net::Inbox::Limits limits = {}) { inbox.emplace(scratch / "in", limits); }

    net::Receipt send(const std::string& who, std::vector<net::Parcel::Part> parts, net::Seconds now = 0) {
        return inbox->take(encode_value(to_value(net::Parcel{digest_of(who), std::move(parts)})), now);
    }

    static net::Parcel::Part beginning(std::size_t more = 0) {
        return {.bytes = std::string(replay_start) + std::string(more, 'x')};
    }

    std::vector<std::filesystem::path> replays() const { return find_files({scratch / "in"}, ".replay"); }

    Scratch scratch;
    std::optional<net::Inbox> inbox;
};

TEST_F(Inboxes, TakeEachByteOnceAndLeaveNoGap) {
    open();
    EXPECT_THAT(send("a", {beginning(2)}).sizes, ElementsAre(18));
    EXPECT_THAT(send("a", {{.offset = 16, .bytes = "xxyz"}, {.offset = 30, .bytes = "late"}}).sizes,
                ElementsAre(20, 20));
    EXPECT_THAT(send("a", {{.offset = 16, .bytes = "??"}, {.offset = -1, .bytes = "??"}}).sizes, ElementsAre(20, 20));
    EXPECT_THAT(send("b", {{}}).sizes, ElementsAre(0));
    ASSERT_EQ(replays().size(), 1);
    EXPECT_EQ(read_file(replays().front()), std::string(replay_start) + "xxyz");
}

TEST_F(Inboxes, KeepAFileOnlyUnderItsOwnDigest) {
    open();
    const std::string digest = digest_of("rules");
    EXPECT_THAT(send("stranger", {{digest, 5, 0, "rules"}}).sizes, ElementsAre(0));
    EXPECT_NE(send("a", {beginning(), {digest, 5, 0, "forge"}}).refusal, "");
    EXPECT_NE(send("a", {{"../../escape", 1, 0, "x"}}).refusal, "");
    EXPECT_EQ(FileStore(scratch / "in").get(digest), std::nullopt);
    EXPECT_THAT(send("a", {{digest, 5, 0, "ru"}, {digest, 5, 2, "les"}}).sizes, ElementsAre(2, 5));
    EXPECT_THAT(send("b", {beginning(), {digest, 5, 0, "forge"}}).sizes, ElementsAre(16, 5));
    EXPECT_EQ(FileStore(scratch / "in").get(digest), "rules");
}

TEST_F(Inboxes, RefuseWhatIsNoReplay) {
    open();
    EXPECT_NE(inbox->take("junk", 0).refusal, "");
    EXPECT_NE(send("a", {{.bytes = "<html>"}}).refusal, "");
    EXPECT_EQ(replays().size(), 0);
}

TEST_F(Inboxes, KeepToTheirLimitsEvenAfterARestart) {
    const net::Inbox::Limits limits{.replay_bytes = 10'000, .disk_bytes = 30'000, .replays_a_minute = 2};
    open(limits);
    EXPECT_EQ(send("a", {beginning(10'000 - 16)}).refusal, "");
    EXPECT_EQ(send("a", {{.offset = 10'000, .bytes = "x"}}).refusal, "it is longer than the collector takes");
    EXPECT_EQ(send("b", {beginning()}).refusal, "");
    EXPECT_EQ(send("c", {beginning()}, 29).refusal, "the collector is busy");
    EXPECT_EQ(send("c", {beginning()}, 31).refusal, "");
    open(limits);
    EXPECT_EQ(send("d", {beginning(5000)}).refusal, "the collector is full");
    EXPECT_EQ(replays().size(), 3);
}

TEST_F(Inboxes, GetAWholeReplayFromASenderAcrossADroppedConnection) {
    const auto replay = std::make_shared<net::GrowingReplay>(std::string(replay_start));
    for (const std::string& file : {std::string(), std::string("small"), std::string(900'000, 'f')}) {
        replay->files[digest_of(file)] = LazyFile::of(file);
    }
    open();
    std::optional<net::Collector> collector(std::in_place, net::Address{"127.0.0.1", 0}, "", *inbox, 1e9);
    const net::Address address{"127.0.0.1", collector->port()};
    net::ReplaySender sender({false, address}, replay);
    net::Seconds now = 0;
    const auto run_until = [&](const auto& condition) {
        for (int round = 0; round < 2000 && !condition(); ++round) {
            sender.update(now += 0.05);
            if (collector) {
                collector->serve();
            }
        }
        return condition();
    };
    ASSERT_TRUE(run_until([&] { return !replays().empty(); }));
    EXPECT_FALSE(sender.is_up_to_date());

    collector.reset();
    replay->bytes += std::string(500'000, 'r');
    ASSERT_TRUE(run_until([&] { return !sender.fault().empty(); }));
    open();
    collector.emplace(address, "", *inbox, 1e9);
    ASSERT_TRUE(run_until([&] { return sender.is_up_to_date(); })) << sender.fault();
    ASSERT_EQ(replays().size(), 1);
    EXPECT_EQ(read_file(replays().front()), replay->bytes);
    for (const auto& [digest, file] : replay->files) {
        EXPECT_EQ(FileStore(scratch / "in").get(digest), file.read());
    }
}

} // namespace
} // namespace tickyard::testing
