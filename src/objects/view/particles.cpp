#include "objects/view/particles.h"

#include "objects/components/systems.h"
#include "objects/view/effects.h"
#include "objects/view/sprites.h"
#include "sim/flat.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

/// Evenly over an arc in a flat game, and over a cone in 3D. `spread` is the whole angle.
Vec3 scattered(Vec3 direction, float spread, bool is_flat, Random& dice) {
    if (is_flat) {
        return turned(direction, sin_cos(spread * dice.between(-0.5f, 0.5f)));
    }
    const float along = dice.between(sin_cos(spread / 2).cos, 1);
    const SinCos about = sin_cos(dice.between(0, 360));
    const Vec3 side = normalised(cross(direction, std::abs(direction.z) < 0.9f ? up : Vec3{1, 0, 0}));
    return direction * along +
           (side * about.cos + cross(direction, side) * about.sin) * std::sqrt(std::max(1 - along * along, 0.0f));
}

/// How far something has gone that is pulled by gravity, and slowed in proportion to its velocity.
Vec3 travel(Vec3 velocity, Vec3 gravity, float drag, float age) {
    if (drag < 0.01f) {
        return (velocity + gravity * (age / 2)) * age;
    }
    const float coasting = static_cast<float>(1 - portable::exp(-drag * age)) / drag;
    return velocity * coasting + gravity * ((age - coasting) / drag);
}

} // namespace

ParticleView::ParticleView(Scene& scene, const LoadedScripts& scripts, const ObjectState& state, Layer layer)
    : scene_(scene), scripts_(scripts), state_(state) {
    const Emissions& all = state.emissions.value;
    for (const std::vector<Emission>* list : {&all.ended, &all.running}) {
        for (const Emission& emission : *list) {
            const Data& table = emission.look.data;
            if (table["order"].is_nil() == (layer == Layer::in_front)) {
                auto look = looks_.find(table.as<Table>());
                look = look != looks_.end() ? look : looks_.emplace(table.as<Table>(), read_look(table)).first;
                waiting_.emplace_back(&emission, &look->second);
            }
        }
    }
    std::ranges::stable_sort(waiting_, {}, [](const auto& each) { return each.second->order; });
}

ParticleView::Look ParticleView::read_look(const Data& table) const {
    const bool is_flat = scripts_.is_flat();
    const auto value = [&](Slot slot) { return look_value(table, slot); };
    const auto number = [&](Slot slot, float otherwise = 0) {
        const Data given = value(slot);
        return given.is_nil() ? otherwise : given.narrow();
    };
    const auto point = [&](Slot slot, Vec3 otherwise = {}) {
        const Data given = value(slot);
        return given.is_nil() ? otherwise : given.get<Vector>().narrow();
    };

    const Data image = value(Slot::particle_image);
    const auto effects =
        effects_of({.blend = value(Slot::particle_blend), .glow = value(Slot::particle_glow)}, {}, scripts_.assets, 0);
    std::vector<Panel> frames;
    float own_width = is_flat ? 3 : 0.15f;
    for (std::int64_t frame = 1; frame <= value(Slot::particle_frames).get<std::int64_t>(); ++frame) {
        Panel& panel = frames.emplace_back(
            panel_of({.image = image.text(), .frame = frame, .frame_size = flat(point(Slot::particle_frame_size))},
                     scripts_.assets));
        own_width = panel.image ? panel.size.x / (is_flat ? 1 : pixels_a_metre) : own_width;
        panel.size = {1, panel.size.y / std::max(panel.size.x, 1.0f)};
        panel.effects = effects;
    }
    const Vec3 direction = is_flat ? level(point(Slot::particle_direction)) : point(Slot::particle_direction);
    const float width = number(Slot::particle_size, own_width);
    const Vec3 colour = point(Slot::particle_colour);
    return {.order = number(Slot::particle_order),
            .life = number(Slot::particle_life),
            .speed = number(Slot::particle_speed, is_flat ? 60 : 3),
            .direction = length(direction) > 1e-6f ? normalised(direction) : upwards(scripts_),
            .spread = number(Slot::particle_spread),
            .gravity = upwards(scripts_) * -number(Slot::particle_gravity),
            .drag = number(Slot::particle_drag),
            .area = point(Slot::particle_area),
            .vary = number(Slot::particle_vary),
            .spin = number(Slot::particle_spin),
            .widths = {width, number(Slot::particle_end_size, width)},
            .opacities = {number(Slot::particle_opacity), number(Slot::particle_end_opacity)},
            .colours = {colour, point(Slot::particle_end_colour, colour)},
            .round = image.is_nil() && value(Slot::particle_shape).text() == "circle",
            .frames = std::move(frames)};
}

void ParticleView::draw(const Emission& emission, const Look& look) {
    const double elapsed = state_.clock_of(emission) - emission.start;
    const double pace = emission.count > 0 ? emission.seconds / emission.count : 0;
    // An emitter that stands still has one emission for as long as it runs, and most of that is long dead.
    const double dead = pace > 0 ? std::max((elapsed - look.life) / pace, 0.0) : 0;
    const double from = std::ceil(emission.first + dead);
    const double count = std::min(std::ceil(emission.first + emission.count) - from, budget_);
    if (!(from >= 0 && from < 1e15 && count > 0)) {
        return;
    }
    budget_ -= count;
    for (auto number = static_cast<std::uint64_t>(from); number < static_cast<std::uint64_t>(from + count); ++number) {
        const double turn = static_cast<double>(number) - emission.first;
        add(Random{emission.seed + number}.next(),
            mix(emission.from, emission.to, static_cast<float>(turn / emission.count)),
            static_cast<float>(elapsed - turn * pace), look);
    }
}

void ParticleView::add(std::uint64_t seed, Vec3 birthplace, float age, const Look& look) {
    Random dice{seed};
    const auto varied = [&](float most) { return most * (1 - dice.between(0, look.vary)); };
    const float share = std::max(age, 0.0f) / varied(look.life);
    if (!(share < 1)) {
        return;
    }
    const Vec3 within{dice.between(-0.5f, 0.5f), dice.between(-0.5f, 0.5f), dice.between(-0.5f, 0.5f)};
    const Vec3 way = scattered(look.direction, look.spread, scripts_.is_flat(), dice);
    const Vec3 position =
        birthplace + within * look.area + travel(way * varied(look.speed), look.gravity, look.drag, age);

    const auto frame = static_cast<std::size_t>(share * static_cast<float>(look.frames.size()));
    Panel panel = look.frames[std::min(frame, look.frames.size() - 1)];
    panel.id = seed | std::uint64_t{1} << 63;
    panel.size = panel.size * varied(mix(look.widths.x, look.widths.y, share));
    panel.at.offset = flat(position) - panel.size * 0.5f;
    // It fades slowly at first, or most of a cloud would look faint.
    panel.colour =
        colour_of(mix(look.colours[0], look.colours[1], share), mix(look.opacities.x, look.opacities.y, share * share));
    panel.corner_radius = look.round ? panel.size.x : 0;
    if (look.spin != 0) {
        panel.angle = varied(look.spin) * age * ((seed & 1) != 0 ? 1.0f : -1.0f);
        panel.angle += dice.between(0, 360);
    }
    if (!scripts_.is_flat()) {
        scene_.billboards.push_back({panel.id, position, std::move(panel)});
    } else if (in_sight(panel, scene_.camera)) {
        scene_.sprites.push_back(std::move(panel));
    }
}

} // namespace tickyard::objects
