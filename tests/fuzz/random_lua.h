#pragma once

#include <cstdint>
#include <string>

namespace tickyard::testing {

/// A game whose `step` builds and changes a heap, and leaves a digest of it in `state.digest`. It does nothing that Lua
/// leaves undefined, so stock Lua must agree.
std::string random_lua(std::uint64_t seed);

} // namespace tickyard::testing
