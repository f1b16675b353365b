#include "host/replay_folder.h"

#include "core/find_files.h"
#include "support/playtest.h"
#include "support/scratch.h"

namespace tickyard::testing {
namespace {

namespace fs = std::filesystem;

class Shelf : public ::testing::Test {
protected:
    /// Of one run, with a new file for each as when another game is opened. Returns the last.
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

    std::size_t count() const { return find_files({scratch / "replays"}, ".replay").size(); }

    void give_the_game_a_file(const std::string& bytes) {
        game.files = std::make_shared<const FileSet>(FileSet{{"big.png", LazyFile::of(bytes)}});
    }

    /// Whether it has that file, with or without the store.
    bool has(const fs::path& replay, const std::string& bytes, bool alone) {
        return (alone ? parse_replay(read_file(replay), "", diagnostics) : read_replay(replay, diagnostics))
                   .file(digest_of(bytes)) == bytes;
    }

    Scratch scratch;
    Notices notices;
    JobPool jobs{1};
    Diagnostics diagnostics;
    LoadedGame game = loaded(modern);
};

TEST_F(Shelf, ALongRunPushesOutOnlyItsOwn) {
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

TEST_F(Shelf, OnlyTheLatestReplayAndRenamedOnesHoldTheirFiles) {
    const std::string picture(50'000, 'p');
    give_the_game_a_file(picture);
    const fs::path first = record("guest-1", 1);
    EXPECT_TRUE(has(first, picture, true));
    const fs::path second = record("guest-2", 1);
    EXPECT_TRUE(has(second, picture, true));
    EXPECT_LT(fs::file_size(first), 10'000);
    EXPECT_TRUE(has(first, picture, false));

    const fs::path renamed = scratch / "replays/keep.replay";
    fs::rename(first, renamed);
    record("guest-3", 1);
    EXPECT_TRUE(has(renamed, picture, true));
    EXPECT_EQ(diagnostics.describe(), "");
}

TEST_F(Shelf, AReplayGivesUpItsFilesOnlyToTheStore) {
    give_the_game_a_file("old");
    const fs::path first = record("guest-1", 1);
    fs::remove_all(scratch / "replays/files");
    give_the_game_a_file("new");
    record("guest-2", 1);
    EXPECT_FALSE(has(first, "old", true));
    EXPECT_TRUE(has(first, "old", false));
}

TEST_F(Shelf, AFileGoesSomeTimeAfterTheLastReplayThatNeedsIt) {
    give_the_game_a_file("needed");
    record("guest-1", 1);
    give_the_game_a_file("forgotten");
    fs::remove(record("guest-2", 1));
    const FileStore store(scratch / "replays");
    for (const fs::path& file : fs::directory_iterator(store.folder())) {
        fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(48));
    }
    give_the_game_a_file("new");
    record("guest-3", 1);
    EXPECT_EQ(store.get(digest_of("needed")), "needed");
    EXPECT_EQ(store.get(digest_of("forgotten")), std::nullopt);
}

} // namespace
} // namespace tickyard::testing
