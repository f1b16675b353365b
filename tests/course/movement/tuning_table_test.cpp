#include "core/disk.h"
#include "support/playtest.h"

namespace tickyard::testing {
namespace {

TEST(Manual, ListsEveryTunableAsTheCodeDefinesIt) {
    using namespace course;
    std::string table;
    for (const Tunable& tunable : tunables()) {
        const auto fallback = [&](Profile profile) {
            return tunable.applies_to(profile) ? tunable_text(tunable, default_tuning(profile)) : "-";
        };
        const std::string range = tunable.high > tunable.low ? fmt::format("{}..{}", tunable.low, tunable.high) : "";
        table += fmt::format("| `{}` | {} | {} | {} | {} |\n", tunable.name, fallback(Profile::modern),
                             fallback(Profile::classic), range, tunable.meaning);
    }
    EXPECT_NE(read_file(TICKYARD_SOURCE "/docs/movement.md").find(table), std::string::npos)
        << "docs/movement.md should hold:\n"
        << table;
}

} // namespace
} // namespace tickyard::testing
