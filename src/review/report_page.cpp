// The page is page/report.html, with the results in it as JSON. Its scripts put text into the page only as text.
#include "core/json.h"
#include "core/transformed.h"
#include "review/level_survey.h"
#include "review/report.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard {

/// The build puts them into the program.
std::map<std::string, std::string_view> report_page_files();

namespace review {
namespace {

/// A browser cannot open a much larger page. Later sessions count in the totals, and only their notes and errors are
/// listed.
constexpr std::size_t most_bytes_of_sessions = 100'000'000;
constexpr std::size_t most_bytes_of_files = 100'000'000;

/// It has no `<`, so no text in it can end the element.
std::string data_element(const char* name, const Value& data) {
    std::string element = fmt::format(R"(<script type="application/json" class="{}">)", name);
    for (const char letter : to_json(data)) {
        letter == '<' ? element += "\\u003c" : element += letter;
    }
    return element + "</script>\n";
}

Value event_value(const Event& event) {
    return Value::List{to_value(event.kind),
                       event.tick,
                       std::round(event.seconds * 10) / 10,
                       event.level,
                       event.at ? point_value(*event.at) : Value(),
                       event.kind == Event::Kind::error ? cause_of(event) : event.text,
                       std::round(event.duration)};
}

Value session_value(const Playthrough& playthrough, const std::filesystem::path& file, bool in_full) {
    Value::List events;
    for (const Event& event : playthrough.events) {
        if (in_full || event.kind == Event::Kind::note || event.kind == Event::Kind::error) {
            events.push_back(event_value(event));
        }
    }
    Value::Map session{{"name", playthrough.name},
                       {"fault", playthrough.fault},
                       {"ticks", playthrough.ticks},
                       {"seconds", std::round(playthrough.seconds * 10) / 10},
                       {"finished", playthrough.finished},
                       {"finished_before", playthrough.baseline ? Value(playthrough.baseline->finished) : Value()},
                       {"diverged", playthrough.diverged_at.has_value()},
                       {"events", std::move(events)}};
    if (in_full && playthrough.fault.empty()) {
        session.emplace_back("paths", to_value(playthrough.paths));
        session.emplace_back("former_paths", to_value(playthrough.baseline.value_or(Baseline{}).paths));
        session.emplace_back("series", to_value(playthrough.series));
        try {
            session.emplace_back("tape", base64_of(read_tape(file)));
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the page says that it cannot play this one
        }
    }
    return session;
}

} // namespace

std::map<std::string, std::string> files_to_play(const Report& report) {
    std::map<std::string, std::string> files;
    std::set<std::filesystem::path> folders;
    std::size_t size = 0;
    for (const std::filesystem::path& playthrough : report.files()) {
        if (!folders.insert(playthrough.parent_path()).second) {
            continue;
        }
        const FileStore store(playthrough.parent_path());
        std::error_code ignored;
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(store.folder(), ignored)) {
            const std::string digest = file.filename().string();
            std::optional<std::string> bytes = files.contains("files/" + digest) ? std::nullopt : store.get(digest);
            size += bytes ? bytes->size() : 0;
            if (size > most_bytes_of_files) {
                throw Error(fmt::format("the game's files come to more than {} MB", most_bytes_of_files / 1'000'000));
            }
            if (bytes) {
                files["files/" + digest] = std::move(*bytes);
            }
        }
    }
    return files;
}

void write_page(const Report& report, std::string_view player, TextSink write) {
    const std::map<std::string, std::string_view> pieces = report_page_files();
    const auto write_data = [&] {
        Value::Map summary = report.summary();
        summary.insert(summary.end(), {{"plans", report.plans()},
                                       {"jump_moments", report.jump_moments()},
                                       {"steps_a_unit", Value::rounded(Stretch::steps_a_unit)}});
        write(data_element("summary", summary));
        std::size_t size = 0;
        report.for_each([&](const Playthrough& playthrough, std::size_t index) {
            const std::string element = data_element(
                "session", session_value(playthrough, report.files()[index], size < most_bytes_of_sessions));
            size += element.size();
            write(element);
        });
    };
    // The seal must be in the first piece.
    std::string text(pieces.at("report.html"));
    text.replace(text.find("{{seal}}"), std::string_view("{{seal}}").size(), blank_seal);
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t start = std::min(rest.find("{{"), rest.size());
        write(rest.substr(0, start));
        rest.remove_prefix(start);
        if (!rest.empty()) {
            const std::string name(rest.substr(2, rest.find("}}") - 2));
            name == "data" ? write_data() : write(name == "player" ? player : pieces.at(name));
            rest.remove_prefix(name.size() + 4);
        }
    }
}

} // namespace review
} // namespace tickyard
