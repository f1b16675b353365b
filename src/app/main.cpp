#include "app/tickyard.h"

int main(int argc, char** argv) {
    return tickyard::run_tickyard({argv + 1, argv + argc});
}
