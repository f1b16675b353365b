#include "sand/view/blur.h"
#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// How much of their colour tiles keep where they are behind the air, and where the ground has been dug from them.
constexpr float decor_brightness = 0.55f;
constexpr float dug_brightness = 0.28f;

constexpr Vec3 usual_background{0.10f, 0.115f, 0.17f};

/// A gas's colour, times how much it hides, and how much that is.
struct Haze {
    Vec3 colour;
    float cover = 0;

    Haze operator+(Haze other) const { return {colour + other.colour, cover + other.cover}; }
    Haze operator*(float by) const { return {colour * by, cover * by}; }
};

class Painter {
public:
    Painter(const World& world, Area area)
        : world_(world), atoms_(world.state.atoms), terrain_(world.level().terrain()),
          art_(art_of(world.design(), world.level())), textures_(textures_of(world.design())), area_(area), glow_(area),
          haze_(area), colours_(static_cast<std::size_t>(std::int64_t{area.size().x} * area.size().y)),
          flicker_(static_cast<unsigned>(world.state.tick / 4) * 0x632be5abU),
          background_(world.design().background.value_or(
              world.level().map != nullptr ? *world.level().map->background * 0.6f : usual_background)) {}

    Image paint() {
        area_.for_each([&](Cell cell) { colour_at(cell) = cell_colour(cell); });
        for (const RigidBody& body : world_.state.rigid.all()) {
            paint_body(body);
        }
        for (const Particle& particle : world_.state.particles) {
            if (const Cell cell = cell_at(particle.position); area_.holds(cell)) {
                colour_at(cell) = over(colour_at(cell), particle.atom, cell, 1.1f);
            }
        }
        if (world_.design().ambient || textures_[air]) {
            add_depth();
        }
        add_haze();
        add_glow();
        Image image{area_.size().x, area_.size().y, std::vector<std::uint8_t>(4 * colours_.size(), 255)};
        for (std::size_t index = 0; index < colours_.size(); ++index) {
            for (int part = 0; part < 3; ++part) {
                image.pixels[4 * index + static_cast<std::size_t>(part)] =
                    static_cast<std::uint8_t>(std::clamp(colours_[index][part], 0.0f, 1.0f) * 255);
            }
        }
        return image;
    }

private:
    Vec3& colour_at(Cell cell) {
        return colours_[static_cast<std::size_t>(std::int64_t{cell.y - area_.low.y} * area_.size().x + cell.x -
                                                 area_.low.x)];
    }

    /// Ground darkens away from its surface, and the backdrop darkens near the ground.
    void add_depth() {
        constexpr int side = 4;
        Blur<float, side> ground(area_);
        for (int y = ground.area().low.y + side / 2; y < ground.area().high.y; y += side) {
            for (int x = ground.area().low.x + side / 2; x < ground.area().high.x; x += side) {
                const Atom atom = atoms_.at({x, y});
                ground.add({x, y}, atom.is_ground() && !atom.is_in_body() ? side * side : 0);
            }
        }
        ground.spread(2, 2);
        area_.for_each([&](Cell cell) {
            const float share = ground.at(cell);
            const Code code = atoms_.code(cell);
            colour_at(cell) =
                colour_at(cell) * (code <= air ? 1 - 0.75f * share : std::min(1.75f - 1.25f * share, 1.15f));
        });
    }

    void add_haze() {
        haze_.spread(1, 2);
        if (!haze_.empty()) {
            area_.for_each([&](Cell cell) {
                if (const Haze haze = haze_.at(cell); haze.cover > 0.003f && atoms_.code(cell) <= air) {
                    // Even a few atoms make a wisp that can be seen.
                    const float cover = std::min(10 * haze.cover, 0.25f + 0.75f * haze.cover);
                    colour_at(cell) = mix(colour_at(cell), haze.colour / haze.cover, cover);
                }
            });
        }
    }

    void add_glow() {
        glow_.spread(2, 2);
        // The root lets a single flame show, without a lake of lava turning all white.
        for (Vec3& light : glow_.squares()) {
            light = light * (0.55f / std::sqrt(std::max({light.x, light.y, light.z}) + 0.02f));
        }
        if (!glow_.empty()) {
            area_.for_each([&](Cell cell) {
                Vec3& colour = colour_at(cell);
                colour += glow_.at(cell) * (Vec3{0.45f, 0.45f, 0.45f} + colour * 0.5f);
            });
        }
    }

    /// The tiles' colour at a cell, over another.
    Vec3 tiled(Vec3 under, Cell cell, float brightness) const {
        const Cell pixel = art_.pixels.empty() ? Cell{} : cell_at(cell.centre() * (1 / world_.design().scale));
        if (!Area{{}, {art_.width, art_.height}}.holds(pixel)) {
            return under;
        }
        const std::uint8_t* tile =
            &art_.pixels[4 * static_cast<std::size_t>(std::int64_t{pixel.y} * art_.width + pixel.x)];
        const auto part = [&](int index) { return static_cast<float>(tile[index]) / 255; };
        return mix(under, Vec3{part(0), part(1), part(2)} * brightness, part(3));
    }

    /// A sky that darkens downwards, and a back wall where a map had rock or earth.
    Vec3 backdrop(Cell cell, Code original) const {
        if (const Texture* texture = textures_[air].get()) {
            return tiled(texture->at(cell, background_), cell, original == air ? decor_brightness : dug_brightness);
        }
        if (const Material& was = world_.materials()[original];
            world_.level().map != nullptr && is_fixed(original) && was.flammable == 0 && was.opacity == 1) {
            const Vec3 dug = was.colour * (dug_brightness * (1 + 0.1f * speckle(cell)));
            return mix(tiled(dug, cell, dug_brightness), background_, 0.45f);
        }
        const float depth = static_cast<float>(cell.y) / static_cast<float>(atoms_.area().high.y);
        const Vec3 sky = background_ * (1.25f - 0.5f * depth);
        return tiled(sky, cell, original == air ? decor_brightness : dug_brightness);
    }

