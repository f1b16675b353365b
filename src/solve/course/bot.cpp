#include "solve/course/bot.h"

#include "tickyard/core/maths.h"

namespace tickyard::solve {

Bot::Bot(const Game& game)
    : game_(game.clone()), level_(&game_->current_level()), world_(course::World::in(*game_)),
      feet_(player().body.visible_feet()) {}

Bot::Bot(const Bot& other)
    : segment(other.segment), game_(other.game_->clone()), level_(&game_->current_level()),
      world_(other.has_left() ? nullptr : course::World::in(*game_)), feet_(other.feet_) {}

Vec2 Bot::way() const {
    const Vec2 offset = segment.move.aimed ? segment.move.aim - flat(feet_) : segment.move.aim;
    return offset * (1 / std::max(length(offset), 1e-3f));
}

Input Bot::input() const {
    const Move& move = segment.move;
    Input input;
    if (has_left()) {
        return input;
    }
    Vec2 push{0, move.pace == Pace::stand ? 0.0f : 100};
    // Over the point the bot lets go, and so comes down on it.
    constexpr float braking_distance = 0.9f;
    if (move.aimed && !player().body.motion.grounded) {
        push.y *= std::min(length(move.aim - flat(feet_)) / braking_distance, 1.0f);
    }
    if (move.technique != nullptr && segment.ticks >= move.lead) {
        const std::vector<Input>& ticks = move.technique->ticks;
        const auto tick = static_cast<std::size_t>(segment.ticks - move.lead);
        input = tick < ticks.size() ? ticks[tick] : held_part(ticks.back());
        push = move.technique->steers ? Vec2{static_cast<float>(input.left.x), static_cast<float>(input.left.y)} : push;
    }
    const Vec2 ahead = way();
    const Vec2 wanted = ahead * push.y + Vec2{ahead.y, -ahead.x} * push.x;
    const Vec3 stick = turned({wanted.x, wanted.y, 0}, sin_cos(-player().camera.heading));
    const auto percent = [](float part) {
        return static_cast<std::int8_t>(std::lround(std::clamp(part, -100.0f, 100.0f)));
    };
    input.left = {percent(stick.x), percent(stick.y)};
    if (move.pace == Pace::sprint) {
        input.buttons.set(Button::l2);
    }
    return input;
}

void Bot::step() {
    const Input given = input();
    ++segment.ticks;
    step_alone(*game_, given);
    if (!has_left() && &game_->current_level() == level_) {
        feet_ = player().body.visible_feet();
    } else {
        world_ = nullptr;
    }
}

void Bot::play(const Segment& whole) {
    for (begin(whole.move); segment.ticks < whole.ticks;) {
        step();
    }
}

} // namespace tickyard::solve
