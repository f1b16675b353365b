#include "race.h"

#include "core/json.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tickyard::bench {
namespace {

struct Case {
    std::string_view name;
    Result (*run)();
};

constexpr std::array cases{Case{"rays", rays},
                           Case{"occlusion", occlusion},
                           Case{"character", character},
                           Case{"contacts", contacts},
                           Case{"grid", grid},
                           Case{"grid_mesh", grid_mesh},
                           Case{"sand_falling", sand_falling},
                           Case{"sand_threads", sand_falling_on_two},
                           Case{"sand_settled", sand_settled},
                           Case{"snapshot", snapshot},
                           Case{"crates", crates},
                           Case{"bodies_2d", bodies_2d},
                           Case{"bodies_3d", bodies_3d},
                           Case{"bodies_at_rest", bodies_at_rest},
                           Case{"rollback", rollback},
                           Case{"lua_tables", lua_tables},
                           Case{"lua_idle_grid", lua_idle_grid},
                           Case{"lua_classes", lua_classes},
                           Case{"lua_garbage", lua_garbage},
                           Case{"lua_coroutines", lua_coroutines},
                           Case{"lua_restore", lua_restore},
                           Case{"objects", stepped_objects},
                           Case{"movers", movers},
                           Case{"unreachable", unreachable_goal},
                           Case{"horde", horde},
                           Case{"at_rest", at_rest},
                           Case{"timers", many_timers},
                           Case{"tweens", many_tweens},
                           Case{"sprites", sprite_objects},
                           Case{"sprites_canvas", sprite_canvas}};

int run(int argc, char** argv) {
    CLI::App app("Times Tickyard beside other libraries, on the same work and one thread.");
    std::vector<std::string> known;
    known.reserve(cases.size());
    for (const Case& each : cases) {
        known.emplace_back(each.name);
    }
    std::vector<std::string> names;
    bool json = false;
    app.add_option("NAME", names, "The cases to run (all)")->check(CLI::IsMember(known));
    app.add_flag("--json", json, "Print a list of {name, ours, peer, ratio}");
    void (*table)() = nullptr;
    app.add_flag_callback(
        "--costs", [&] { table = print_costs; }, "Instead, what Lua games cost with 1,000 and 10,000 objects");
    app.add_flag_callback(
        "--crowds", [&] { table = print_crowds; }, "Instead, what fighters and a referee's clients cost");
    app.add_flag_callback(
        "--grid-errors", [&] { table = print_grid_errors; }, "Instead, how often each kind of grid is wrong");
    app.add_flag_callback(
        "--sand-sizes", [&] { table = print_sand_sizes; },
        "Instead, what the same fall of sand costs in larger worlds");
    app.add_flag_callback("--editing", [&] { table = print_editing; }, "Instead, what an edit of a large layout costs");
    app.add_flag_callback(
        "--examples", [&] { table = print_examples; }, "Instead, what each example costs in a window");
    app.add_flag_callback(
        "--growth", [&] { table = print_growth; }, "Instead, the same for each kind at 1 and 10 times its usual size");
    app.add_flag_callback(
        "--review", [&] { table = print_reviewing; }, "Instead, a review of 1,000 sessions beside their bare stepping");
    app.add_flag_callback("--rooms", [&] { table = print_rooms; }, "Instead, what adventures of 20 and 200 rooms cost");
    app.add_flag_callback(
        "--solve", [&] { table = print_solving; }, "Instead, how fast solve steps and how far it must");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Error& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }

    if (table != nullptr) {
        table();
        return 0;
    }

    Value::List rows;
    if (!json) {
        fmt::print("{:<14} {:>12} {:>12} {:>6}  {}\n", "case", "ours /s", "peer /s", "ratio", "peer");
    }
    for (const Case& each : cases) {
        if (!names.empty() && std::ranges::count(names, each.name) == 0) {
            continue;
        }
        const Result result = each.run();
        const double ratio = result.ours / result.peer;
        rows.emplace_back(
            Value::Map{{"name", each.name}, {"ours", result.ours}, {"peer", result.peer}, {"ratio", ratio}});
        if (!json) {
            fmt::print("{:<14} {:>12.0f} {:>12.0f} {:>6.2f}  {}\n", each.name, result.ours, result.peer, ratio,
                       result.peer_name);
        }
    }
    if (json) {
        fmt::print("{}\n", to_json(rows));
    }
    return 0;
}

} // namespace
} // namespace tickyard::bench

int main(int argc, char** argv) {
    try {
        return tickyard::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tickyard_bench: error: %s\n", error.what());
        return 1;
    }
}
