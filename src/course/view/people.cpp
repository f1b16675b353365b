#include "course/view/people.h"

#include "course/view/fight_pose.h"
#include "course/view/person_model.h"
#include "course/view/pose.h"
#include "objects/figure/contact_shadow.h"
#include "objects/figure/mannequin.h"
#include "objects/figure/sunlight.h"
#include "objects/view/models.h"
#include "sim/solid_meshes.h"
#include "tickyard/core/maths.h"
#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

/// The nearest are jointed, and the rest of a crowd are pegs.
constexpr std::size_t most_jointed = 40;
constexpr float bar_range = 22;

std::uint64_t draw_id(const Person& person) {
    // New ids after a cut keep the figure from being blended across the level.
    return (std::uint64_t{person.cuts} << 24 ^ static_cast<std::uint64_t>(-person.id)) << 8;
}

class PeoplePainter {
public:
    PeoplePainter(Scene& scene, const World& world, const Player& watched)
        : scene_(scene), world_(world), watched_(watched) {}

    objects::Mannequin mannequin_of(const Person& person) const {
        const Tuning& tuning = world_.tuning_of(person);
        const Npc* npc = person.is_player() ? nullptr : &static_cast<const Npc&>(person);
        const float scale = tuning.height / 1.8f * (npc != nullptr ? npc->size : 1);
        // Out of step, so that a crowd does not breathe as one.
        const float seconds =
            static_cast<float>(world_.state.tick) * tuning.dt() - static_cast<float>((person.id + 1) % 7);
        const Posture moving = pose_of(person.body, person.figure, seconds, scale);
        return {draw_id(person),
                drawn_feet(person.figure, person.body),
                person.body.heading,
                scale,
                npc != nullptr ? Colour{npc->colour.x, npc->colour.y, npc->colour.z}
                               : player_colour(static_cast<std::size_t>(-1 - person.id)),
                fighting_pose(moving, person, world_.state, world_.course().moves(), tuning)};
    }

    void draw(const Person& person, bool jointed) {
        const objects::Mannequin mannequin = mannequin_of(person);
        const float opacity = opacity_of(person, mannequin);
        if (opacity == 0) {
            objects::draw_contact_shadow(scene_, mannequin.id, mannequin.feet, 0.55f * mannequin.scale,
                                         world_.solids());
            return;
        }
        const std::size_t first = scene_.draws.size();
        if (const Look* look = look_of(person, world_.layout()); look != nullptr && look->model) {
            draw_as_model(person, *look, mannequin, jointed);
        } else if (jointed) {
            objects::draw_mannequin(scene_, mannequin, world_.solids(), world_.layout().bake.shadows);
        } else {
            objects::draw_peg(scene_, mannequin);
        }
        flash(person, std::span(scene_.draws).subspan(first));
        for (Draw& part : std::span(scene_.draws).subspan(first)) {
            part.tint.a *= opacity;
            part.fading = opacity < 1;
        }
        if (jointed) {
            draw_signs(person, mannequin);
        }
    }

private:
    /// A body fades away before it fills the picture, or is seen from inside.
    float opacity_of(const Person& person, const objects::Mannequin& mannequin) const {
        const float height = 1.8f * mannequin.scale;
        const Vec3 eye = scene_.camera.position;
        const float gap = length(eye - nearest_on_segment(eye, mannequin.feet, mannequin.feet + up * height));
        // Someone who is fought in first person comes near, and must still be seen.
        const float gone = (&person == &watched_ ? 0.36f : 0.2f) * height;
        return progress(gap, gone, &person == &watched_ ? 2 * gone : 1.4f * gone);
    }

    /// In the back of a crowd it has no shadow.
    void draw_as_model(const Person& person, const Look& look, const objects::Mannequin& mannequin, bool near) {
        const PosedPerson posed = pose_person(person, look, world_);
        const bool shaded = world_.layout().bake.shadows;
        const Draw like{.id = mannequin.id + 64,
                        .transform = posed.placed,
                        .sunlight = shaded ? objects::sunlight_on(Affine::of(posed.placed), look.model->bounds,
                                                                  scene_.atmosphere, world_.solids())
                                           : 1,
                        .casts_shadow = near};
        objects::draw_model(scene_, *look.model, like, &posed.pose, look.hidden);
        if (near) {
            objects::draw_contact_shadow(scene_, mannequin.id, mannequin.feet, 0.55f * mannequin.scale,
                                         world_.solids());
        }
    }

    float age_of(const LastHit& mark) const { return static_cast<float>(mark.age) * world_.tuning().dt(); }

    void flash(const Person& person, std::span<Draw> parts) const {
        const std::optional<LastHit>& mark = person.fight.mark;
        const float strength = mark && mark->money == 0 ? 0.8f * (1 - progress(age_of(*mark), 0.04f, 0.2f)) : 0;
        for (Draw& part : strength > 0 ? parts : std::span<Draw>()) {
            const Vec3 lit = mix(Vec3{part.tint.r, part.tint.g, part.tint.b},
                                 mark->blocked ? Vec3{0.8f, 1.5f, 2.2f} : Vec3{2.6f, 1.0f, 0.8f}, strength);
            part.tint = {lit.x, lit.y, lit.z};
        }
    }

