// Lua matches patterns in C, where no hook can stop it, and a careless one can run for years. So each match is first
// walked here, in the same order but only counting steps.
#pragma once

#include <cstdint>
#include <string_view>

namespace tickyard::objects {

/// The steps that finding up to `most_matches` takes. It gives up once they pass `limit`.
std::int64_t pattern_cost(std::string_view text, std::size_t start, std::string_view pattern, std::int64_t most_matches,
                          std::int64_t limit);

} // namespace tickyard::objects
