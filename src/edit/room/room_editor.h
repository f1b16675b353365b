#pragma once

#include "adventure/world.h"
#include "edit/editor.h"
#include "edit/room/room_draft.h"

namespace tickyard::edit {

class RoomEditor final : public Editor {
public:
    RoomEditor(const Game& game, const LoadedGame& loaded, const std::string& text);

    const std::string& text() const override { return draft_.text(); }
    bool is_busy() const override { return drag_.has_value(); }
    void set_text(const std::string& text) override;
    void follow(const Game& game, const LoadedGame& loaded) override;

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

private:
    using Selection = RoomDraft::Selection;

    static constexpr std::array grids{1, 5, 10, 20, 50};

    struct Drag {
        Vec2 start;
        Vec2 grip;
        /// Otherwise it draws a box round what is to be selected.
        bool moves = false;
        /// As it was at the press, and as it is moved from: that may have a new corner.
        RoomDraft before;
        RoomDraft base;
        bool begun = false;
    };

    /// With its things where the draft has them.
    adventure::World shown_world() const;

    std::optional<std::size_t> spot_under(const Mouse& mouse) const;
    /// The corner whose edge has its middle there.
    std::optional<std::size_t> edge_under(const Mouse& mouse) const;
    Vec2 on_grid(Vec2 point, bool fine) const;

    /// Takes a text with more or fewer spots, if the whole game loads with it, and selects those that are new.
    void accept(std::string text);
    void add_at(Vec2 at);
    std::string free_id(const std::string& wanted) const;
    void draw_spots(Scene& scene) const;

    adventure::World world_;
    std::filesystem::path folder_;
    std::filesystem::path main_file_;
    RoomDraft draft_;
    Selection selection_;
    int grid_ = 10;
    /// From the view that shows the whole room.
    Vec2 pan_;
    float zoom_ = 1;
    /// How much of the room the last picture had from side to side, and from top to bottom.
    Vec2 seen_;
    std::optional<Mouse> mouse_;
    std::optional<Drag> drag_;
    /// What the next click adds. Empty for nothing.
    std::string placing_;
};

} // namespace tickyard::edit
