#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// Light is gathered in squares of this many cells a side, and spread over this many of them each way.
constexpr int glow_cell = 4;
constexpr int glow_spread = 2;
constexpr float glow_strength = 1.1f;

/// How much of their colour tiles keep where they are behind the air, and where the ground has been dug from them.
constexpr float decor_brightness = 0.55f;
constexpr float dug_brightness = 0.28f;

constexpr Vec3 usual_background{0.10f, 0.115f, 0.17f};

/// From -1 to 1, the same for a cell whenever it is asked.
float speckle(Cell cell, unsigned salt = 0) {
    unsigned bits = static_cast<unsigned>(cell.x) * 0x9e3779b1U + static_cast<unsigned>(cell.y) * 0x85ebca77U + salt;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return static_cast<float>((bits ^ bits >> 13) * 0x297a2d39U >> 24) / 127.5f - 1;
}

/// The light of what glows, blurred.
class Glow {
public:
    explicit Glow(Area area)
        : origin_{(area.low.x / glow_cell - 2) * glow_cell, (area.low.y / glow_cell - 2) * glow_cell},
          size_{area.size().x / glow_cell + 6, area.size().y / glow_cell + 6} {}

    bool is_dark() const { return light_.empty(); }

    void add(Cell cell, Vec3 light) {
        light_.resize(static_cast<std::size_t>(std::int64_t{size_.x} * size_.y));
        square({(cell.x - origin_.x) / glow_cell, (cell.y - origin_.y) / glow_cell}) += light / (glow_cell * glow_cell);
    }

    void blur() {
        for (const Cell way : {Cell{1, 0}, {0, 1}, {1, 0}, {0, 1}}) {
            const Glow before = *this;
            Area{{}, size_}.for_each([&](Cell cell) {
                Vec3 sum;
                for (int step = -glow_spread; step <= glow_spread; ++step) {
                    const Cell other = cell + Cell{way.x * step, way.y * step};
                    sum += Area{{}, size_}.holds(other) ? before.light_[index(other)] : Vec3{};
                }
                square(cell) = sum / (2 * glow_spread + 1);
            });
        }
        // The root lets a single flame show, without a lake of lava turning all white.
        for (Vec3& light : light_) {
            light = light * (glow_strength * 0.5f / std::sqrt(std::max({light.x, light.y, light.z}) + 0.02f));
        }
    }

    Vec3 at(Cell cell) const {
        const Cell from = cell - origin_ - Cell{glow_cell / 2, glow_cell / 2};
        const Vec3* upper = &light_[index({from.x / glow_cell, from.y / glow_cell})];
        const Vec3* lower = upper + size_.x;
        const Vec2 share = Cell{from.x % glow_cell, from.y % glow_cell}.centre() * (1.0f / glow_cell);
        return mix(mix(upper[0], upper[1], share.x), mix(lower[0], lower[1], share.x), share.y);
    }

private:
    std::size_t index(Cell cell) const { return static_cast<std::size_t>(std::int64_t{cell.y} * size_.x + cell.x); }
    Vec3& square(Cell cell) { return light_[index(cell)]; }

    Cell origin_;
    Cell size_;
    std::vector<Vec3> light_;
};

class Painter {
public:
    Painter(const World& world, Area area)
        : world_(world), atoms_(world.state.atoms), terrain_(world.level().terrain()),
          art_(art_of(world.design(), world.level())), area_(area), glow_(area),
          colours_(static_cast<std::size_t>(std::int64_t{area.size().x} * area.size().y)),
          flicker_(static_cast<unsigned>(world.state.tick / 4) * 0x632be5abU),
          background_(world.design().background.value_or(
              world.level().map != nullptr ? *world.level().map->background * 0.6f : usual_background)) {}

    Image paint() {
        area_.for_each([&](Cell cell) { colour_at(cell) = cell_colour(cell); });
        for (const RigidBody& body : world_.state.rigid.all()) {
            paint_quarried(body);
        }
        for (const Particle& particle : world_.state.particles) {
            if (const Cell cell = cell_at(particle.position); area_.holds(cell)) {
                colour_at(cell) = over(colour_at(cell), particle.atom, cell, 1.1f);
            }
        }
        if (!glow_.is_dark()) {
            glow_.blur();
            area_.for_each([&](Cell cell) {
                Vec3& colour = colour_at(cell);
                colour += glow_.at(cell) * (Vec3{0.45f, 0.45f, 0.45f} + colour * 0.5f);
            });
        }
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
        if (const Material& was = world_.materials()[original];
            world_.level().map != nullptr && is_fixed(original) && was.flammable == 0 && was.opacity == 1) {
            const Vec3 dug = was.colour * (dug_brightness * (1 + 0.1f * speckle(cell)));
            return mix(tiled(dug, cell, dug_brightness), background_, 0.45f);
        }
        const float depth = static_cast<float>(cell.y) / static_cast<float>(atoms_.area().high.y);
        const Vec3 sky = background_ * (1.25f - 0.5f * depth);
        return tiled(sky, cell, original == air ? decor_brightness : dug_brightness);
    }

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
        const bool clear = world_.materials()[atom.code].opacity < 1;
        const Vec3 colour = over(clear ? backdrop(cell, original) : Vec3{}, atom, cell, light_on(cell, atom));
        return atom.code == original && atom.is_ground() && !atom.is_in_body() ? tiled(colour, cell, 1) : colour;
    }

    void paint_quarried(const RigidBody& body) {
        const BodyFrame frame(body);
        if (!body.terrain_origin || art_.pixels.empty() || !frame.bounds().meets(area_)) {
            return;
        }
        for (const CellRow row : frame.footprint()) {
            row.for_each([&](Cell cell) {
                const Cell from = *body.terrain_origin + frame.to_bitmap(cell);
                if (area_.holds(cell) && atoms_.at(cell).is_in_body() && atoms_.code(cell) == terrain_.code(from)) {
                    colour_at(cell) = tiled(colour_at(cell), from, 1);
                }
            });
        }
    }

    const World& world_;
    const Atoms& atoms_;
    const Atoms& terrain_;
    const Image& art_;
    Area area_;
    Glow glow_;
    std::vector<Vec3> colours_;
    unsigned flicker_;
    Vec3 background_;
};

} // namespace

Image picture_of(const World& world, Area area) {
    return Painter(world, area.within(world.state.atoms.area())).paint();
}

} // namespace tickyard::sand
