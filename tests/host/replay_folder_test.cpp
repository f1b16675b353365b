#include "host/replay_folder.h"

#include "support/playtest.h"
#include "support/scratch.h"

namespace tickyard::testing {
namespace {

namespace fs = std::filesystem;

class Shelf : public ::testing::Test {
protected:
    /// Of one run, with a new file for each as after a hot reload. Returns the last.
    fs::path record(const std::string& side, std::size_t replays) {
        ReplayFolder shelf(scratch / "replays", notices, side);
        for (std::size_t replay = 0; replay < replays; ++replay) {
            tickyard::Run run(game, tickyard::Setup{}, jobs, diagnostics);
            run.record(shelf.open(game.identity));
            run.tick(std::array{Input{}});
            run.finish();
        }
        return shelf.latest();
    }

    std::size_t count() const {
        return static_cast<std::size_t>(std::distance(fs::directory_iterator(scratch / "replays"), {}));
    }

    Scratch scratch;
    Notices notices;
    JobPool jobs{1};
    Diagnostics diagnostics;
    LoadedGame game = loaded(modern);
};

TEST_F(Shelf, AnAfternoonOfHotReloadsPushesOutOnlyItsOwn) {
    const fs::path yesterday = record("guest-1", 1);
    const fs::path latest = record("guest-2", ReplayFolder::capacity + 20);
    EXPECT_EQ(count(), ReplayFolder::capacity);
    EXPECT_TRUE(fs::exists(yesterday) && fs::exists(latest));
}

TEST_F(Shelf, TheOldestGoesButNeverOneThatWasRenamed) {
    const fs::path kept = record("guest-1", 1);
    const fs::path renamed = kept.parent_path() / ("KEEP-" + kept.filename().string());
    fs::rename(kept, renamed);
    const fs::path oldest = record("guest-2", 1);
    fs::last_write_time(oldest, fs::last_write_time(oldest) - std::chrono::hours(1));
    for (std::size_t run = 0; run < ReplayFolder::capacity / 10; ++run) {
        record(fmt::format("guest-{}", run + 3), 10);
    }
    EXPECT_EQ(count(), ReplayFolder::capacity + 1);
    EXPECT_TRUE(fs::exists(renamed));
    EXPECT_FALSE(fs::exists(oldest));
}

} // namespace
} // namespace tickyard::testing
