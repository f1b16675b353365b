#include "solve/plan.h"

#include "ui/painter.h"

#include <fmt/core.h>

namespace tickyard::solve {
namespace {

constexpr std::array<Colour, 3> ground_colours{{{0.45f, 0.46f, 0.52f}, {0.25f, 0.72f, 0.45f}, {0.92f, 0.22f, 0.22f}}};
constexpr Colour wall_colour{0.85f, 0.87f, 0.92f};
constexpr Colour route_colour{1, 0.88f, 0.3f};
constexpr Colour miss_colour{0.55f, 0.75f, 1};
constexpr Colour breach_colour{1, 0.4f, 0.9f};
constexpr Colour trap_colour{1, 0.5f, 0.4f};
constexpr Colour fall_colour{1, 0.58f, 0.15f};

/// Calls `visit` with each finding, its colour and its label.
void for_each_finding(const Report& report, const auto& visit) {
    for (const Finding& goal : report.goals) {
        visit(goal, goal.reached ? route_colour : miss_colour,
              goal.reached
                  ? fmt::format("{}  {:.1f} s", goal.name, static_cast<double>(goal.route->ticks) / report.rate)
                  : goal.name + ": not found");
    }
    for (const Finding& breach : report.breaches) {
        visit(breach, breach_colour, "breach: " + breach.name);
    }
    for (const Finding& dead_end : report.dead_ends) {
        visit(dead_end, trap_colour, dead_end.name);
    }
}

/// The path is broken at each respawn.
std::vector<Line> lines_of(const Finding& finding, Colour colour) {
    constexpr float longest_step = 4;
    constexpr std::size_t stride = 2;
    std::vector<Line> lines;
    const std::span<const Vec3> path = finding.route ? std::span(finding.route->path) : std::span<const Vec3>();
    for (std::size_t at = 0; at + 1 < path.size(); at += stride) {
        if (const Vec3 to = path[std::min(at + stride, path.size() - 1)]; length(to - path[at]) < longest_step) {
            lines.push_back({path[at] + up * 0.08f, to + up * 0.08f, colour, 3, true});
        }
    }
    return lines;
}

Panel square(Vec2 middle, float side, Colour colour, float radius = 0) {
    return ui::block(centred(middle, {side, side}), colour, radius);
}

void add_key(const ui::Painter& overlay, Vec2 size) {
    overlay.fill({{0, size.y - 48}, {size.x, 48}}, {0.04f, 0.05f, 0.07f});
    float x = 26;
    for (const auto& [colour, name] : {std::pair(ground_colours[1], "reached"),
                                       {ground_colours[0], "not reached"},
                                       {ground_colours[2], "dead end"},
                                       {wall_colour, "wall"},
                                       {fall_colour, "respawns"},
                                       {route_colour, "route"},
                                       {miss_colour, "closest approach"},
                                       {breach_colour, "breach"}}) {
        overlay.panel(square({x, size.y - 24}, 14, colour, 3));
        overlay.text({x + 14, size.y - 24}, name, {16});
        x += text_width(name, 16) + 44;
    }
}

} // namespace

Scene plan_of(const Report& report, const std::string& title) {
    Bounds box{{-1, -1, 0}, {1, 1, 0}};
    box = report.ground.empty() ? box : Bounds{};
    std::ranges::for_each(report.ground, [&](const FloorCell& floor_cell) { box.add(floor_cell.at); });
    for_each_finding(report, [&](const Finding& finding, Colour, const std::string&) {
        box.add(finding.at.value_or(box.centre()));
    });
    const Vec3 extent = box.grown(2 * report.cell_size).size();
    const float scale = std::min(1300 / std::max(extent.x, extent.y), 32.0f);
    const Vec2 size{std::round(std::max(extent.x * scale + 160, 980.0f)), std::round(extent.y * scale + 140)};
    const auto place = [&](Vec3 point) {
        return size * 0.5f + Vec2{point.x - box.centre().x, box.centre().y - point.y} * scale;
    };

    Scene scene{.camera = {.position = {size.x / 2, size.y / 2, 0}, .pixels = size}};
    scene.atmosphere.sky = {0.08f, 0.09f, 0.12f};
    std::vector<FloorCell> ground = report.ground;
    std::ranges::stable_sort(ground, {}, [](const FloorCell& floor_cell) {
        return std::pair(floor_cell.status == FloorCell::Status::trap, floor_cell.at.z);
    });
    for (const auto& [at, status] : ground) {
        // Higher is lighter.
        const float light = mix(0.62f, 1.25f, std::sqrt(progress(at.z, box.low.z, box.high.z + 0.01f)));
        const Colour colour = ground_colours[static_cast<std::size_t>(status)];
        const Vec3 middle =
            (Vec3{std::floor(at.x / report.cell_size), std::floor(at.y / report.cell_size), 0} + Vec3{0.5f, 0.5f, 0}) *
            report.cell_size;
        // One that is off the grid stands for a ledge that is narrower than a floor cell.
        const bool narrow = length(level(at - middle)) > 0.01f;
        scene.sprites.push_back(square(place(narrow ? at : middle), scale * (narrow ? 0.25f : report.cell_size),
                                       {colour.r * light, colour.g * light, colour.b * light}));
    }
    for (const Wall& wall : report.walls) {
        const Vec2 sides{std::max(wall.size.x * scale, 2.0f), std::max(wall.size.y * scale, 2.0f)};
        scene.sprites.push_back({{{}, place(wall.at) - sides * 0.5f}, sides, wall_colour, 0, -wall.yaw});
    }
    for (const Vec3 at : report.fall_places) {
        scene.sprites.push_back(square(place(at), std::clamp(scale / 3, 3.0f, 6.0f), fall_colour, 3));
    }
    const ui::Painter words(scene.overlays.emplace_back(Overlay{.in_picture = true}));
    std::vector<Vec2> labelled;
    const auto pin = [&](Vec2 at, float side, Colour colour, const std::string& label) {
        const float half = text_width(label, 16) / 2;
        words.panel(square(at, side + 5, {0, 0, 0}, side / 2 + 2.5f));
        words.panel(square(at, side, colour, side / 2));
        // Where they crowd, only the first has room for its name.
        if (std::ranges::none_of(labelled, [&](Vec2 other) {
                return std::abs(other.x - at.x) < 2 * half + 8 && std::abs(other.y - at.y) < 24;
            })) {
            const float x = std::max(std::min(labelled.emplace_back(at).x, size.x - half - 8), half + 8);
            words.chip({x, at.y - 24}, label, {16, colour}, {0, 0, 0, 0.7f});
        }
    };
    for_each_finding(report, [&](const Finding& finding, Colour colour, const std::string& label) {
        for (const Line& line : lines_of(finding, colour)) {
            scene.lines.push_back({{place(line.from).x, place(line.from).y, 0},
                                   {place(line.to).x, place(line.to).y, 0},
                                   colour,
                                   2.5f * 720 / size.y});
        }
        if (finding.at) {
            pin(place(*finding.at), 11, colour, label);
        }
    });
    for (const auto& [name, at] : report.signs) {
        pin(place(at), 5, {1, 1, 1}, name);
    }
    words.text(
        {20, 26},
        fmt::format("{}  ·  {:.0f} x {:.0f} m, +y up, higher is lighter", title, box.size().x + 1, box.size().y + 1),
        {20});
    add_key(words, size);
    return scene;
}

ReportOverlay::ReportOverlay(const Report& report) {
    std::array<Mesh, ground_colours.size()> meshes;
    for (const auto& [at, status] : report.ground) {
        Mesh& mesh = meshes[static_cast<std::size_t>(status)];
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const Vec3 corner : {Vec3{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}) {
            mesh.vertices.push_back({at + corner * (0.42f * report.cell_size) + up * 0.04f, up});
            mesh.bounds.add(mesh.vertices.back().position);
        }
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    for (std::size_t status = 0; status < meshes.size(); ++status) {
        Colour tint = status == 0 ? Colour{0.1f, 0.1f, 0.16f} : ground_colours[status];
        tint.a = status == 1 ? 0.3f : 0.55f;
        if (!meshes[status].vertices.empty()) {
            ground_.push_back({.mesh = std::make_shared<const Mesh>(std::move(meshes[status])),
                               .tint = tint,
                               .shading = Shading::glass});
        }
    }
    for (const Vec3 at : report.fall_places) {
        lines_.push_back({at, at + up * 0.35f, fall_colour, 3});
    }
    for_each_finding(report, [&](const Finding& finding, Colour colour, const std::string& label) {
        std::ranges::copy(lines_of(finding, colour), std::back_inserter(lines_));
        if (finding.at) {
            labels_.push_back({0, *finding.at + up * 1.5f, {{}, {{{}, label, 16, colour, Align::centre, true}}}});
        }
    });
}

void ReportOverlay::draw(Scene& scene) const {
    scene.draws.insert(scene.draws.end(), ground_.begin(), ground_.end());
    scene.lines.insert(scene.lines.end(), lines_.begin(), lines_.end());
    scene.labels.insert(scene.labels.end(), labels_.begin(), labels_.end());
}

} // namespace tickyard::solve