    void add_number(const ui::Painter& signs, const LastHit& mark) const {
        const float age = age_of(mark);
        const float alpha = 1 - progress(age, 0.8f, 1.2f);
        std::string text = fmt::format("{:.0f}", mark.damage);
        Colour colour{1, 0.88f, 0.3f, alpha};
        if (mark.blocked || mark.damage == 0) {
            text = mark.blocked ? "Blocked" : fmt::format("${}", mark.money);
            colour = mark.blocked ? Colour{0.6f, 0.85f, 1, alpha} : Colour{0.5f, 1, 0.6f, alpha};
        }
        if (mark.total > mark.damage) {
            signs.text({40, 0}, fmt::format("{:.0f} in all", mark.total), {15, {1, 1, 1, alpha}, Align::left, true});
        }
        signs.text({0, -28 - 30 * eased(age, -0.5f, 0.8f)}, std::move(text),
                   {std::round(std::min(24 + mark.damage / 10, 44.0f)), colour, Align::centre, true});
    }

    void add_bar(const ui::Painter& signs, const Person& person) const {
        constexpr Vec2 size{64, 7};
        const float most =
            person.is_player() ? full_health : static_cast<float>(static_cast<const Npc&>(person).origin.health);
        const auto part = [&](float health, Colour colour) {
            signs.fill({size * -0.5f, {size.x * std::min(health / most, 1.0f), size.y}}, colour, 3);
        };
        signs.fill(centred({}, size).grown(2), ui::backing(0.7f), 5);
        if (const std::optional<LastHit>& mark = person.fight.mark) {
            part(person.body.health + mark->total * (1 - eased(age_of(*mark), 0.6f, 1.1f)), {1, 0.9f, 0.6f});
        }
        part(person.body.health, {0.96f, 0.3f, 0.3f});
    }

    void draw_signs(const Person& person, const objects::Mannequin& mannequin) {
        const Fight& fight = person.fight;
        const Vec3 above = mannequin.feet + up * ((mannequin.pose.hips.z + 1.12f) * mannequin.scale);
        if (fight.act == Act::stun) {
            for (std::uint64_t star = 0; star < 3; ++star) {
                const float turn =
                    120 * static_cast<float>(star) + 500 * static_cast<float>(fight.tick) * world_.tuning().dt();
                scene_.draws.push_back(
                    {.id = mannequin.id + 32 + star,
                     .mesh = diamond_mesh(),
                     .transform = {above + direction_of(turn) * 0.26f + down * 0.22f, {}, {0.05f, 0.05f, 0.06f}},
                     .tint = {1, 0.9f, 0.2f},
                     .shading = Shading::glow});
            }
        }
        if (watched_.fight.locked && watched_.fight.target == person.id) {
            scene_.draws.push_back({.id = mannequin.id + 36,
                                    .mesh = tube_mesh(),
                                    .transform = {mannequin.feet, {}, Vec3{0.55f, 0.55f, 0.07f} * mannequin.scale},
                                    .tint = {1, 0.85f, 0.2f, 0.9f},
                                    .shading = Shading::glass});
        }
        const Vec3 way = above - scene_.camera.position;
        const bool has_bar = &person != &watched_ && (person.is_alive() || fight.mark) &&
                             (fight.hits > 0 || fight.alert > 0 || length(person.feet() - watched_.feet()) < 4) &&
                             world_.tuning().melee;
        if ((!has_bar && !fight.mark) || !world_.scripted_of(watched_).shows("bars") || length(way) > bar_range ||
            world_.solids().blocks({scene_.camera.position, normalised(way), length(way)})) {
            return;
        }
        const ui::Painter signs = ui::label_at(scene_, above, mannequin.id);
        if (has_bar) {
            add_bar(signs, person);
        }
        if (fight.mark) {
            add_number(signs, *fight.mark);
        }
    }

    Scene& scene_;
    const World& world_;
    const Player& watched_;
};

} // namespace

Colour player_colour(std::size_t index) {
    constexpr std::array<Colour, most_players> colours{
        {{0.1f, 0.55f, 1.0f}, {1.0f, 0.45f, 0.1f}, {0.25f, 0.8f, 0.3f}, {0.85f, 0.35f, 0.9f}}};
    return colours[index];
}

void draw_people(Scene& scene, const World& world, const Player& watched) {
    PeoplePainter painter(scene, world, watched);
    for (const Player& player : world.state.players) {
        if (world.tuning().walks && world.scripted_of(player).shows("body")) {
            painter.draw(player, true);
        }
    }
    const Vec3 forward = direction_of(scene.camera.heading, scene.camera.pitch);
    std::vector<std::pair<float, const Npc*>> seen;
    for (const Npc& npc : world.state.npcs.all) {
        const Vec3 way = npc.feet() + up - scene.camera.position;
        if (dot(way, forward) > -2 && length(way) < world.layout().atmosphere.fog_end) {
            seen.emplace_back(length(npc.feet() - scene.listener.value_or(scene.camera.position)), &npc);
        }
    }
    std::ranges::sort(seen);
    for (std::size_t rank = 0; rank < seen.size(); ++rank) {
        painter.draw(*seen[rank].second, rank < most_jointed);
    }
}

} // namespace tickyard::course
