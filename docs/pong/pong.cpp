// Two bats and a ball. With nobody at the right bat, the computer has it.
#include <tickyard/app/program.h>
#include <tickyard/core/random.h>
#include <tickyard/sim/plain_game.h>

using namespace tickyard;

constexpr Vec2 court{320, 180};
constexpr Vec2 bat_size{4, 32};

struct Side {
    float bat = court.y / 2;
    std::int32_t score = 0;

    static void fields(auto& self, auto&& field) {
        field("bat", self.bat);
        field("score", self.score);
    }
};

struct Match {
    std::vector<Side> sides{{}, {}};
    Vec2 ball = court * 0.5f;
    Vec2 velocity{-2, 0};
    Random random;

    static void fields(auto& self, auto&& field) {
        field("sides", self.sides);
        field("ball", self.ball);
        field("velocity", self.velocity);
        field("random", self.random);
    }
};

class Pong final : public PlainGame<Pong, Match> {
public:
    void step(std::span<const Input> inputs, Tick& /*tick*/) override {
        for (std::size_t player = 0; player < 2; ++player) {
            float& bat = state.sides[player].bat;
            const bool played = player < inputs.size() && inputs[player].present;
            bat += played ? -0.03f * inputs[player].left.y : std::clamp(state.ball.y - bat, -1.0f, 1.0f);
            bat = std::clamp(bat, bat_size.y / 2, court.y - bat_size.y / 2);
        }
        state.ball = state.ball + state.velocity;
        if (state.ball.y < 0 || state.ball.y > court.y) {
            state.velocity.y = -state.velocity.y;
        }
        const std::size_t defender = state.velocity.x < 0 ? 0 : 1;
        if (std::abs(state.ball.x - court.x / 2) < court.x / 2 - 14) {
            return;
        }
        if (std::abs(state.ball.y - state.sides[defender].bat) > bat_size.y / 2) {
            ++state.sides[1 - defender].score;
            state.ball = court * 0.5f;
        }
        state.velocity = {-state.velocity.x, state.random.between(-2, 2)};
        state.ball.x += state.velocity.x;
    }

    void load(const Value& saved) override {
        if (from_value<Match>(saved).sides.size() != 2) {
            throw Error("a match has two sides");
        }
        PlainGame::load(saved);
    }

    void view(Scene& scene, const Viewer& /*viewer*/) const override {
        scene.camera = {.position = {court.x / 2, court.y / 2, 0}, .pixels = court};
        scene.atmosphere.sky = {0.1f, 0.2f, 0.25f};
        // What keeps its id from tick to tick is drawn smoothly in between.
        const auto add = [&](std::uint64_t id, Vec2 centre, Vec2 size) {
            scene.sprites.push_back({.at = {.offset = centre - size * 0.5f}, .size = size, .id = id});
        };
        add(1, {10, state.sides[0].bat}, bat_size);
        add(2, {court.x - 10, state.sides[1].bat}, bat_size);
        add(3, state.ball, {4, 4});
        const std::string score = std::to_string(state.sides[0].score) + " : " + std::to_string(state.sides[1].score);
        scene.overlays.push_back(
            {.texts = {{.at = {{0.5f, 0.1f}}, .text = score, .size = 48, .align = Align::centre}}});
    }
};

std::unique_ptr<Game> start_pong(const Start& start) {
    auto game = std::make_unique<Pong>();
    game->state.random = {start.seed};
    return game;
}

int main(int argc, char** argv) {
    return run({.name = "pong",
                .title = "Pong",
                .version = "1",
                .players = 2,
                .controls = {{.kind = Control::Kind::left_stick, .action = "move the bat"}},
                .start = start_pong},
               argc, argv);
}
