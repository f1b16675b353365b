// The built-in patterns, and pictures as textures.
#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// Every pattern repeats after this many cells.
constexpr int period = 192;

Cell wrapped(Cell cell, Cell count) {
    return {(cell.x + count.x) % count.x, (cell.y + count.y) % count.y};
}

/// Smooth hills from -1 to 1, of a size that divides the period.
float hills(Cell cell, Cell size, unsigned salt) {
    const auto corner = [&](int x, int y) {
        return speckle(wrapped({cell.x / size.x + x, cell.y / size.y + y}, {period / size.x, period / size.y}), salt);
    };
    const float across = static_cast<float>(cell.x % size.x) / static_cast<float>(size.x);
    const float down = static_cast<float>(cell.y % size.y) / static_cast<float>(size.y);
    return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), down);
}

/// Where a cell is in a Voronoi diagram.
struct Stone {
    /// From -1 to 1, the same for all of one stone.
    float tone = 0;
    /// In stones: from its middle, and to the nearest crack.
    Vec2 offset;
    float inset = 0;
};

Stone stone_at(Cell cell, Cell size, unsigned salt) {
    const Vec2 point{cell.centre().x / size.corner().x + 0.12f * hills(cell, {4, 4}, salt),
                     cell.centre().y / size.corner().y + 0.12f * hills(cell, {4, 4}, salt + 1)};
    Stone stone;
    std::array nearest{infinity, infinity};
    Area{{-1, -1}, {2, 2}}.moved({cell.x / size.x, cell.y / size.y}).for_each([&](Cell square) {
        const Cell key = wrapped(square, {period / size.x, period / size.y});
        const Vec2 offset = point - square.centre() - Vec2{speckle(key, salt + 2), speckle(key, salt + 3)} * 0.42f;
        if (length(offset) < nearest[0]) {
            nearest = {length(offset), nearest[0]};
            stone = {speckle(key, salt + 4), offset};
        } else {
            nearest[1] = std::min(nearest[1], length(offset));
        }
    });
    stone.inset = nearest[1] - nearest[0];
    return stone;
}

/// A few shades look drawn, where a gradient looks computed.
float banded(float shade) {
    return std::round(shade * 12) / 12;
}

float rock(Cell cell) {
    const Stone stone = stone_at(cell, {16, 12}, 10);
    const float crack = stone.inset < 0.1f && hills(cell, {12, 12}, 20) > -0.35f ? 0.3f : 0;
    return banded(1 + 0.1f * stone.tone - 0.22f * stone.offset.y - 0.08f * stone.offset.x - crack +
                  0.1f * hills(cell, {48, 24}, 21) + 0.04f * speckle(cell));
}

float soil(Cell cell) {
    const Stone pebble = stone_at(cell, {8, 8}, 30);
    if (pebble.tone > 0.45f && length(pebble.offset) < 0.3f) {
        return banded(1.22f - 1.1f * pebble.offset.y);
    }
    return banded(0.95f + 0.13f * hills(cell, {24, 6}, 40) + 0.1f * hills(cell, {3, 2}, 41) + 0.05f * speckle(cell));
}

/// Rows of blocks, each row shifted along the one above.
float courses(Cell cell, Cell size, int shift, float joint) {
    const int along = (cell.x + cell.y / size.y * shift) % period;
    if (along % size.x == 0 || cell.y % size.y == size.y - 1) {
        return joint;
    }
    return 1 + 0.1f * speckle({along / size.x, cell.y / size.y}, 50) + (cell.y % size.y == 0 ? 0.14f : 0);
}

float shade_of(std::string_view pattern, Cell cell) {
    if (pattern == "rock") {
        return rock(cell);
    }
    if (pattern == "soil") {
        return soil(cell);
    }
    if (pattern == "planks") {
        return courses(cell, {32, 4}, 12, 0.68f) + 0.07f * hills(cell, {8, 1}, 60);
    }
    if (pattern == "bricks") {
        return courses(cell, {12, 6}, 6, 0.58f) + 0.05f * speckle(cell);
    }
    if (pattern == "plates") {
        const bool is_rivet = cell.x % 12 % 8 == 2 && cell.y % 12 % 7 == 2;
        return is_rivet ? 1.25f : mix(1.0f, courses(cell, {12, 12}, 0, 0.5f), 0.6f);
    }
    if (pattern == "crystal") {
        const Stone facet = stone_at(cell, {8, 12}, 70);
        return facet.inset < 0.08f ? 1.3f : banded(0.98f + 0.18f * facet.tone + 0.2f * facet.offset.x);
    }
    const Stone boulder = stone_at(cell, {32, 48}, 80);
    return banded(0.55f * rock(cell) + 0.42f + 0.2f * boulder.tone - 0.3f * boulder.offset.x -
                  0.9f * std::max(0.3f - boulder.inset, 0.0f));
}

std::shared_ptr<const Texture> pattern_named(std::string_view name) {
    static const std::array<Lazy<std::shared_ptr<const Texture>>, pattern_names.size()> made{};
    return made.at(static_cast<std::size_t>(std::ranges::find(pattern_names, name) - pattern_names.begin())).get([&] {
        Texture texture{.size = {period, period}, .is_pattern = true};
        Area{{}, texture.size}.for_each(
            [&](Cell cell) { texture.colours.push_back(Vec3{1, 1, 1} * shade_of(name, cell)); });
        return std::make_shared<const Texture>(std::move(texture));
    });
}

/// Null for none, and for a picture that is missing.
std::shared_ptr<const Texture> texture_named(const Design& design, const std::string& name) {
    if (name != "none" && std::ranges::count(pattern_names, name) > 0) {
        return pattern_named(name);
    }
    const std::shared_ptr<const Image> picture = design.pictures.picture(name);
    if (!picture) {
        return nullptr;
    }
    Texture texture{.size = {picture->width, picture->height}};
    for (std::size_t at = 0; at < picture->pixels.size(); at += 4) {
        const auto part = [&](std::size_t index) { return static_cast<float>(picture->pixels[at + index]) / 255; };
        texture.colours.push_back(Vec3{part(0), part(1), part(2)} * part(3));
    }
    return std::make_shared<const Texture>(std::move(texture));
}

} // namespace

const Design::Textures& textures_of(const Design& design) {
    return design.textures.get([&] {
        Design::Textures all{texture_named(design, design.backdrop)};
        for (const Material& material : design.materials->all()) {
            all[static_cast<std::uint8_t>(material.code)] = texture_named(design, material.texture);
        }
        return all;
    });
}

} // namespace tickyard::sand
