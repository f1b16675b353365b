#include "sim/profiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tickyard {
namespace {

thread_local Profiler* recording_into = nullptr;

std::vector<Profiler::Row> ranked(std::vector<Profiler::Row> rows, double ticks) {
    double all = 0;
    for (const Profiler::Row& row : rows) {
        all += row.seconds;
    }
    std::erase_if(rows, [&](const Profiler::Row& row) { return row.seconds <= all / 1000; });
    for (Profiler::Row& row : rows) {
        row = {row.name, row.seconds / all, ticks > 0 ? row.seconds / ticks : 0};
    }
    std::ranges::sort(rows, std::greater(), &Profiler::Row::share);
    return rows;
}

} // namespace

Profiler::Recording::Recording(Profiler* profiler) {
    recording_into = profiler;
    if (profiler != nullptr) {
        profiler->times_functions_ = profiler->ticks_ > 0 && profiler->random_.whole(1, 4) == 1;
        profiler->ticks_ += profiler->times_functions_ ? 0 : 1;
        profiler->enter_system("other");
    }
}

Profiler::Recording::~Recording() {
    if (Profiler* profiler = std::exchange(recording_into, nullptr)) {
        profiler->charge(nullptr);
    }
}

Profiler* Profiler::current() {
    return recording_into;
}

void Profiler::charge(Account* next) {
    const auto now = std::chrono::steady_clock::now();
    if (account_ != nullptr) {
        account_->seconds += std::chrono::duration<double>(now - since_).count();
    }
    account_ = next;
    since_ = now;
}

std::string_view Profiler::enter_system(std::string_view name) {
    auto found = systems_.find(name);
    found = found != systems_.end() ? found : systems_.emplace(name, Account{std::string(name)}).first;
    if (!times_functions_) {
        charge(&found->second);
    }
    return std::exchange(system_, found->first);
}

void Profiler::enter_function(std::string_view chunk, int line, FunctionRef<std::string()> name) {
    // Finding the account is charged to nobody.
    charge(nullptr);
    auto file = functions_.find(chunk);
    file = file != functions_.end() ? file : functions_.try_emplace(std::string(chunk)).first;
    const auto [account, is_new] = file->second.try_emplace(line);
    if (is_new) {
        account->second.name = name();
    }
    charge(&account->second);
}

void Profiler::fade() {
    ticks_ /= 2;
    for (auto& [name, account] : systems_) {
        account.seconds /= 2;
    }
    for (auto& [chunk, lines] : functions_) {
        for (auto& [line, account] : lines) {
            account.seconds /= 2;
        }
    }
}

std::vector<Profiler::Row> Profiler::systems() const {
    std::vector<Row> rows;
    rows.reserve(systems_.size());
    for (const auto& [name, account] : systems_) {
        rows.push_back({name, 0, account.seconds});
    }
    return ranked(std::move(rows), ticks_);
}

std::vector<Profiler::Row> Profiler::functions() const {
    std::vector<Row> rows;
    for (const auto& [chunk, lines] : functions_) {
        for (const auto& [line, account] : lines) {
            rows.push_back({account.name, 0, account.seconds});
        }
    }
    return ranked(std::move(rows), 0);
}

Value Profiler::to_value() const {
    Value::List by_system;
    for (const Row& row : systems()) {
        by_system.emplace_back(Value::Map{{"name", row.name}, {"share", row.share}, {"ms", 1000 * row.seconds}});
    }
    Value::List by_function;
    for (const Row& row : functions()) {
        by_function.emplace_back(Value::Map{{"name", row.name}, {"share", row.share}});
    }
    return Value::Map{{"systems", std::move(by_system)}, {"functions", std::move(by_function)}};
}

std::string Profiler::to_text() const {
    std::string text = "A mean tick, by system:\n";
    for (const Row& row : systems()) {
        text += fmt::format("{:5.1f} %  {:7.3f} ms  {}\n", 100 * row.share, 1000 * row.seconds, row.name);
    }
    const std::vector<Row> rows = functions();
    text += rows.empty() ? "" : "The time in Lua, by function:\n";
    for (const Row& row : rows) {
        text += fmt::format("{:5.1f} %  {}\n", 100 * row.share, row.name);
    }
    return text;
}

} // namespace tickyard
