#include "host/file_watcher.h"

#include "support/scratch.h"

#include <gtest/gtest.h>

namespace tickyard::testing {
namespace {

class Watching : public ::testing::Test {
protected:
    void SetUp() override {
        write_file(file, "one");
        watcher.watch({stamp_of(file), stamp_of(scratch / "never made")});
    }

    bool notices_within(double seconds) {
        for (int frame = 0; frame < static_cast<int>(seconds * 64); ++frame) {
            if (watcher.changed(1.0 / 64)) {
                return true;
            }
        }
        return false;
    }

    Scratch scratch;
    std::filesystem::path file = scratch / "game.lua";
    FileWatcher watcher;
};

TEST_F(Watching, AWholeSaveIsNoticedAtOnce) {
    EXPECT_FALSE(notices_within(1));
    write_file(file, "another");
    EXPECT_TRUE(notices_within(0.1));
}

TEST_F(Watching, TheMiddleOfASaveIsWaitedOut) {
    std::filesystem::remove(file);
    EXPECT_FALSE(notices_within(0.4));
    write_file(file, "");
    EXPECT_FALSE(notices_within(0.4));
    write_file(file, "another");
    EXPECT_TRUE(notices_within(0.1));
}

TEST_F(Watching, AFileThatStaysAwayIsNoticedInTheEnd) {
    std::filesystem::remove(file);
    EXPECT_TRUE(notices_within(1));
}

} // namespace
} // namespace tickyard::testing
