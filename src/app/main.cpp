#include "app/command_line.h"

int main(int argc, char** argv) {
    return tickyard::run_command_line({argv + 1, argv + argc});
}
