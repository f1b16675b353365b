// Two cases in WebAssembly, built as a page's runtime is. Its argument is what the native benchmark's --json printed.
#include "race.h"
#include "wander.h"

#include "core/json.h"

#include <fmt/core.h>

namespace tickyard::bench {
namespace {

Result character_alone() {
    const Yard yard;
    const std::vector<Wander> wanders = make_wanders(yard);
    const auto walk = [&] {
        for (const Wander& wander : wanders) {
            keep(walk_ours(yard, wander).x);
        }
    };
    return race(steps_in(yard, wanders), walk, {});
}

void compare(const Value& native) {
    fmt::print("{:<12} {:>12} {:>15} {:>7}\n", "case", "native /s", "WebAssembly /s", "slower");
    for (const Value& row : *native.as<Value::List>()) {
        const std::string name = to_text(*row.child("name"));
        const double speed = (name == "character" ? character_alone() : sand_falling()).ours;
        const double native_speed = row.child("ours")->number();
        fmt::print("{:<12} {:>12.0f} {:>15.0f} {:>7.2f}\n", name, native_speed, speed, native_speed / speed);
    }
}

} // namespace
} // namespace tickyard::bench

int main(int argc, char** argv) {
    try {
        tickyard::bench::compare(tickyard::parse_json(argc > 1 ? argv[1] : "[]"));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "web_bench: error: %s\n", error.what());
        return 1;
    }
}
