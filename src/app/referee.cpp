#include "net/referee.h"

#include "app/commands.h"
#include "app/interruption.h"
#include "app/report.h"
#include "core/disk.h"
#include "core/json.h"
#include "core/outputs.h"
#include "core/png.h"
#include "core/source_text.h"
#include "core/text.h"
#include "geometry/grid_plan.h"
#include "net/referee_client.h"
#include "net/transport/transport.h"
#include "timeline/run.h"

#include <fmt/core.h>

#include <csignal>

namespace tickyard {
namespace {

/// Metres a second: above either profile's sprint.
constexpr float usual_max_speed = 15;

std::vector<net::PositionMessage> read_moves(const std::string& file, const PassabilityGrid& grid,
                                             Diagnostics& diagnostics) {
    const SourceText source(display_path(file), read_file(file), diagnostics);
    std::vector<net::PositionMessage> points;
    for (int line = 1; line <= source.line_count() && !diagnostics.is_full(); ++line) {
        const std::vector<std::string_view> words = words_of(source.statement(line));
        std::vector<float> metres;
        for (const std::string_view word : words) {
            if (const std::optional<double> number = parse_number(word)) {
                metres.push_back(static_cast<float>(std::clamp(*number, -1e30, 1e30)));
            }
        }
        if (metres.size() == words.size() && (words.size() == 2 || words.size() == 3)) {
            points.push_back({0, {metres[0], metres[1]}, words.size() == 3 ? std::optional(metres[2]) : std::nullopt});
            if (points.size() == 1 && !grid.covers(points.front().position)) {
                diagnostics.error(source.place(line), "the start is outside the grid");
            }
        } else if (!words.empty()) {
            diagnostics.error(
                source.place(line),
                fmt::format("a move is the numbers X Y or X Y Z, not '{}'", excerpt_of(source.statement(line))),
                "as in '12.5 -3'");
        }
    }
    if (points.empty() && diagnostics.errors() == 0) {
        diagnostics.error({source.name()}, "there is no start",
                          "the first 'X Y' line is the start, and the rest are moves");
    }
    return points;
}

int judge_file(const RefereeOptions& options, const PassabilityGrid& grid) {
    Diagnostics diagnostics;
    const std::vector<net::PositionMessage> points = read_moves(options.moves, grid, diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    GridWalker walker = grid.place(points.front().position, points.front().z);
    int corrections = 0;
    for (const net::PositionMessage& claim : std::span(points).subspan(1)) {
        const Vec2 to = claim.position;
        const std::optional<Vec2> back = grid.move(walker, to, claim.z);
        if (constexpr int most_listed = 10; back && corrections++ < most_listed && !options.json) {
            fmt::print("the move to {} {} is put back to {} {}\n", short_number(to.x), short_number(to.y),
                       short_number(back->x), short_number(back->y));
        }
    }
    const Vec2 at = walker.at;
    const std::int64_t moves = std::ssize(points) - 1;
    fmt::print("{}\n", options.json
                           ? to_json(Value::Map{{"moves", moves},
                                                {"corrections", corrections},
                                                {"x", Value::rounded(at.x)},
                                                {"y", Value::rounded(at.y)}})
                           : fmt::format("{}, {}, ending at {} {}", counted(moves, "move"),
                                         counted(corrections, "correction"), short_number(at.x), short_number(at.y)));
    return 0;
}

void listen(const net::Address& address, const RefereeOptions& options, PassabilityGrid grid) {
    net::Referee referee(std::move(grid), options.max_speed.value_or(usual_max_speed));
    net::Socket socket(address, {.peers = net::Socket::most_peers});
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    fmt::print(stderr, "referee: listening on {}\n", net::text_of({address.host, socket.port()}));
    const net::Seconds end = net::steady_seconds() + options.seconds.value_or(infinity);
    net::serve(referee, socket, [&] { return !is_interrupted() && net::steady_seconds() < end; });
    const auto [clients, moves, corrections, dropped] = referee.stats();
    fmt::print("{}\n",
               options.json
                   ? to_json(Value::Map{
                         {"clients", clients}, {"moves", moves}, {"corrections", corrections}, {"dropped", dropped}})
                   : fmt::format("{}, {}, {}, {} dropped", counted(clients, "client"), counted(moves, "move"),
                                 counted(corrections, "correction"), counted(dropped, "message")));
}

} // namespace

void submit_to_referee(Run& run, const net::Address& address, bool keep_time) {
    using Clock = std::chrono::steady_clock;
    const Scriptable* role = run.game().scriptable();
    if (role == nullptr || !role->whereabouts(0)) {
        throw Error("only a course that is being played can have a referee");
    }
    const auto client = std::make_shared<net::RefereeClient>(address, run.setup().players);
    run.set_input_hook([&run, client, address, keep_time, due = Clock::now(),
                        corrected = false](const Game& game, std::span<Input> inputs) mutable {
        if (keep_time) {
            due = std::max(due + std::chrono::nanoseconds(1'000'000'000 / game.rate()), Clock::now());
            std::this_thread::sleep_until(due);
        }
        if (client->before_tick(game, inputs) && !std::exchange(corrected, true)) {
            fmt::print(stderr,
                       "referee: the first correction came on frame {}. If it was for a fair move, see "
                       "that the referee has this level's grid\n",
                       run.frames());
        }
        if (client->is_lost()) {
            warn_once(run.diagnostics(),
                      {{net::text_of(address)}, "the referee has gone, and play goes on without it", true});
        }
    });
}

int referee(const RefereeOptions& options) {
    if (std::error_code ignored; !std::filesystem::exists(options.grid, ignored)) {
        throw Error(fmt::format("there is no file {}", display_path(options.grid)),
                    "tickyard export GAME FILE.grid makes one");
    }
    PassabilityGrid grid = PassabilityGrid::load(options.grid);
    if (!options.plan.empty()) {
        Outputs().check(options.plan, OutputKind::picture);
        write_sealed(options.plan, OutputKind::picture, encode_png(plan_of(grid)));
        fmt::print(stderr, "plan: {}\n", display_path(options.plan));
    }
    if (options.listen) {
        listen(*options.listen, options, std::move(grid));
        return 0;
    }
    return options.moves.empty() ? 0 : judge_file(options, grid);
}

} // namespace tickyard
