#include "app/commands.h"
#include "app/report.h"
#include "core/disk.h"
#include "core/json.h"
#include "core/letter_case.h"
#include "core/text.h"
#include "timeline/input_script.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

bool check_one(const std::filesystem::path& file, bool json, const Loader& loader) {
    Diagnostics diagnostics;
    std::string summary;
    Value::Map facts;
    if (is_play_file(file)) {
        const InputScript script =
            parse_input_script(SourceText(display_path(file), read_file(file), diagnostics), diagnostics);
        warn_of_letter_case(file, script.game, diagnostics);
        summary = fmt::format(" (script, {}; 'tickyard test' runs it)", counted(std::ssize(script.events), "event"));
    } else if (const std::shared_ptr<const Content> content = loader.load(file, diagnostics).content) {
        content->inspect(diagnostics);
        facts = content->info().facts;
        summary = fmt::format(" ({})", content->info().summary);
    }
    const std::string tally =
        fmt::format("{}, {}", counted(diagnostics.errors(), "error"), counted(diagnostics.warnings(), "warning"));
    facts.insert(
        facts.begin(),
        {{"file", display_path(file)}, {"errors", diagnostics.errors()}, {"warnings", diagnostics.warnings()}});
    const bool failed = report(diagnostics);
    fmt::print("{}\n", json ? to_json(facts) : fmt::format("{}: {}{}", display_path(file), tally, summary));
    return !failed;
}

} // namespace

int check(const std::vector<std::string>& games, bool json, const Loader& loader) {
    bool good = true;
    for (const std::string& game : games) {
        try {
            good = check_one(loader.find(game, {}), json, loader) && good;
        } catch (const Error& error) {
            report(error);
            good = false;
        }
    }
    return good ? 0 : 1;
}

} // namespace tickyard
