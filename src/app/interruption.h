#pragma once

namespace tickyard {

/// From now on the first such signal is only noted, so that the work can end tidily. A second ends the program.
void catch_signal(int signal);

bool is_interrupted();

} // namespace tickyard
