#include "app/interruption.h"

#include <atomic>
#include <csignal>

namespace tickyard {
namespace {

/// Windows runs a handler on a thread of its own.
std::atomic<bool> signal_came = false;

} // namespace

void catch_signal(int signal) {
    std::signal(signal, [](int caught) {
        signal_came = true;
        // `timeout` sends its SIGTERM twice.
        if (caught == SIGINT) {
            std::signal(caught, SIG_DFL);
        }
    });
}

bool is_interrupted() {
    return signal_came;
}

} // namespace tickyard
