// The commands that a page runs in a worker. They have the options, the output and the exit status of the program's.
#include "app/command_line.h"
#include "app/options.h"
#include "core/json.h"
#include "tickyard/core/fields.h"

#include <emscripten/emscripten.h>

/// `words` is a JSON list of the arguments, without the program's name. Returns the exit status.
extern "C" EMSCRIPTEN_KEEPALIVE int run_command_line(const char* words) {
    using namespace tickyard;
    CommandLine line("tickyard", "The commands that run in a web page.", "tickyard " TICKYARD_VERSION);
    line.add("solve", "Search for a way to each goal, for dead ends and for breaches", add_solve_options,
             [](SolveOptions options) {
                 options.jobs = 1; // a page has no threads, and their number changes no result
                 return solve_game(options, Library({}));
             });
    return line.run(
        from_value<std::vector<std::string>>(parse_json(words)), [](std::vector<std::string>& /*arguments*/) {},
        [&] { return line.app().exit(CLI::CallForHelp()); });
}
