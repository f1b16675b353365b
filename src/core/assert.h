// Checks of our own invariants. One that fails is a fault in Tickyard, never in a file, a save or a packet.
#pragma once

namespace tickyard {

/// False in a release build, which is both what users play and what CI tests, so the test program and the fuzzers set
/// it. Set it before any thread starts.
extern bool asserts_enabled;

[[noreturn]] void assertion_failed(const char* file, int line, const char* condition);

} // namespace tickyard

/// While asserts are off, the condition is not evaluated.
#define TICKYARD_ASSERT(condition)                                                                                     \
    (::tickyard::asserts_enabled && !(condition) ? ::tickyard::assertion_failed(__FILE_NAME__, __LINE__, #condition)   \
                                                 : void())
