// The command line, as a page runs it in a worker. It has the options, the output and the exit status of the program.
#include "app/tickyard.h"
#include "core/json.h"
#include "tickyard/core/fields.h"

#include <emscripten/emscripten.h>

/// `words` is a JSON list of the arguments, without the program's name. Returns the exit status.
extern "C" EMSCRIPTEN_KEEPALIVE int run_command_line(const char* words) {
    using namespace tickyard;
    return run_tickyard(from_value<std::vector<std::string>>(parse_json(words)));
}
