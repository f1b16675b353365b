#include "core/text.h"
#include "sand/view/view.h"
#include "sim/debug_lines.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

using Kind = DebugItem::Kind;

void add_area(std::vector<Line>& lines, Area area, Colour colour) {
    add_box(lines, area.low.corner(), area.high.corner(), colour);
}

void draw_awake(Scene& scene, const Atoms& atoms, Area seen) {
    for (int index = seen.low.x / chunk_side; index * chunk_side < seen.high.x; ++index) {
        for (int band = seen.low.y / chunk_side; band * chunk_side < seen.high.y; ++band) {
            const Cell corner{index * chunk_side, band * chunk_side};
            const Area chunk = Area{corner, corner + Cell{chunk_side, chunk_side}}.within(atoms.area());
            const Rows rows = atoms.strip(index).dirty[static_cast<std::size_t>(band)];
            add_area(scene.lines, chunk, rows != 0 ? Colour{0.4f, 1, 0.4f, 0.8f} : Colour{1, 1, 1, 0.08f});
            for (int y = 0; y < chunk.size().y; ++y) {
                if ((rows >> y & 1) != 0) {
                    scene.sprites.push_back({{{}, (corner + Cell{0, y}).corner()},
                                             Cell{chunk.size().x, 1}.corner(),
                                             {0.4f, 1, 0.4f, 0.16f}});
                }
            }
        }
    }
}

void draw_outlines(Scene& scene, const State& state) {
    for (const std::shared_ptr<const Outline>& outline : state.rigid.outlines().all()) {
        for (const Contour& contour : outline->contours) {
            for (std::size_t index = 1; index < contour.size(); ++index) {
                add_line(scene.lines, contour[index - 1], contour[index], {0.2f, 1, 1});
            }
        }
    }
    for (const RigidBody& body : state.rigid.all()) {
        const BodyFrame frame(body);
        for (std::array<Vec2, 4> quad : body.shape->quads) {
            for (Vec2& corner : quad) {
                corner = frame.to_world(corner + body.shape->centre_of_mass);
            }
            add_loop(scene.lines, quad, body.is_awake() ? Colour{1, 0.4f, 0.9f} : Colour{0.7f, 0.7f, 0.8f, 0.7f});
        }
    }
    for (const Block& block : state.blocks) {
        add_area(scene.lines, block.box.area, {1, 0.9f, 0.3f});
    }
    for (const Enemy& enemy : state.enemies) {
        add_area(scene.lines, enemy.body.box.area, {1, 0.9f, 0.3f});
    }
    for (const Player& player : state.players) {
        add_area(scene.lines, player.is_in_play() ? player.body.box.area : Area{}, {1, 0.9f, 0.3f});
    }
}

DebugPage loadout_page(const Armoury& armoury, const std::string& place) {
    DebugPage page{"Loadout",
                   {{.kind = Kind::button, .label = "Heal", .command = "heal"},
                    {.kind = Kind::button, .label = "Spawn an enemy", .command = "enemy " + place}}};
    const auto offer = [&](const char* heading, const auto& items) {
        page.items.push_back({.label = heading});
        for (const Item& item : items) {
            page.items.push_back(
                {.kind = Kind::button, .label = item.title, .command = "give " + item.name, .help = item.about});
        }
    };
    offer("Give an ability", armoury.abilities);
    offer("Give a perk", armoury.perks);
    return page;
}

} // namespace

void draw_debug_layers(Scene& scene, const Viewer& viewer, const World& world) {
    const State& state = world.state;
    if (viewer.shows("chunks")) {
        const Cell size = cell_at(scene.camera.pixels * (1 / scene.camera.zoom));
        draw_awake(scene, state.atoms, Area::about(state.camera, size).within(state.atoms.area()));
    }
    if (viewer.shows("outlines")) {
        draw_outlines(scene, state);
    }
}

std::vector<DebugPage> World::own_debug_pages(int player) const {
    const auto seat = static_cast<std::size_t>(player);
    const Vec2 at =
        is_sandbox() ? state.brushes[seat].at : state.players[seat].body.centre() + state.players[seat].aim * 30;
    const std::string place = fmt::format("{} {}", cell_at(at).x, cell_at(at).y);
    DebugPage atoms{"Atoms",
                    {{.label = fmt::format("{} x {}, {} awake", state.atoms.area().high.x, state.atoms.area().high.y,
                                           counted(state.atoms.awake_cells(), "cell"))},
                     {.label = fmt::format("{}, {} rigid, {} awake", counted(std::ssize(state.particles), "particle"),
                                           state.rigid.all().size(),
                                           std::ranges::count_if(state.rigid.all(), &RigidBody::is_awake))},
                     {.kind = Kind::button, .label = "Drop a crate", .command = "crate " + place},
                     {.kind = Kind::button, .label = "Explode", .command = "explode " + place}}};
    for (const Material& material : materials().all()) {
        atoms.items.push_back({.kind = Kind::button,
                               .label = "Paint " + material.name,
                               .command = fmt::format("paint {} {} 8", material.name, place)});
    }
    std::vector<DebugPage> pages{
        std::move(atoms),
        {"Debug draw",
         {{.kind = Kind::layer,
           .label = "Awake chunks",
           .command = "chunks",
           .help = "Tinted rows are the ones that the next tick looks at"},
          {.kind = Kind::layer,
           .label = "Outlines",
           .command = "outlines",
           .help = "What bodies collide with. Terrain is traced only near those that are awake"}}}};
    if (!is_sandbox()) {
        pages.insert(pages.begin(), loadout_page(design().armoury, place));
    }
    if (const std::deque<Level>& levels = design().levels; levels.size() > 1) {
        DebugItem choice{
            .kind = Kind::choice, .label = "level", .command = "level ", .value = static_cast<float>(level_index())};
        std::ranges::transform(levels, std::back_inserter(choice.options), &Level::name);
        pages.front().items.insert(pages.front().items.begin(), std::move(choice));
    }
    return pages;
}

std::optional<Pick> World::own_pick(Vec3 origin, Vec3 /*direction*/) const {
    const Vec2 point = flat(origin);
    const Cell cell = cell_at(point);
    const Atom atom = state.atoms.at(cell);
    if (atom.code == wall) {
        return std::nullopt;
    }
    const Material& material = materials()[atom.code];
    Pick pick{.point = {point.x, point.y, 0}, .description = fmt::format("{} at {},{}", material.name, cell.x, cell.y)};
    if (atom.code != air) {
        pick.description +=
            fmt::format(": {}, density {}{}", name_of(material.phase), material.density,
                        atom.is_in_body() ? ", in a rigid body" : (atom.is_anchored() ? ", anchored" : ""));
    }
    add_area(pick.outline, Area{cell, cell + Cell{1, 1}}.grown(1), {1, 1, 0.3f});
    return pick;
}

} // namespace tickyard::sand
