#include "solve/verdict.h"

#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::solve {

std::string text_of(Vec3 point) {
    const auto tenths = [](float metres) { return short_number(std::round(metres * 10) / 10 + 0.0); };
    return fmt::format("{},{},{}", tenths(point.x), tenths(point.y), tenths(point.z));
}

std::string verdict_of(const Finding& finding, const Report& report) {
    const std::string detail = finding.detail.empty() ? "" : " (" + finding.detail + ")";
    if (!finding.reached) {
        return fmt::format("{}{}: {}{}", finding.name, detail,
                           report.exhaustive ? "not reached in any state" : "not found within this budget",
                           finding.distance ? fmt::format("; the closest approach is {:.1f} m", *finding.distance)
                                            : "");
    }
    const std::string cost = finding.route->steps.empty()
                                 ? fmt::format("{:.2f} s", static_cast<double>(finding.route->ticks) / report.rate)
                                 : counted(std::ssize(finding.route->steps), "move");
    const bool needs_place = finding.at && finding.place.file.empty();
    return fmt::format("{}{}{}: reached in {}", finding.name, needs_place ? " at " + text_of(*finding.at) : "", detail,
                       cost);
}

} // namespace tickyard::solve
