#include "sand/bodies/character.h"

namespace tickyard::sand {
namespace {

// In cells and ticks.
constexpr float run_speed = usual_speed / 60;
constexpr float ground_grip = 0.22f;
constexpr float air_grip = 0.12f;
/// The share of its speed above a run's that it keeps from tick to tick, after a blast or a dash.
constexpr float glide = 0.94f;
constexpr float fastest_drop = 5;
constexpr float swim_speed = 0.9f;
constexpr int coyote_ticks = 6;
constexpr int early_press_ticks = 7;

/// The highest rise that it walks up, and the deepest drop that it keeps its feet on.
constexpr int step_height = 4;
/// It wades through this many grains, and kicks them aside.
constexpr int most_grains_kicked = 3;
/// Cells of water: what it pushes a body with.
constexpr float character_mass = 60;

/// In whole ticks, a speed v rises by v (v + g) / 2g. The usual jump's speed is exact, since replays depend on it.
float jump_speed(float height) {
    constexpr float usual = 4.1f;
    const auto for_height = [](float cells) { return std::sqrt(gravity * (2 * cells + gravity / 4)) - gravity / 2; };
    return usual * (for_height(height) / for_height(Physique().jump));
}

class CharacterMover {
public:
    CharacterMover(Character& character, const Physique& physique, float pace, RigidBodies& rigid,
                   const GridContext& context)
        : self_(character), physique_(physique), pace_(pace), box_(character.box), rigid_(rigid), context_(context),
          atoms_(context.atoms) {}

    CharacterEvents move(const CharacterInput& input) {
        self_.jump_wanted = input.jump_pressed ? early_press_ticks : std::max(self_.jump_wanted - 1, 0);
        if (!get_free()) {
            dig(input);
            return {};
        }
        const Area body = box_.area;
        self_.swimming =
            3 * count_in(atoms_, body, [](Atom atom) { return is_liquid(atom.code); }) > body.size().x * body.size().y;
        CharacterEvents heard;
        if (physique_.gait == Gait::fly) {
            fly(input);
        } else {
            run(input);
            heard.jumped = rise_and_fall(input);
        }
        const float fall_speed = box_.velocity.y;

        box_.velocity = within_top_speed(box_.velocity);
        const Cell steps = box_.take_steps();
        for (int step = 0; step < std::abs(steps.x) && step_across(sign_of(steps.x)); ++step) {
        }
        for (int step = 0; step < std::abs(steps.y) && step_upright(sign_of(steps.y)); ++step) {
        }
        const bool was_grounded = std::exchange(self_.grounded, box_.velocity.y >= 0 && !fits({0, 1}));
        if (self_.grounded) {
            box_.stop_falling();
        }
        // It is not shown part of the way into a wall.
        if (const int way = sign_of(box_.remainder.x); !fits({way, 0}) && !fits({way, -step_height})) {
            box_.remainder.x = 0;
        }
        heard.landed = self_.grounded && !was_grounded && fall_speed > 2;
        return heard;
    }

private:
    int ground_in(Area area) const {
        return count_in(atoms_, area, [](Atom atom) { return atom.is_ground(); }) +
               (is_obstructed(area) ? most_grains_kicked + 1 : 0);
    }

    /// One that has come far into it does not count, or it could never walk out.
    bool is_obstructed(Area area) const {
        // A body rests a fraction of a cell into what holds it.
        const auto meets = [](const Collider& obstacle, Area cells, float depth) {
            const Convex box = box_of(cells, -depth);
            return obstacle.shape.bounds().overlaps(box.bounds()) && contact(obstacle.shape, box);
        };
        return std::ranges::any_of(context_.obstacles, [&](const Collider& each) {
            return meets(each, area, 0.4f) && !meets(each, box_.area, 2.5f);
        });
    }

    bool fits(Cell by) const { return ground_in(box_.area.moved(by)) == 0; }

    bool try_move(Cell by) {
        const bool free = fits(by);
        box_.area = free ? box_.area.moved(by) : box_.area;
        return free;
    }

    /// Steps out of what has settled or been pushed into it. False if it is in too deep.
    bool get_free() {
        for (int distance = 0; distance <= step_height; ++distance) {
            if (try_move({0, -distance})) {
                return true;
            }
        }
        return nearest_offset(1, 3, 1, [&](Cell by) { return try_move(by); }).has_value();
    }

    /// Buried, it claws its way where the stick points, or else up, and throws out what is in its way.
    void dig(const CharacterInput& input) {
        constexpr float dig_speed = 0.4f;
        self_.grounded = self_.jumping = false;
        self_.coyote = coyote_ticks;
        box_.velocity = (length(input.way) > 0.3f ? input.way : Vec2{0, -1}) * dig_speed;
        const Area next = box_.area.moved(box_.take_steps());
        if (count_in(atoms_, next, [](Atom atom) { return is_fixed(atom.code); }) == 0) {
            box_.area = next;
        } else if (count_in(atoms_, box_.area, [](Atom atom) { return is_fixed(atom.code); }) > 0) {
            free_box(box_, atoms_);
        } else {
            kick_grains(box_.area, 0);
        }
    }

    void kick_grains(Area area, int way) {
        area.for_each([&](Cell cell) {
            if (is_powder(atoms_.code(cell))) {
                const float share = Noise::share(context_.noise.at(cell, Noise::For::flight, 2));
                const float across = way != 0 ? static_cast<float>(way) * (1 + share) : 4 * share - 2;
                fling(atoms_, context_.particles, cell, {across, -1 - share});
            }
        });
    }

