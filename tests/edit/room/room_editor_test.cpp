#include "edit/edit_rig.h"
#include "edit/room/room_draft.h"

namespace tickyard::testing {
namespace {

const std::string typed_room = R"(name: Café 😀   # é
walkable: [[100, 600], [1800,600], [1800, 980], [100, 980]]
blocked:
  - - [800, 700]
    - [1000, 700]   # the well
    - [1000, 800]
    - [800, 800]
content:
  - {id: start, type: origin, coordinates: [300, 900]}

  # The door.
  - id: door
    type: object
    Coordinates: [ 1500 , +650.0, 2 ]  # by the wall
    view:
      - 1400
      - 700
    name: |
      A door

  - {id: key, type: object, coordinates: [600, 850], states: [here, inventory]}
  - {id: take_it, type: action, effect: [{set: [state, key, inventory]}]}
# The end.
)";

std::string room_with(const std::string& old, const std::string& now) {
    EXPECT_THAT(typed_room, ::testing::HasSubstr(old));
    return replaced(typed_room, old, now);
}

TEST(RoomEditor, AThingIsDraggedByItsPictureAndTakesItsView) {
    for (int way = 0; way < 6; ++way) {
        EditRig rig("a.yaml", saved_as(typed_room, way));
        rig.drag({1520, 570}, {1622, 571});
        EXPECT_EQ(rig.bytes(), saved_as(replaced(room_with("1500 ,", "1600 ,"), "1400", "1500"), way));
    }
}

TEST(RoomEditor, ViewsOriginsAndCornersAreDragged) {
    EditRig rig("a.yaml", typed_room);
    rig.drag({1400, 700}, {1400, 750});
    rig.drag({300, 900}, {250, 900});
    rig.drag({1800, 600}, {1700, 560});
    EXPECT_EQ(rig.bytes(),
              replaced(replaced(room_with("- 700", "- 750"), "[300,", "[250,"), "[1800,600]", "[1700,560]"));
}

TEST(RoomEditor, CornersComeAndGo) {
    EditRig rig("a.yaml", typed_room);
    rig.drag({950, 600}, {950, 500});
    EXPECT_EQ(rig.bytes(), room_with("[100, 600],", "[100, 600], [950, 500],"));
    rig.command("delete");
    rig.drag({1000, 750}, {1050, 750});
    EXPECT_EQ(rig.bytes(), room_with("well\n", "well\n    - [1050, 750]\n"));
    rig.command("delete");
    rig.click({800, 700});
    rig.command("delete");
    EXPECT_EQ(rig.bytes(), room_with("[800, 700]\n    - ", ""));
    rig.click({800, 800});
    EXPECT_THROW(rig.command("delete"), Error);
}

TEST(RoomEditor, ObjectsComeAndGoUnlessAStepNamesThem) {
    EditRig rig("a.yaml", typed_room);
    rig.command("add object");
    rig.click({402, 700});
    rig.command("view");
    EXPECT_EQ(
        rig.bytes(),
        room_with("# The end", "  - {id: object, type: object, coordinates: [400, 700], view: [320, 740]}\n# The end"));
    rig.click({400, 700});
    EXPECT_THROW(rig.command("rename door"), Error);
    rig.command("rename cup");
    EXPECT_THAT(rig.bytes(), ::testing::HasSubstr("{id: cup, type"));
    rig.click({400, 700});
    rig.command("delete");
    EXPECT_EQ(rig.bytes(), typed_room);

    rig.click({600, 850});
    EXPECT_THROW(rig.command("delete"), Error);
    rig.click({1500, 650});
    rig.command("delete");
    EXPECT_THAT(rig.bytes(), ::testing::HasSubstr("  # The door.\n\n  - {id: key"));
}

TEST(RoomEditor, AnyEditsLoadAndUndoToTheSameBytes) {
    const std::array<std::string, 3> rooms{
        typed_room,
        "{content: [\n  {id: start, type: origin, coordinates: &here [300, 900]},  # é, ]\n"
        "  {id: a, type: object, coordinates: [700, 700], view: *here}\n], name: Flow}\n",
        "content:\n- &first\n  id: a\n  type: object\n  coordinates: [&x 500, 800]\n- <<: *first\n  id: b\n"
        "-   # later\n    id: start\n    type: origin\n    coordinates: [*x, 900]\n"};
    constexpr std::array commands{"duplicate",  "delete",     "delete",      "nudge 1,-1,0", "view",
                                  "add object", "add origin", "add blocked", "add walkable"};
    for (int seed = 0; seed < 9; ++seed) {
        SCOPED_TRACE(seed);
        Random random{static_cast<std::uint64_t>(seed)};
        const std::string original = saved_as(rooms.at(static_cast<std::size_t>(seed / 3)), seed);
        EditRig rig("a.yaml", original);
        for (int step = 0; step < 60; ++step) {
            const edit::RoomDraft draft(rig.editor().text());
            ASSERT_FALSE(draft.spots().empty());
            const std::size_t index = random.next() % draft.spots().size();
            const Vec2 at =
                mix(draft.spots()[index].at, draft.spots()[draft.next_corner(index)].at, step % 5 == 0 ? 0.5f : 0);
            try {
                rig.drag(rig.mouse({at.x, at.y}, step % 7 == 0),
                         rig.mouse({at.x + random.between(-90, 90), at.y + random.between(-90, 90)}));
                rig.command(commands[random.next() % commands.size()]);
            } catch (const Error&) {
                rig.editor().set_text(rig.document().text());
            }
        }
        EXPECT_GT(rig.check_undo(original), 15);
    }
}

} // namespace
} // namespace tickyard::testing
