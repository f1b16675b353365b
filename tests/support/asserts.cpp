// Every C++ test runs with the engine's asserts on.
#include "core/assert.h"

namespace tickyard::testing {
namespace {

[[maybe_unused]] const bool with_asserts = asserts_enabled = true;

} // namespace
} // namespace tickyard::testing
