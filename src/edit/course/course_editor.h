#pragma once

#include "edit/course/draft_scenery.h"
#include "edit/course/guides.h"
#include "edit/course/handles.h"
#include "edit/course/object_looks.h"
#include "edit/course/operations.h"
#include "sim/free_camera.h"

namespace tickyard::edit {

/// The course that a game is played or flown in. Null if it is of another kind.
const course::Course* course_in(const Game& game);

class CourseEditor final : public Editor {
public:
    CourseEditor(const Game& game, const std::string& text, const Camera& camera);

    const std::string& text() const override { return draft_.text(); }
    bool is_busy() const override { return drag_ || placing_; }
    void set_text(const std::string& text) override;
    void follow(const Game& game, const LoadedGame& /*loaded*/) override { adopt(game); }

    void press(const Mouse& mouse) override;
    void move(const Mouse& mouse) override;
    void release(const Mouse& mouse) override;
    void command(std::string_view command) override;
    bool cancel() override;

    void fly(const Flight& flight) override;
    Camera camera(Vec2 screen, Vec2 covered) const override;
    void draw(Scene& scene, const Lens& lens, bool settled) override;
    std::vector<DebugPage> panel() const override;
    std::string hint() const override;
    std::string caution() const override;
    std::string parting_command() const override;

private:
    static constexpr std::array grids{0.0f, 0.05f, 0.1f, 0.25f, 0.5f, 1.0f, 2.0f};

    struct Drag {
        Vec2 start;
        /// With none, it draws a box round what is to be selected.
        std::optional<Handle> handle;
        Vec3 grip;
        /// What was under the mouse, for if it turns out to be a click.
        std::optional<LayoutDraft::Hit> hit;
        LayoutDraft before;
        bool begun = false;
    };

    /// A new piece that follows the mouse until a press. A drag from there marks out its footprint.
    struct Placing {
        std::string what;
        LayoutDraft before;
        std::optional<Vec2> pressed_at;
        Vec3 corner;
    };

    void adopt(const Game& game);
    void select(Selection selection);
    Selection selected_shapes() const;

    /// The one that has the handles. There must be a selection.
    const LayoutItem& lead() const { return *draft_.line(lead_).piece; }
    course::Shape lead_shape() const { return lead().copy(std::min(lead_copy_, lead().copies - 1)); }

    std::vector<Handle> handles(const Lens& lens) const;
    std::optional<LayoutDraft::Hit> pick(const Mouse& mouse) const;
    void drag_to(Vec3 point, const Mouse& mouse);
    void place(const Mouse& mouse);
    void select_within(Vec2 corner, const Mouse& mouse);
    void change_selection(std::string_view verb, std::string_view rest);
    bool change_view(std::string_view verb, std::string_view rest);
    /// The level's surface in the middle of the picture, or else a point ahead.
    Vec3 point_in_view() const;
    void draw_places(Scene& scene) const;
    void draw_names(Scene& scene, const Lens& lens) const;
    DebugPage adding_page() const;
    DebugPage view_page() const;
    DebugPage selection_page() const;

    std::shared_ptr<const course::Course> course_;
    bool has_player_ = false;
    /// Of the player's feet, or else of the first spawn.
    float player_height_ = 0;
    LayoutDraft draft_;
    ObjectLooks objects_;
    DraftScenery scenery_;
    std::optional<Guides> guides_;
    /// What the scenery was made for, and whether the course has that text too.
    std::optional<std::tuple<std::string, Selection, LayoutDraft::Hidden>> shown_;
    bool loaded_ = false;

    FreeCamera camera_;
    /// While the view is from above: the camera to go back to.
    std::optional<FreeCamera> before_top_;
    Vec3 first_eye_;
    float grid_ = 0.25f;
    bool guided_ = false;
    Selection selection_;
    std::size_t lead_ = 0;
    int lead_copy_ = 0;
    std::optional<Mouse> mouse_;
    std::optional<Drag> drag_;
    std::optional<Placing> placing_;
};

} // namespace tickyard::edit
