#include "core/disk.h"
#include "net/duel.h"
#include "timeline/replay.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

TEST(Online, ADesyncNamesTheTickAndTheFieldAndLeavesBothReplays) {
    const LoadedGame game = tally_game();
    Network network(rough_line);
    const Machine& host = network.host(game, 2, Network::options(game), wiggle);
    const Machine& guest = network.join(tally_game("if state.ticks == 51 then state.sum = state.sum + 1 end"),
                                        Network::options(game), wiggle);
    ASSERT_TRUE(network.run_to(200));
    for (const Machine* machine : {&host, &guest}) {
        EXPECT_THAT(machine->diagnostics.describe(), ::testing::ContainsRegex("desync at tick 50: state.sum is"));
    }
    EXPECT_EQ(host.hashes.size(), 200);
    Diagnostics diagnostics;
    for (const auto& [side, machine] : {std::pair("host", &host), std::pair("guest", &guest)}) {
        const std::string said = guest.diagnostics.describe();
        const std::size_t at = said.find(fmt::format("tally-desync-50-{}", side));
        const std::string file = said.substr(at, said.find('\n', at) - at);
        EXPECT_EQ(parse_replay(read_file(network.folder() / file), file, diagnostics).hashes.back(),
                  machine->hashes.at(50));
    }
}

TEST(Online, ADesyncOnTheVeryLastTickIsCaught) {
    const LoadedGame game = tally_game();
    Network network(rough_line);
    const Machine& host = network.host(game, 2, Network::options(game));
    const Machine& guest =
        network.join(tally_game("if state.ticks == 40 then state.sum = 1 end"), Network::options(game));
    ASSERT_TRUE(network.run_to(40));
    EXPECT_THAT(host.diagnostics.describe(), HasSubstr("desync at tick 39"));
    EXPECT_THAT(guest.diagnostics.describe(), HasSubstr("desync at tick 39"));
}

} // namespace
} // namespace tickyard::testing
