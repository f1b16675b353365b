#include "timeline/junit.h"

#include "core/text.h"

#include "core/seal.h"
#include <fmt/core.h>

namespace tickyard {
namespace {

/// Safe as text and as an attribute. What XML cannot hold at all becomes a question mark.
std::string escaped(std::string_view text) {
    std::string xml;
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or(U'?');
        const bool allowed = (character >= U' ' && character != 0xfffe && character != 0xffff) || character == U'\n' ||
                             character == U'\t';
        const bool plain =
            character < 0x7f && std::u32string_view(U"<>&\"'\t").find(character) == std::u32string_view::npos;
        if (!allowed) {
            xml += '?';
        } else if (plain) {
            xml += static_cast<char>(character);
        } else {
            xml += fmt::format("&#{};", static_cast<std::uint32_t>(character));
        }
    }
    return xml;
}

std::string test_case(const TestResult& result) {
    const std::string folder = std::filesystem::path(result.name).parent_path().generic_string();
    const std::string opening =
        fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", escaped(folder.empty() ? "." : folder),
                    escaped(result.name), result.seconds);
    if (result.passed()) {
        return opening + "/>\n";
    }
    if (!result.failed()) {
        return opening + ">\n      <skipped message=\"it expects nothing\"/>\n    </testcase>\n";
    }
    const std::vector<Diagnostic> all = result.diagnostics.sorted();
    const Diagnostic& first = *std::ranges::find(all, Severity::error, &Diagnostic::severity);
    return fmt::format("{}>\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n", opening,
                       escaped(first.message), escaped(result.diagnostics.describe()));
}

} // namespace

std::string junit_report(std::span<const TestResult> results) {
    std::string cases;
    int failures = 0;
    int skipped = 0;
    double seconds = 0;
    for (const TestResult& result : results) {
        cases += test_case(result);
        failures += result.failed() ? 1 : 0;
        skipped += result.failed() || result.passed() ? 0 : 1;
        seconds += result.seconds;
    }
    const std::string totals =
        fmt::format(R"(name="tickyard" tests="{}" failures="{}" errors="0" skipped="{}" time="{:.3f}")", results.size(),
                    failures, skipped, seconds);
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {2} -->\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
        "</testsuite>\n</testsuites>\n",
        totals, cases, blank_seal);
}

} // namespace tickyard
