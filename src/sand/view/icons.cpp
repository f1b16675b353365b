#include "sand/view/icons.h"

#include "sand/view/pixel_art.h"

namespace tickyard::sand {
namespace {

constexpr std::size_t glyph_side = 7;

/// A pattern of its own for any name. Mirroring it makes it look meant.
std::vector<std::string> glyph_from(std::string_view name) {
    Hash bits = hash_bytes(name);
    std::vector<std::string> rows(glyph_side, std::string(glyph_side, '.'));
    for (std::string& row : rows) {
        for (std::size_t column = 0; column <= glyph_side / 2; ++column, bits >>= 1) {
            row[column] = row[glyph_side - 1 - column] = (bits & 1) != 0 ? '#' : '.';
        }
    }
    return rows;
}

std::shared_ptr<const Image> make_icon(const Item& item, bool filled) {
    std::vector<std::string> rows{filled ? "  -------  " : " --------- ", filled ? " -.......- " : "-.........-"};
    for (const std::string& row : item.icon.empty() ? glyph_from(item.name) : item.icon) {
        rows.push_back("-." + row + ".-");
    }
    rows.insert(rows.end(), {rows[1], rows[0]});
    const Vec3 colour = colour_of(item.rarity);
    const Vec3 dark = colour * 0.18f + Vec3{0.03f, 0.03f, 0.05f};
    return pixel_art(std::vector<std::string_view>(rows.begin(), rows.end()),
                     std::array<Ink, 3>{{{'-', filled ? colour * 0.6f : colour},
                                         {'.', filled ? colour : dark},
                                         {'#', filled ? dark : mix(colour, Vec3{1, 1, 1}, 0.55f)}}});
}

/// Abilities' names start with a space here, to keep them apart from perks'.
std::shared_ptr<const Image> find_icon(const Design& design, const std::string& key) {
    const Design::Icons& icons = design.icons.get([&] {
        const Item unknown{.icon = {"..###..", ".#...#.", ".....#.", "....#..", "...#...", ".......", "...#..."}};
        Design::Icons made{{"", make_icon(unknown, false)}};
        for (const Ability& ability : design.armoury.abilities) {
            made[' ' + ability.name] = make_icon(ability, true);
        }
        for (const Perk& perk : design.armoury.perks) {
            made[perk.name] = make_icon(perk, false);
        }
        return made;
    });
    return icons.at(icons.contains(key) ? key : "");
}

} // namespace

Vec3 colour_of(Rarity rarity) {
    constexpr std::array<Vec3, 4> colours{
        {{0.78f, 0.8f, 0.84f}, {0.4f, 0.85f, 0.42f}, {0.3f, 0.6f, 1}, {1, 0.6f, 0.15f}}};
    return colours[static_cast<std::size_t>(rarity)];
}

std::shared_ptr<const Image> ability_icon(const Design& design, std::string_view name) {
    return find_icon(design, ' ' + std::string(name));
}

std::shared_ptr<const Image> perk_icon(const Design& design, std::string_view name) {
    return find_icon(design, std::string(name));
}

Panel icon_panel(std::shared_ptr<const Image> icon, float scale, float brightness) {
    Panel panel = sprite_at({}, std::move(icon));
    panel.size = panel.size * scale;
    panel.colour = {brightness, brightness, brightness};
    return panel;
}

} // namespace tickyard::sand
