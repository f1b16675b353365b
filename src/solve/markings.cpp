#include "solve/markings.h"

#include "core/transformed.h"

#include "sim/flat.h"
#include "solve/routes/level.h"
#include "ui/painter.h"

#include <fmt/core.h>

namespace tickyard::solve {
namespace {

constexpr Colour trap_colour{1, 0.5f, 0.4f};

Marking marking_of(const Finding& finding, const Plan& plan, Colour colour, std::string label) {
    const bool is_flat = plan.view != Plan::View::space;
    const float longest_step = is_flat ? 2 * plan.cell_size : 4;
    const Vec3 lift = is_flat ? Vec3{0, plan.view == Plan::View::side ? -0.25f * plan.cell_size : 0, 0} : up * 0.08f;
    constexpr std::size_t stride = 2;
    Marking marking{colour, std::move(label), finding.level == plan.level ? finding.at : std::nullopt};
    const std::span<const Trail> trails = finding.route ? finding.route->trails : std::span<const Trail>();
    for (const auto& [level, points] : trails) {
        for (std::size_t at = 0; at + 1 < points.size() && level == plan.level; at += stride) {
            if (const Vec3 to = points[std::min(at + stride, points.size() - 1)];
                length(to - points[at]) < longest_step) {
                marking.lines.push_back({points[at] + lift, to + lift, colour, 3, true});
            }
        }
    }
    if (!finding.at && !trails.empty() && trails.back().level == plan.level) {
        marking.at = trails.back().points.back();
    }
    return marking;
}

void add_ground(Scene& scene, const Plan& plan) {
    std::array<std::vector<Vec3>, ground_colours.size()> cells;
    for (const auto& [at, status] : plan.ground) {
        cells[static_cast<std::size_t>(status)].push_back(at);
    }
    for (std::size_t status = 0; status < cells.size(); ++status) {
        Colour tint = status == 0 ? Colour{0.1f, 0.1f, 0.16f} : ground_colours[status];
        tint.a = status == 1 ? 0.3f : 0.55f;
        add_squares(scene, cells[status], 0.84f * plan.cell_size, tint);
    }
}

void add_flat_ground(Scene& scene, const Plan& plan) {
    const Vec2 size = Vec2{0.84f, plan.view == Plan::View::side ? 0.2f : 0.84f} * plan.cell_size;
    for (const auto& [at, status] : plan.ground) {
        Colour tint = ground_colours[static_cast<std::size_t>(status)];
        tint.a = plan.view == Plan::View::side ? 0.9f : (status == FloorCell::Status::trap ? 0.55f : 0.3f);
        scene.sprites.push_back(ui::block(centred(flat(at), size), tint));
    }
}

} // namespace

void add_squares(Scene& scene, std::span<const Vec3> places, float side, Colour tint) {
    Mesh mesh;
    for (const Vec3 at : places) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const Vec3 corner : {Vec3{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}) {
            mesh.vertices.push_back({at + corner * (side / 2) + up * 0.04f, up});
            mesh.bounds.add(mesh.vertices.back().position);
        }
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    if (!places.empty()) {
        scene.draws.push_back(
            {.mesh = std::make_shared<const Mesh>(std::move(mesh)), .tint = tint, .shading = Shading::glass});
    }
}

void add_markings(Scene& scene, const Scene& markings) {
    scene.draws.insert(scene.draws.end(), markings.draws.begin(), markings.draws.end());
    scene.sprites.insert(scene.sprites.end(), markings.sprites.begin(), markings.sprites.end());
    scene.lines.insert(scene.lines.end(), markings.lines.begin(), markings.lines.end());
    scene.labels.insert(scene.labels.end(), markings.labels.begin(), markings.labels.end());
}

std::vector<Marking> markings_of(const Report& report, const Plan& plan) {
    std::vector<Marking> markings = transformed(report.goals, [&](const Finding& goal) {
        if (!goal.reached) {
            return marking_of(goal, plan, miss_colour, goal.name + ": not found");
        }
        const double seconds = static_cast<double>(goal.route->ticks) / report.rate;
        return marking_of(goal, plan, route_colour, fmt::format("{}  {:.1f} s", goal.name, seconds));
    });
    if (report.greatest) {
        markings.push_back(marking_of(*report.greatest, plan, route_colour, report.greatest->detail));
    }
    for (const Finding& breach : report.breaches) {
        markings.push_back(marking_of(breach, plan, breach_colour, "breach: " + breach.name));
    }
    for (const Finding& dead_end : report.dead_ends) {
        markings.push_back(marking_of(dead_end, plan, trap_colour, dead_end.name));
    }
    return markings;
}

ReportOverlay::ReportOverlay(const Report& report) {
    for (const Plan& plan : report.plans) {
        Scene& scene = by_level_[plan.level];
        const bool is_flat = plan.view != Plan::View::space;
        const Vec3 upwards = is_flat ? Vec3{0, -plan.cell_size, 0} : up;
        is_flat ? add_flat_ground(scene, plan) : add_ground(scene, plan);
        for (const Vec3 at : plan.fall_places) {
            scene.lines.push_back({at, at + upwards * 0.35f, fall_colour, 3});
        }
        for (const Marking& marking : markings_of(report, plan)) {
            std::ranges::copy(marking.lines, std::back_inserter(scene.lines));
            if (marking.at) {
                const float size = is_flat ? 0.5f * plan.cell_size : 16;
                scene.labels.push_back({0,
                                        *marking.at + upwards * 1.5f,
                                        {{}, {{{}, marking.label, size, marking.colour, Align::centre, true}}}});
            }
        }
    }
}

void ReportOverlay::draw(Scene& scene, const Game& game) const {
    // A course's one plan has no name.
    const auto found = by_level_.find(by_level_.size() == 1 && by_level_.contains("") ? "" : level_name(game));
    if (found != by_level_.end()) {
        add_markings(scene, found->second);
    }
}

} // namespace tickyard::solve
