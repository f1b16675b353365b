#include "course/layout/profile_reader.h"

#include "core/suggest.h"
#include "core/text.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

void read(Statement& statement, const Tunable& tunable, float& value) {
    value = statement.number(tunable.name, {tunable.low, tunable.high}, value);
}

void read(Statement& statement, const Tunable& tunable, std::optional<float>& value) {
    if (statement.has(tunable.name)) {
        value = statement.number(tunable.name, {tunable.low, tunable.high});
    }
}

void read(Statement& statement, const Tunable& tunable, int& value) {
    value = statement.whole(tunable.name, static_cast<int>(tunable.low), static_cast<int>(tunable.high), value);
}

void read(Statement& statement, const Tunable& tunable, bool& value) {
    value = statement.yes_or_no(tunable.name, value);
}

void read(Statement& statement, const Tunable& tunable, Button& value) {
    const std::optional<std::string> name = statement.text(tunable.name);
    if (!name) {
        return;
    }
    if (const std::optional<Button> button = button_named(*name)) {
        value = *button;
    } else {
        statement.error(fmt::format("there is no button '{}'", *name), suggest(*name, names_of(value)));
    }
}

} // namespace

void read_tunables(Statement& statement, Tuning& tuning) {
    for (const Tunable& tunable : tunables()) {
        if (!tunable.applies_to(tuning.profile)) {
            statement.refuse(tunable.name,
                             fmt::format("only the {} profile has it", name_of(tunable.only.value_or(tuning.profile))));
        } else {
            std::visit([&](auto member) { read(statement, tunable, tuning.*member); }, tunable.member);
        }
    }
    // A faster run must not turn the sprint button into a brake.
    if (!statement.has("sprint") && tuning.sprint < tuning.run) {
        tuning.sprint = std::min(tuning.run * 1.5f, 200.0f);
    }
    if (tuning.profile == Profile::modern && tuning.height < 2 * tuning.radius) {
        statement.error(
            "height= is less than twice radius=",
            fmt::format("the body is a capsule: use a height of at least {}", short_number(2 * tuning.radius)));
    }
    if (tuning.kill_speed <= tuning.hurt_speed) {
        statement.error("kill_speed= is not above hurt_speed=",
                        fmt::format("use more than {}", short_number(tuning.hurt_speed)));
    }
}

Tuning read_profile(Statement& statement) {
    const std::string name = statement.word();
    const std::optional<Profile> profile = enum_named<Profile>(lower_case(name));
    const bool walks = lower_case(name) != "none";
    if (!profile && walks) {
        statement.error(name.empty() ? "the profile's name is missing" : fmt::format("there is no profile '{}'", name),
                        suggestion(name, {"classic", "modern", "none"}));
    }
    Tuning tuning = default_tuning(profile.value_or(Profile::modern));
    tuning.walks = walks;
    read_tunables(statement, tuning);
    return tuning;
}

} // namespace tickyard::course
