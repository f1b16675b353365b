// Targets for saves, replays, grids and packs. A payload is the list of a file's blocks, which is given true checksums
// here. One that is no such list is taken for the file itself.
#include "app/library.h"
#include "core/binary.h"
#include "export/game_pack.h"
#include "fuzz/exercise.h"
#include "fuzz/samples.h"
#include "fuzz/target.h"
#include "geometry/grid_plan.h"
#include "geometry/walk_mesh.h"
#include "net/referee.h"
#include "review/overlay.h"
#include "review/play_all.h"
#include "solve/comparison.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/random.h"
#include "timeline/run.h"

namespace tickyard::fuzz {
namespace {

std::string sealed(std::string_view payload, std::string_view kind) {
    try {
        const Value blocks = decode_value(payload);
        ByteReader::require(blocks.as<Value::List>() != nullptr);
        StoredWriter writer({kind, 1});
        for (const Value& block : *blocks.as<Value::List>()) {
            writer.add(block);
        }
        return writer.take();
    } catch (const Error&) {
        return std::string(payload);
    }
}

std::string unsealed(std::string_view file, std::string_view kind) {
    return encode_value(read_stored(file, {kind, std::numeric_limits<std::uint32_t>::max()}, "seed").blocks);
}

/// Calls `visit` now and then in each play of each game.
void sample_moments(int ticks, const std::function<void(std::size_t choice, const Run& run)>& visit) {
    for (std::size_t choice = 0; choice < sample_names().size(); ++choice) {
        std::vector<std::string> plays = plays_of(choice);
        plays.resize(ticks < 100 ? 1 : std::max<std::size_t>(plays.size(), 1), "0 press r2 cross\n90 release r2");
        for (const std::string& play : plays) {
            Diagnostics ignored;
            const InputScript script = parse_input_script(SourceText("seed", play, ignored), ignored);
            Run run(sample_game(choice), script.setup, one_thread(), ignored);
            run.play_input_script(script);
            for (int next = 1; !run.over() && run.frames() < ticks;) {
                if (run.tick(); run.frames() == next) {
                    visit(choice, run);
                    next += 12 + next / 2;
                }
            }
        }
    }
}

std::vector<std::string> save_seeds(int ticks) {
    std::vector<std::string> seeds{input_of(0, read_file(sample_path("fixtures/version_1.save")))};
    sample_moments(ticks, [&](std::size_t choice, const Run& run) {
        seeds.push_back(input_of(choice, encode_value(Value::List{to_value(run.save())})));
    });
    return seeds;
}

bool run_save(std::size_t choice, std::string_view payload) {
    const LoadedGame& loaded = sample_game(choice);
    put_sample("fuzz.save", sealed(payload, "save"));
    std::unique_ptr<Game> game;
    try {
        const Save save = read_save(sample_path("fuzz.save"), loaded.identity, true);
        game = restore(loaded, save);
        const Hash seed = hash_bytes(payload);
        if (seed % 4 == 0) {
            look_at(*loaded.content, *game);
        }
        exercise(*loaded.content, *game, save.setup.players, seed);
        game->save();
    } catch (const Error&) {
        return game != nullptr;
    }
    return true;
}

std::vector<std::string> replay_seeds(int ticks) {
    std::vector<std::string> seeds{input_of(0, read_file(sample_path("fixtures/version_1.replay")))};
    sample_moments(std::min(ticks, 60), [&](std::size_t choice, const Run& from) {
        Diagnostics ignored;
        Run run(from.loaded(), from.setup(), one_thread(), ignored);
        std::string file;
        run.record({[&](std::string_view bytes) { file += bytes; }});
        std::vector<Input> inputs = from.inputs();
        inputs.front().commands = {"heal", "teleport 20 30"};
        inputs.front().pointer = Pointer{80, 160};
        run.tick(inputs);
        if (from.frames() > 1) {
            run.jump_to(from.game().clone());
        }
        run.tick(from.inputs());
        run.tick();
        run.finish();
        seeds.push_back(input_of(choice, unsealed(file, "replay")));
    });
    return seeds;
}

bool run_replay(std::size_t choice, std::string_view payload) {
    Diagnostics diagnostics;
    try {
        Run run(sample_game(choice), parse_replay(sealed(payload, "replay"), "fuzz.replay", diagnostics), one_thread(),
                diagnostics);
        run.stop_after(6);
        while (run.replaying() && !run.over()) {
            run.tick();
        }
        run.finish();
        if (!run.failure()) {
            look_at(run.content(), run.game());
        }
    } catch (const Error&) {
        return false;
    }
    return true;
}

/// Plays replays into playthroughs, or takes those as they are, and makes all of a report but its plans.
bool review_in(const std::string& file, std::string_view bytes) {
    put_sample(file, bytes);
    const Library library(sample_path("examples"));
    review::GameCache games(library, {});
    std::vector files{sample_path(file)};
    if (is_replay_file(file)) {
        // A long replay is no fault.
        const auto stop = [checks = 0]() mutable { return ++checks > 6; };
        files = review::play_all({.replays = files, .stop = stop}, games, sample_path("reviewed"), one_thread());
    }
    review::Report report(files);
    Diagnostics diagnostics;
    Outputs outputs;
    report.write_error_tests(sample_path("reviewed"), games, outputs, diagnostics);
    review::write_json(report, [](std::string_view) {});
    review::write_page(report, "", [](std::string_view) {});
    const review::LevelOverlay overlay(report);
    return report.totals().sessions == 1;
}

std::vector<std::string> review_seeds(int /*ticks*/) {
    std::vector<std::string> seeds;
    for (std::size_t starter = 0; starter < starter_count; ++starter) {
        Diagnostics ignored;
        Run run(sample_game(starter), Setup{}, one_thread(), ignored);
        std::string file;
        run.record({[&](std::string_view bytes) { file += bytes; }});
        const std::unique_ptr<Game> start = run.game().clone();
        for (int tick = 0; tick < 20; ++tick) {
            run.tick(std::array{Input{.left = {50, 100}}});
        }
        run.add_note("a note");
        run.seek(start->clone(), 0);
        run.tick();
        run.finish();
        seeds.push_back(input_of(0, unsealed(file, "replay")));
        review_in("fuzz.replay", file);
        seeds.push_back(input_of(1, unsealed(read_file(sample_path("reviewed/0000001.reviewed")), "review")));
    }
    return seeds;
}

bool run_review(std::size_t choice, std::string_view payload) {
    return choice % 2 == 0 ? review_in("fuzz.replay", sealed(payload, "replay"))
                           : review_in("fuzz.reviewed", sealed(payload, "review"));
}

std::vector<std::string> grid_seeds(int /*ticks*/) {
    const std::string file = read_file(sample_path("fixtures/version_1.grid"));
    std::vector<std::string> seeds{input_of(0, file), input_of(0, unsealed(file, "grid"))};
    for (const GridEncoding encoding : {GridEncoding::links, GridEncoding::inner, GridEncoding::bits}) {
        const std::vector<std::uint8_t> cells(encoding == GridEncoding::bits ? 2 : 12, 0xf7);
        const PassabilityGrid grid(encoding, {0.5f, -2, -1, 4, 3}, cells, {{0, 0}});
        seeds.push_back(input_of(0, unsealed(grid.file_bytes(), "grid")));
    }
    const std::array triangles{make_triangle({-1, -1, 0}, {3, -1, 0}, {-1, 3, 0.5f}),
                               make_triangle({0, -1, 0}, {0, 1, 0}, {0, 0, 2}, 1, two_sided_flag)};
    const auto mesh = std::make_shared<WalkMesh>(WalkRules{0.3f, 1.8f, 0.3f, 0.7f, 0.3f, 0, 1.2f, 20, 9, -5}, triangles,
                                                 std::vector<Vec3>{{}});
    const PassabilityGrid exact(GridEncoding::mesh, {0.5f, -2, -1, 4, 3}, {0x11, 0}, {{0, 0}}, mesh);
    seeds.push_back(input_of(0, unsealed(exact.file_bytes(), "grid")));
    return seeds;
}

/// The referee also hears the payload's own bytes, as claims.
void referee_on(const PassabilityGrid& grid, std::size_t choice, std::string_view payload) {
    const GridFrame& frame = grid.frame();
    Random random{choice};
    const auto somewhere = [&] {
        return frame.centre_of({random.whole(-1, frame.columns), random.whole(-1, frame.rows)}) +
               Vec2{random.between(-0.5f, 0.5f), random.between(-0.5f, 0.5f)} * frame.cell;
    };
    net::Referee referee(grid, 1e6f);
    referee.join(0, 0);
    net::PositionMessage claim;
    for (int move = 0; move < 32; ++move) {
        claim.position = somewhere();
        claim.z = move % 3 == 0 ? std::optional(random.between(-3, 3)) : std::nullopt;
        std::string bytes = net::encode(claim);
        if (move % 4 == 3) {
            bytes.replace(4, 8, payload.substr(random.next() % payload.size(), 8));
        }
        claim = referee.receive(0, bytes, move).value_or(claim);
        const std::optional<Vec2> back = grid.check(somewhere(), somewhere());
        require(!back || grid.covers(*back), "a correction is on the grid");
    }
}

bool run_grid(std::size_t choice, std::string_view payload) {
    try {
        const PassabilityGrid grid = PassabilityGrid::parse(sealed(payload, "grid"), "fuzz.grid");
        referee_on(grid, choice, payload);
        if (grid.frame().count() <= 16) {
            plan_of(grid);
        }
    } catch (const Error&) {
        return false;
    }
    return true;
}

std::vector<std::string> pack_seeds(int /*ticks*/) {
    const GamePack pack{
        {"objects", "small"}, "game.lua", true, {{"game.lua", "require 'more'"}, {"more.lua", "function step() end"}}};
    return {input_of(0, bytes_of(pack)), input_of(0, unsealed(bytes_of(pack), "pack"))};
}

bool run_pack(std::size_t /*choice*/, std::string_view payload) {
    try {
        const GamePack pack = parse_pack(sealed(payload, "pack"), "fuzz.exe");
        MemoryFiles files(pack.files);
        Diagnostics diagnostics;
        return load_content(files, pack.identity.kind, pack.main_file, diagnostics) != nullptr;
    } catch (const Error&) {
        return false;
    }
}

constexpr std::string_view small_report =
    R"({"cell_size": 1, "errors": [], "breaches": [{"name": "roof", "detail": ""}],
  "dead_ends": [{"name": "dead end", "at": [1, 2, 3], "level": ""}], "goals": [{"name": "exit", "reached": true,
  "seconds": 4.5, "moves": [], "jumps": [{"move": "jump", "frame": 60, "window": 9, "at": [0, 5, 0]}]}]})";

std::vector<std::string> report_seeds(int /*ticks*/) {
    return {input_of(0, R"({"errors": [{"name": "error", "detail": "no"}], "breaches": [], "dead_ends": [],
  "undecided": 0, "coverage": {"looked_for_dead_ends": true},
  "goals": [{"name": "exit", "reached": true, "moves": ["up", "left"]}]})"),
            input_of(0, small_report)};
}

bool run_report(std::size_t /*choice*/, std::string_view payload) {
    try {
        const Value report = solve::read_report(payload);
        solve::differences_between(report, solve::read_report(small_report));
        solve::differences_between(solve::read_report(small_report), report);
    } catch (const Error&) {
        return false;
    }
    return true;
}

} // namespace

const Target report_target{"report", Form::json, report_seeds, run_report};
const Target review_target{"review", Form::value, review_seeds, run_review};
const Target pack_target{"pack", Form::value, pack_seeds, run_pack};
const Target save_target{"save", Form::value, save_seeds, run_save};
const Target replay_target{"replay", Form::value, replay_seeds, run_replay};
const Target grid_target{"grid", Form::value, grid_seeds, run_grid};

} // namespace tickyard::fuzz
