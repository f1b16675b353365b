#include "sim/profiler.h"

#include "core/transformed.h"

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
        row = {row.name, row.seconds / all, row.seconds / ticks};
    }
    std::ranges::sort(rows, std::greater(), &Profiler::Row::share);
    return rows;
}

} // namespace

Profiler::Recording::Recording(Profiler* profiler) {
    recording_into = profiler;
    if (profiler != nullptr) {
        profiler->times_functions_ = profiler->ticks_ > 0 && profiler->random_.whole(1, 4) == 1;
        ++(profiler->times_functions_ ? profiler->function_ticks_ : profiler->ticks_);
        profiler->enter_system("other");
    }
}

Profiler::Recording::~Recording() {
    if (Profiler* profiler = std::exchange(recording_into, nullptr)) {
        profiler->end_tick();
    }
}

Profiler* Profiler::current() {
    return recording_into;
}

void Profiler::end_tick() {
    charge(nullptr);
    double whole = 0;
    const Account* dearest = &systems_.begin()->second;
    for (const auto& [name, account] : systems_) {
        whole += account.in_this_tick;
        dearest = account.in_this_tick > dearest->in_this_tick ? &account : dearest;
    }
    if (whole > slowest_.seconds) {
        slowest_ = {dearest->name, dearest->in_this_tick / whole, whole};
    }
    for (auto& [name, account] : systems_) {
        account.in_this_tick = 0;
    }
}

double Profiler::mean_seconds() const {
    double all = 0;
    for (const auto& [name, account] : systems_) {
        all += account.seconds;
    }
    return ticks_ > 0 ? all / ticks_ : 0;
}

void Profiler::charge(Account* next) {
    const auto now = std::chrono::steady_clock::now();
    if (account_ != nullptr) {
        const double seconds = std::chrono::duration<double>(now - since_).count();
        account_->seconds += seconds;
        account_->in_this_tick += seconds;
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
    function_ticks_ /= 2;
    slowest_ = {};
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
    return ranked(std::move(rows), function_ticks_);
}

Value Profiler::to_value() const {
    const auto value_of = [](const Row& row) {
        return Value(Value::Map{{"name", row.name}, {"share", row.share}, {"ms", 1000 * row.seconds}});
    };
    return Value::Map{{"ms", 1000 * mean_seconds()},
                      {"slowest", value_of(slowest_)},
                      {"systems", transformed(systems(), value_of)},
                      {"functions", transformed(functions(), value_of)}};
}

std::string Profiler::to_text() const {
    std::string text = fmt::format("A tick takes {:.3f} ms. The slowest took {:.3f} ms, {:.0f} % of it in {}.\n",
                                   1000 * mean_seconds(), 1000 * slowest_.seconds, 100 * slowest_.share, slowest_.name);
    for (const auto& [title, rows] :
         {std::pair("By system:\n", systems()), std::pair("By Lua function:\n", functions())}) {
        text += rows.empty() ? "" : title;
        for (const Row& row : rows) {
            text += fmt::format("{:5.1f} %  {:7.3f} ms  {}\n", 100 * row.share, 1000 * row.seconds, row.name);
        }
    }
    return ticks_ > 0 ? text : "";
}

} // namespace tickyard
