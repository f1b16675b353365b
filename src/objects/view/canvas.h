#pragma once

#include "objects/view/text_block.h"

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
    /// It is an object's label: over all of a flat world, and in 3D under whatever is nearer.
    bool is_label = false;
};

/// Puts flat things into a scene, each over the last: on the HUD, or pinned to points of the world.
class Canvas {
public:
    Canvas(Scene& scene, const LoadedScripts& scripts, int player);

    int player() const { return player_; }
    float usual_text_size() const { return objects::usual_text_size(scripts_, nullptr); }

    /// What comes next is blended between ticks by this id and those after it.
    void set_next_id(std::uint64_t id) { next_id_ = id; }

    void text(const CanvasPlace& spot, std::string_view words, const TextLook& look, Vec2 shift = {});
    /// In the game's default font.
    void text(const CanvasPlace& spot, std::string_view words, float size, Colour colour, Vec2 shift = {}) {
        text(spot, words, {font_named(scripts_), size, colour}, shift);
    }
    void panel(const CanvasPlace& spot, Panel panel, std::optional<Vec2> pivot = std::nullopt, Vec2 shift = {});
    void bar(const CanvasPlace& spot, Vec2 size, float share, Colour colour);
    void line(const CanvasPlace& from, Vec3 to, float width, Colour colour,
              std::shared_ptr<const Effects> effects = nullptr);
    /// Its corners count from the spot. `like` gives its colour and its effects.
    void polygon(const CanvasPlace& spot, std::vector<Vec2> corners, Panel like);
    void model(std::string_view name, Draw like);

    /// At a point of the world.
    void light(Light light);
    void set_ambient(Vec3 colour);

    /// Puts all that has been drawn so far through a shader.
    void shade(ShaderCall shader);

    /// Each of these two holds until its `pop`. The HUD and the world have theirs apart.
    void push(const CanvasPlace& origin, float angle, Vec2 scale);
    void clip(const CanvasPlace& spot, Vec2 size);
    void pop(bool in_world);

    /// Adds what was to go behind all else.
    void finish() { scene_.sprites.insert(scene_.sprites.begin(), behind_.begin(), behind_.end()); }

    /// A crowd of sprites often differs only in its places, so what was worked out for one is kept for the next.
    struct LastSprite {
        Data image;
        Data options;
        CanvasPlace spot;
        Panel panel;
    } last_sprite;

private:
    /// What the pushes and clips so far come to.
    struct Level {
        /// Empty until there is a push.
        std::optional<ScreenPoint> origin;
        Vec2 x_axis{1, 0};
        Vec2 y_axis{0, 1};
        std::vector<Effects::Box> clips;

        Vec2 arm(Vec2 offset) const { return x_axis * offset.x + y_axis * offset.y; }
        void turn(float angle, Vec2 scale = {1, 1});
        /// The same effects, with its own axes and clips.
        std::shared_ptr<const Effects> applied_to(std::shared_ptr<const Effects> effects) const;
    };

    const Level& level_of(bool in_world) const { return levels_.at(in_world ? 1 : 0).back(); }
    Level& open_level(bool in_world);
    bool is_among_sprites(const CanvasPlace& spot) const {
        return spot.in_world && !spot.is_label && scripts_.is_flat();
    }
    void add_sprite(const CanvasPlace& spot, Panel&& panel);
    Overlay& layer(const CanvasPlace& spot, bool for_panel);
    /// Where the point that is `shift` from the spot ends up. In a 3D world it counts from the spot's own label.
    ScreenPoint point(const CanvasPlace& spot, Vec2 shift) const;
    void count_one();

    Scene& scene_;
    const LoadedScripts& scripts_;
    int player_;
    std::uint64_t next_id_ = std::uint64_t{1} << 61;
    bool has_hud_ = false;
    std::size_t count_ = 0;
    int screen_shaders_ = 0;
    std::vector<Panel> behind_;
    /// For the HUD and for the world. Neither is empty.
    std::array<std::vector<Level>, 2> levels_;
};

} // namespace tickyard::objects
