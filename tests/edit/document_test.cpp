#include "edit/edit_rig.h"

namespace tickyard::testing {
namespace {

namespace fs = std::filesystem;

TEST(Document, NeverWritesOverAnotherProgramsChange) {
    const Scratch folder;
    write_file(folder / "a", "one");
    edit::Document document(folder / "a");
    document.change("two");
    // Of the same size, and within the same tick of the clock.
    write_file(folder / "a", "six");
    EXPECT_THROW(document.change("three"), Error);
    EXPECT_THROW(document.undo(), Error);
    EXPECT_EQ(read_file(folder / "a"), "six");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / ""), {}), 1);

    EXPECT_TRUE(document.refresh());
    EXPECT_FALSE(document.can_undo());
    document.change("seven");
    document.undo();
    EXPECT_EQ(read_file(folder / "a"), "six");
}

TEST(Document, KeepsTheEncodingTheModeAndALink) {
    const Scratch folder;
    write_file(folder / "real", std::string("\xfe\xff\0a\xd8\x3d\xde\x00", 8));
    fs::permissions(folder / "real", fs::perms::owner_all);
    fs::create_symlink("real", folder / "link");
    edit::Document document(folder / "link");
    document.change(document.text() + "é");
    EXPECT_EQ(read_file(folder / "real"), std::string("\xfe\xff\0a\xd8\x3d\xde\x00\0\xe9", 10));
    EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_all);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
}

TEST(Document, AChangeAfterAnUndoDropsTheRedo) {
    const Scratch folder;
    write_file(folder / "a", "aa");
    edit::Document document(folder / "a");
    document.change("aaa");
    document.undo();
    document.change("a");
    EXPECT_FALSE(document.can_redo());
    document.undo();
    EXPECT_EQ(read_file(folder / "a"), "aa");
}

} // namespace
} // namespace tickyard::testing
