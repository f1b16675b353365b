#pragma once

#include <string>
#include <vector>

namespace tickyard {

/// The whole of the program `tickyard`. The arguments leave out its own name. Returns the exit status.
int run_tickyard(std::vector<std::string> arguments);

} // namespace tickyard
