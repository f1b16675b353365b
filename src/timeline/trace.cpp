#include "timeline/trace.h"

#include "core/json.h"
#include "sim/probe.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

std::optional<Value> cell_of(const Game& game, const std::string& path) {
    std::optional<Value> probe = game.probe(path);
    return !probe && path == "hash" ? Value(fmt::format("{:016x}", game.hash())) : std::move(probe);
}

} // namespace

std::string csv_text(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return text.find_first_of(",;\"\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

Trace::Trace(const std::filesystem::path& file, std::vector<std::string> paths, const Game& game)
    : file_(file), paths_(std::move(paths)) {
    if (paths_.empty()) {
        for (const auto& [path, value] : leaves_of(all_probes(game))) {
            paths_.push_back(path);
        }
    }
    std::string header = "frame";
    for (const std::string& path : paths_) {
        header += "," + csv_text(path);
        seen_.push_back(cell_of(game, path).has_value());
    }
    file_.write(header + "\n");
}

void Trace::add_row(int frame, const Game& game) {
    std::string row = std::to_string(frame);
    for (std::size_t column = 0; column < paths_.size(); ++column) {
        row += ',';
        if (const std::optional<Value> value = cell_of(game, paths_[column])) {
            row += value->is_number() ? to_text(*value) : csv_text(to_text(*value));
            seen_[column] = true;
        }
    }
    file_.write(row + "\n");
}

void Trace::finish(const Game& game) {
    file_.flush();
    for (std::size_t column = 0; column < paths_.size(); ++column) {
        if (!seen_[column]) {
            throw Error(fmt::format("there is no probe '{}' to watch", paths_[column]),
                        probe_suggestion(all_probes(game), paths_[column]));
        }
    }
}

} // namespace tickyard
