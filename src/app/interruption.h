#pragma once

namespace tickyard {

/// From now on such a signal is only noted, so that the work can end tidily. A second Ctrl+C ends the program.
void catch_signal(int signal);

bool is_interrupted();

} // namespace tickyard
