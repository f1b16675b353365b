#pragma once

#include "objects/loaded_scripts.h"

namespace tickyard::objects {

/// Where something flat goes.
struct CanvasPlace {
    bool in_world = false;
    Vec3 position;
    /// From (0, 0) at the top left to (1, 1): the point of the thing that is put there, and on the HUD also the point
    /// of the screen that the position is measured from.
    Vec2 anchor;
    /// In a flat world.
    bool behind = false;
};

/// Puts flat things into a scene, each over the last: on the HUD, or pinned to points of the world.
class Canvas {
public:
    Canvas(Scene& scene, const LoadedScripts& scripts, int player)
        : scene_(scene), scripts_(scripts), player_(player) {}

    int player() const { return player_; }
    float usual_text_size() const {
        return scripts_.is_flat() ? std::max(std::round(scripts_.settings.pixels->y / 24), 5.0f) : 22;
    }

    /// What comes next is blended between ticks by this id and those after it.
    void set_next_id(std::uint64_t id) { next_id_ = id; }

    void text(const CanvasPlace& spot, std::string_view words, float size, Colour colour, Vec2 shift = {});
    void panel(const CanvasPlace& spot, Panel panel, std::optional<Vec2> pivot = std::nullopt, Vec2 shift = {});
    void bar(const CanvasPlace& spot, Vec2 size, float share, Colour colour);
    void line(const CanvasPlace& from, Vec3 to, float width, Colour colour);
    void model(std::string_view name, Draw like);

    /// Adds what was to go behind all else.
    void finish() { scene_.sprites.insert(scene_.sprites.begin(), behind_.begin(), behind_.end()); }

private:
    Overlay& layer(const CanvasPlace& spot, bool for_panel);
    ScreenPoint point(const CanvasPlace& spot, Vec2 shift) const;
    void count_one();

    Scene& scene_;
    const LoadedScripts& scripts_;
    int player_;
    std::uint64_t next_id_ = std::uint64_t{1} << 61;
    bool has_hud_ = false;
    std::size_t count_ = 0;
    std::vector<Panel> behind_;
};

} // namespace tickyard::objects