    void fly(const CharacterInput& input) {
        constexpr float air_share = 0.1f;
        const Vec2 way{input.way.x, input.jump_held ? -pace_ : input.way.y};
        box_.velocity = box_.velocity + (way * (self_.swimming ? swim_speed : run_speed) - box_.velocity) * air_share;
    }

    /// It takes over from a jump that has slowed to its own speed. Standing rests it three times as fast as it tires.
    bool levitate(const CharacterInput& input) {
        constexpr float rising_speed = 1.4f;
        constexpr float lift = 0.3f;
        float& speed = box_.velocity.y;
        self_.levitated = std::max(self_.levitated - (self_.grounded ? 3 : 0), 0);
        if (physique_.gait != Gait::levitate || !input.jump_held || speed < -rising_speed || pace_ == 0 ||
            static_cast<float>(self_.levitated) >= 60 * physique_.levitation) {
            return false;
        }
        speed = std::max(speed - lift, -rising_speed);
        self_.jumping = false;
        ++self_.levitated;
        return true;
    }

    void run(const CharacterInput& input) {
        const float wanted = input.way.x * (self_.swimming ? swim_speed : run_speed);
        const float grip = self_.grounded ? ground_grip : air_grip;
        float& speed = box_.velocity.x;
        if (std::abs(speed) > run_speed * std::max(pace_, 1.0f) && speed * wanted >= 0) {
            speed *= self_.swimming ? glide * glide : glide;
        } else {
            speed += std::clamp(wanted - speed, -grip, grip);
        }
    }

    /// True if it jumps.
    bool rise_and_fall(const CharacterInput& input) {
        float& speed = box_.velocity.y;
        const bool head_is_out = atoms_.code(cell_at({box_.centre().x, box_.area.low.centre().y})) <= air;
        self_.coyote = self_.grounded || (self_.swimming && head_is_out) ? coyote_ticks : std::max(self_.coyote - 1, 0);
        const bool surfacing = self_.swimming && input.jump_held && !self_.jumping;
        if ((self_.jump_wanted > 0 || (surfacing && head_is_out)) && self_.coyote > 0 && physique_.jump * pace_ > 0) {
            speed = std::min(speed, -jump_speed(physique_.jump) * (self_.swimming ? 0.85f : 1));
            self_.jump_wanted = self_.coyote = 0;
            self_.jumping = true;
            self_.grounded = false;
            return true;
        }
        self_.jumping = self_.jumping && speed < 0;
        if (self_.swimming && !(self_.jumping && head_is_out)) {
            constexpr float drift_down = 0.25f;
            const float stroke = input.jump_held ? -1 : input.way.y;
            speed += ((std::abs(stroke) > 0.3f ? stroke * swim_speed : drift_down) - speed) * 0.15f;
        } else if (!levitate(input)) {
            const float pull = self_.jumping && !input.jump_held ? 3 * gravity : gravity;
            speed = std::min(speed + pull, std::max(fastest_drop, speed * glide));
        }
        return false;
    }

    bool step_across(int way) {
        const bool on_foot = self_.grounded && box_.velocity.y >= 0;
        for (int rise = 0; rise <= step_height && (rise == 0 || fits({0, -rise})); ++rise) {
            if (try_move({way, -rise})) {
                // It keeps to the ground on the way down a slope.
                for (int drop = 1; on_foot && drop <= step_height && fits({0, 1}); ++drop) {
                    if (!fits({0, drop + 1})) {
                        try_move({0, drop});
                    }
                }
                return true;
            }
        }
        // It ducks under a lip, if the ground drops away there.
        if (try_move({way, 1}) || try_move({way, 2})) {
            return true;
        }
        const Area next = box_.area.moved({way, 0});
        if (ground_in(next) <= most_grains_kicked) {
            kick_grains(next, way);
            if (try_move({way, 0})) {
                return true;
            }
        }
        lean_on_body(next, way);
        return false;
    }

    void lean_on_body(Area next, int way) {
        // Low down, so that a crate slides before it tips.
        std::optional<Cell> touched;
        next.for_each([&](Cell cell) { touched = atoms_.at(cell).is_in_body() ? cell : touched; });
        RigidBody* body = touched ? rigid_.at(*touched) : nullptr;
        if (body == nullptr) {
            // It keeps its speed against an object's body, which is what pushes that.
            box_.velocity.x = is_obstructed(next) ? box_.velocity.x : 0;
            box_.remainder.x = 0;
            return;
        }
        const float closing = box_.velocity.x - velocity_at(*body, touched->centre()).x;
        if (sign_of(closing) == way) {
            push(*body, touched->centre(), {closing * 0.6f * std::min(character_mass, body->shape->mass), 0});
            body->rest_ticks = 0;
        }
        box_.remainder.x = 0;
    }

    bool step_upright(int way) {
        // A head that clips a corner slips past it.
        for (const int side : {0, 1, -1, 2, -2}) {
            if ((side == 0 || (way < 0 && fits({side, 0}))) && try_move({side, way})) {
                return true;
            }
        }
        box_.stop_falling();
        return false;
    }

    Character& self_;
    const Physique& physique_;
    float pace_;
    Box& box_;
    RigidBodies& rigid_;
    const GridContext& context_;
    Atoms& atoms_;
};

} // namespace

CharacterEvents move_character(Character& character, const Physique& physique, float pace, CharacterInput input,
                               RigidBodies& rigid, const GridContext& context) {
    input.way = input.way * pace;
    return CharacterMover(character, physique, pace, rigid, context).move(input);
}

void shove(Character& character, Vec2 kick) {
    character.box.velocity = within_top_speed(character.box.velocity + kick);
    character.jumping = character.jumping && kick.y >= 0;
}

} // namespace tickyard::sand
