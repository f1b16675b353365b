// The JSON's lists grow with the sessions, so they are never all in memory. Each pass over the playthroughs writes one
// list as it goes, and gathers as many of the next ones as are short enough.
#include "core/json.h"
#include "review/level_survey.h"
#include "review/report.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::review {
namespace {

using Kind = Event::Kind;

constexpr std::int64_t most_rows_held = 20'000;

/// The key at the top of the JSON, and for `marks`, `when` and `watch` the key under that.
using ListName = std::pair<std::string, std::string>;

struct List {
    ListName name;
    std::int64_t most_rows = 0;
    /// What comes before its first row and after its last.
    std::string opening;
    std::string closing = "]";
};

constexpr std::array<std::pair<Kind, const char*>, 8> event_lists{{{Kind::note, "notes"},
                                                                   {Kind::death, "deaths"},
                                                                   {Kind::rewind, "rewinds"},
                                                                   {Kind::still, "stood_still"},
                                                                   {Kind::quit, "quits"},
                                                                   {Kind::change, "changed"},
                                                                   {Kind::mark, "marks"},
                                                                   {Kind::when, "when"}}};

bool has_names(Kind kind) {
    return kind == Kind::mark || kind == Kind::when;
}

Value row_of(const Event& event, const Playthrough& playthrough) {
    Value::Map row{{"session", playthrough.name},
                   {"tick", event.tick},
                   {"seconds", std::round(event.seconds * 100) / 100},
                   {"level", event.level},
                   {"at", event.at ? point_value(*event.at) : Value()}};
    if (event.kind == Kind::note) {
        row.emplace_back("text", event.text);
    } else if (event.kind == Kind::still) {
        row.emplace_back("duration", std::round(event.duration * 10) / 10);
    } else if (event.kind == Kind::change) {
        row.insert(row.end(), {{"what", event.text},
                               {"finished", playthrough.finished},
                               {"finished_before", playthrough.baseline && playthrough.baseline->finished}});
    }
    return row;
}

void for_each_row(const Playthrough& playthrough, FunctionRef<void(const ListName&, FunctionRef<Value()>)> visit) {
    if (!playthrough.fault.empty()) {
        visit({playthrough.is_skipped ? "skipped" : "unreadable", ""},
              [&] { return Value(Value::Map{{"file", playthrough.name}, {"error", playthrough.fault}}); });
    }
    if (playthrough.diverged_at) {
        visit({"diverged", ""},
              [&] { return Value(Value::Map{{"session", playthrough.name}, {"tick", *playthrough.diverged_at}}); });
    }
    for (const Event& event : playthrough.events) {
        if (const auto list = std::ranges::find(event_lists, event.kind, [](const auto& each) { return each.first; });
            list != event_lists.end()) {
            visit({list->second, has_names(event.kind) ? event.text : ""}, [&] { return row_of(event, playthrough); });
        }
    }
    for (const Series& series : playthrough.series) {
        visit({"watch", series.path}, [&] {
            return Value(Value::Map{{"session", playthrough.name},
                                    {"last", series.values.empty() ? Value() : series.values.back()},
                                    {"least", to_value(series.least)},
                                    {"greatest", to_value(series.greatest)}});
        });
    }
}

std::vector<List> lists_of(const Totals& totals) {
    std::vector<List> lists;
    const auto add = [&](const char* key, std::int64_t rows) {
        lists.push_back({{key, ""}, rows, fmt::format(R"(,"{}":[)", key)});
    };
    const auto add_named = [&](const char* key, const std::map<std::string, std::int64_t>& names) {
        lists.push_back({{}, 0, fmt::format(R"(,"{}":{{)", key), ""});
        for (const auto& [name, rows] : names) {
            lists.push_back({{key, name}, rows, (lists.back().name.first.empty() ? "" : ",") + to_json(name) + ":["});
        }
        lists.back().closing += "}";
    };
    add("unreadable", totals.unreadable);
    add("skipped", totals.skipped);
    add("diverged", totals.diverged);
    std::map<std::string, std::int64_t> names;
    for (const auto& [kind, key] : event_lists) {
        names.clear();
        for (const std::string& condition : kind == Kind::when ? totals.conditions : std::vector<std::string>()) {
            names[condition] = 0;
        }
        for (const Group* group : totals.groups_of(kind)) {
            names[group->example.text] = group->count;
        }
        has_names(kind) ? add_named(key, names) : add(key, totals.counts.contains(kind) ? totals.counts.at(kind) : 0);
    }
    names.clear();
    std::ranges::for_each(totals.watched, [&](const std::string& path) { names[path] = totals.sessions; });
    add_named("watch", names);
    return lists;
}

} // namespace

void write_json(const Report& report, TextSink write) {
    std::string summary = to_json(report.summary());
    summary.pop_back();
    write(summary);
    const std::vector<List> lists = lists_of(report.totals());
    for (std::size_t first = 0, end = 0; first < lists.size(); first = end) {
        std::map<ListName, std::string> held;
        std::int64_t rows = 0;
        for (end = first + 1; end < lists.size() && rows + lists[end].most_rows <= most_rows_held; ++end) {
            rows += lists[end].most_rows;
            held[lists[end].name];
        }
        write(lists[first].opening);
        const char* comma = "";
        report.for_each([&](const Playthrough& playthrough, std::size_t /*index*/) {
            for_each_row(playthrough, [&](const ListName& name, FunctionRef<Value()> row) {
                if (name == lists[first].name) {
                    write(std::exchange(comma, ",") + to_json(row()));
                } else if (const auto list = held.find(name); list != held.end()) {
                    list->second += (list->second.empty() ? "" : ",") + to_json(row());
                }
            });
        });
        write(lists[first].closing);
        for (const List& list : std::span(lists).subspan(first + 1, end - first - 1)) {
            write(list.opening + held[list.name] + list.closing);
        }
    }
    write("}\n");
}

} // namespace tickyard::review
