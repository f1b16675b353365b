// What Box2D would otherwise ask of the C library.
#include "box2d_step/step.h"

// It times its own work, and reading the clock for each island and each time of impact is slow.
b2Timer::b2Timer() = default;

void b2Timer::Reset() {}

float b2Timer::GetMilliseconds() const {
    return 0;
}

// `free` would hand each tick's world back to the system, only to ask for it again in the next.
void* b2Alloc_Default(int32 size) {
    return operator new(size);
}

void b2Free_Default(void* block) {
    operator delete(block);
}
