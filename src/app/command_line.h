#pragma once

#include <string>
#include <vector>

namespace tickyard {

/// The whole program. The arguments leave out its own name. Returns 0, 1 when a file, an expectation or the game is at
/// fault, or 2 for a bad command line.
int run_command_line(std::vector<std::string> arguments);

} // namespace tickyard
