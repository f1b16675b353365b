#include "app/commands.h"
#include "app/report.h"
#include "core/disk.h"
#include "core/text.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

bool check_one(const std::filesystem::path& file) {
    Diagnostics diagnostics;
    const std::shared_ptr<const Content> content = Library::load(file, diagnostics);
    if (content) {
        content->inspect(diagnostics);
    }
    const std::string tally =
        fmt::format("{}, {}", counted(diagnostics.errors(), "error"), counted(diagnostics.warnings(), "warning"));
    const bool failed = report(diagnostics);
    fmt::print("{}: {}{}\n", display_path(file), tally, content ? " (" + content->summary() + ")" : "");
    return !failed;
}

} // namespace

int check(const std::vector<std::string>& games, const Library& library) {
    bool good = true;
    for (const std::string& game : games) {
        try {
            good = check_one(library.find(game)) && good;
        } catch (const Error& error) {
            report(error);
            good = false;
        }
    }
    return good ? 0 : 1;
}

} // namespace tickyard
