#include "app/command_line.h"

#include <cstdio>
#include <exception>

int main(int argc, char** argv) {
    try {
        return tickyard::run_command_line({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tickyard: error: %s\n", error.what());
        return 1;
    }
}
