#include "app/interruption.h"

#include <csignal>

namespace tickyard {
namespace {

volatile std::sig_atomic_t signal_came = 0;

} // namespace

void catch_signal(int signal) {
    std::signal(signal, [](int caught) {
        signal_came = 1;
        // `timeout` sends its SIGTERM twice.
        if (caught == SIGINT) {
            std::signal(caught, SIG_DFL);
        }
    });
}

bool is_interrupted() {
    return signal_came != 0;
}

} // namespace tickyard
