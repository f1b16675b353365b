// Changing a level with the mouse. An editor changes only its own copy of the level's text; the window saves that, and
// the game learns of it by hot reload as it would of any other save.
#pragma once

#include "sim/lens.h"
#include "sim/loader.h"

namespace tickyard::edit {

struct Mouse {
    Lens lens;
    /// From (0, 0) at the top left to (1, 1).
    Vec2 at;
    /// Shift, which adds to a selection, and Alt, which ignores the grid.
    bool adds = false;
    bool fine = false;

    /// How far it is on the screen from a point or a line of the world, in lengths that a hand can hit within.
    float reach_to(Vec3 point) const { return reach_to(point, point); }
    float reach_to(Vec3 from, Vec3 to) const;

    /// Whether it has gone far enough from a press there to be a drag.
    bool has_left(Vec2 start) const;
};

/// A frame's movement of the camera.
struct Flight {
    /// Seconds of the keys for right, forward and up.
    Vec3 keys;
    /// How far the mouse has moved with its right button down, in heights of the screen.
    Vec2 drag;
    float wheel = 0;
};

class Editor {
public:
    virtual ~Editor() = default;

    /// The level as it is shown. While `is_busy` it is not yet to be saved.
    virtual const std::string& text() const = 0;
    virtual bool is_busy() const = 0;

    /// After an undo, or a save from elsewhere. It ends any drag.
    virtual void set_text(const std::string& text) = 0;

    /// Once a frame, with the game as it was last loaded.
    virtual void follow(const Game& game, const LoadedGame& loaded) = 0;

    // The left button. These and `command` throw an Error to refuse, and then have changed nothing.
    virtual void press(const Mouse& mouse) = 0;
    virtual void move(const Mouse& mouse) = 0;
    virtual void release(const Mouse& mouse) = 0;

    /// One of the panel's. Every editor takes `delete`, `duplicate`, `all`, `focus` and `nudge RIGHT,FORWARD,UP`.
    virtual void command(std::string_view command) = 0;

    /// Ends a drag, or else selects nothing. Returns whether there was either to do.
    virtual bool cancel() = 0;

    virtual void fly(const Flight& flight) = 0;

    /// Both are in pixels. The panel covers `covered.x` at the screen's left, and `covered.y` at its foot.
    virtual Camera camera(Vec2 screen, Vec2 covered) const = 0;

    /// Turns the game's picture into the editor's. Unless the game is `settled`, its scenery is still being lit.
    virtual void draw(Scene& scene, const Lens& lens, bool settled) = 0;

    /// Each page is one part of it. A command that starts with `send` is for the game.
    virtual std::vector<DebugPage> panel() const = 0;

    /// What the mouse would do, and anything that the user should know first. Either may be empty.
    virtual std::string hint() const = 0;
    virtual std::string caution() const { return {}; }

    /// For the game, when play goes on. It may be empty.
    virtual std::string parting_command() const { return {}; }
};

/// The file of the course or the room that a game is in. Empty if it is of another kind.
std::filesystem::path file_to_edit(const Game& game);

/// For that file's text, seen at first by that camera.
std::unique_ptr<Editor> make_editor(const Game& game, const LoadedGame& loaded, const std::string& text,
                                    const Camera& camera);

} // namespace tickyard::edit