    const Texture* texture_of(Code code) const { return textures_[static_cast<std::uint8_t>(code)].get(); }

    Vec3 over(Vec3 behind, Atom atom, Cell cell, float light) {
        const Material& material = world_.materials()[atom.code];
        float grain = static_cast<float>(atom.state >> 6) / 1.5f - 1;
        if (material.glow > 0 && (material.hot || material.phase == Phase::fire)) {
            // Flames go from red to yellow, and not from dark to light.
            const float heat = material.grain * (grain + speckle(cell, flicker_)) / 2;
            glow_.add(cell, material.colour * material.glow);
            return mix(behind, material.colour * Vec3{1 + heat / 3, 1 + 2 * heat, 1 + 2 * heat}, material.opacity);
        }
        if (material.glow > 0) {
            glow_.add(cell, material.colour * material.glow);
        }
        if (material.phase == Phase::gas) {
            haze_.add(cell, {material.colour * (material.opacity * (1 + material.grain * grain)), material.opacity});
            return behind;
        }
        if (const Texture* texture = texture_of(atom.code); texture != nullptr && !atom.is_in_body()) {
            return mix(behind, texture->at(cell, material.colour) * light, material.opacity);
        }
        if (is_fixed(atom.code) && !atom.is_in_body()) {
            grain = 0.55f * speckle(cell) + 0.55f * speckle({cell.x / 5 + cell.y / 2, cell.y / 2}, 7);
        }
        return mix(behind, material.colour * (light * (1 + material.grain * grain)), material.opacity);
    }

    /// Lit from above: a bright top and a dark underside. A body has a dark rim too.
    float light_on(Cell cell, Atom atom) const {
        if (is_gas(atom.code)) {
            return 1;
        }
        const auto is_open = [&](Cell way) {
            const Atom other = atoms_.at(cell + way);
            return atom.is_in_body() ? !other.is_in_body()
                                     : (is_liquid(atom.code) ? other.code <= air : is_fluid(other.code));
        };
        if (is_open({0, -1})) {
            return is_liquid(atom.code) ? 1.6f : 1.22f;
        }
        if (atom.is_in_body() && (is_open({1, 0}) || is_open({-1, 0}))) {
            return 0.72f;
        }
        return is_fixed(atom.code) && is_open({0, 1}) ? 0.72f : 1;
    }

    Vec3 cell_colour(Cell cell) {
        const Atom atom = atoms_.at(cell);
        const Code original = terrain_.code(cell);
        if (atom.code == air) {
            return backdrop(cell, original);
        }
        const bool clear = world_.materials()[atom.code].opacity < 1 || is_gas(atom.code);
        const Vec3 colour = over(clear ? backdrop(cell, original) : Vec3{}, atom, cell, light_on(cell, atom));
        return atom.code == original && atom.is_ground() && !atom.is_in_body() ? tiled(colour, cell, 1) : colour;
    }

    /// Its textures, and the tiles of the terrain that it came from, turn with it.
    void paint_body(const RigidBody& body) {
        const BodyFrame frame(body);
        if (!frame.bounds().meets(area_)) {
            return;
        }
        for (const CellRow row : frame.footprint()) {
            row.for_each([&](Cell cell) {
                const Atom atom = atoms_.at(cell);
                const Cell from = body.terrain_origin.value_or(Cell{}) + frame.to_bitmap(cell);
                if (!area_.holds(cell) || !atom.is_in_body() || std::min(from.x, from.y) < 0) {
                    return;
                }
                if (texture_of(atom.code) != nullptr) {
                    const Material& material = world_.materials()[atom.code];
                    const Vec3 own = texture_of(atom.code)->at(from, material.colour) * light_on(cell, atom);
                    colour_at(cell) = mix(colour_at(cell), own, material.opacity);
                }
                if (body.terrain_origin && atom.code == terrain_.code(from)) {
                    colour_at(cell) = tiled(colour_at(cell), from, 1);
                }
            });
        }
    }

    const World& world_;
    const Atoms& atoms_;
    const Atoms& terrain_;
    const Image& art_;
    const Design::Textures& textures_;
    Area area_;
    Blur<Vec3, 4> glow_;
    Blur<Haze, 2> haze_;
    std::vector<Vec3> colours_;
    unsigned flicker_;
    Vec3 background_;
};

} // namespace

Image picture_of(const World& world, Area area) {
    return Painter(world, area.within(world.state.atoms.area())).paint();
}

std::optional<Image> glowing_part(const World& world, Area area, const Image& picture) {
    std::optional<Image> part;
    const auto keep = [&](Cell cell, Code code) {
        if (const float glow = world.materials()[code].glow; glow > 0 && area.holds(cell)) {
            if (!part) {
                part = {picture.width, picture.height, std::vector<std::uint8_t>(picture.pixels.size())};
            }
            const Cell pixel = cell - area.low;
            const std::size_t at = 4 * static_cast<std::size_t>(std::int64_t{pixel.y} * picture.width + pixel.x);
            std::copy_n(&picture.pixels[at], 3, &part->pixels[at]);
            part->pixels[at + 3] = static_cast<std::uint8_t>(255 * std::min(1.5f * glow, 1.0f));
        }
    };
    area.for_each([&](Cell cell) { keep(cell, world.state.atoms.code(cell)); });
    for (const Particle& particle : world.state.particles) {
        keep(cell_at(particle.position), particle.atom.code);
    }
    return part;
}

} // namespace tickyard::sand
