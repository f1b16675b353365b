#include "app/commands.h"
#include "app/interruption.h"
#include "core/text.h"
#include "net/feedback/collector.h"

#include <fmt/core.h>

#include <csignal>

namespace tickyard {
namespace {

/// Empty if there is none.
std::filesystem::path page_to_serve(const CollectOptions& options) {
    namespace fs = std::filesystem;
    const fs::path folder = typed_path(options.folder);
    std::error_code ignored;
    if (!options.page.empty() || fs::exists(folder / "index.html", ignored)) {
        fs::path page = options.page.empty() ? folder / "index.html" : typed_path(options.page);
        read_head(page, 1);
        return page;
    }
    std::vector<fs::path> pages;
    std::ranges::copy_if(fs::directory_iterator(folder, ignored), std::back_inserter(pages),
                         [](const fs::path& file) { return kind_of_export(file.string()) == OutputKind::page; });
    if (pages.size() > 1) {
        throw Error(fmt::format("{} has several pages", display_path(folder)), "say which with --page FILE");
    }
    return pages.empty() ? fs::path() : pages.front();
}

} // namespace

int collect(const CollectOptions& options) {
    constexpr std::int64_t megabyte = 1'000'000;
    net::Inbox::Limits limits;
    limits.replay_bytes = options.replay_megabytes ? *options.replay_megabytes * megabyte : limits.replay_bytes;
    limits.disk_bytes = options.disk_megabytes ? *options.disk_megabytes * megabyte : limits.disk_bytes;
    limits.replays_a_minute = options.arrivals.value_or(limits.replays_a_minute);
    const std::filesystem::path page = page_to_serve(options);
    const std::filesystem::path folder = typed_path(options.folder) / "replays";
    const net::Address address = options.listen.address(CollectOptions::usual_port);
    net::Inbox inbox(folder, limits);
    net::Collector server(address, page, inbox, options.kilobytes.value_or(2000) * 1000.0);
    for (const int signal : {SIGINT, SIGTERM}) {
        catch_signal(signal);
    }
    fmt::print(stderr, "collect: listening on http://{}\n", net::text_of({address.host, server.port()}));
    fmt::print(stderr, "collect: serving {}, and keeping replays in {}\n",
               page.empty() ? "no page" : display_path(page), display_path(folder));
    // Each reason is given once a minute at most, so that nobody can fill the log.
    std::map<std::string, net::Seconds> quiet_until;
    int announced = 0;
    for (const net::Seconds end = net::steady_seconds() + options.seconds.value_or(infinity);
         !is_interrupted() && net::steady_seconds() < end;) {
        for (const std::string& refusal : server.serve()) {
            if (net::Seconds& quiet = quiet_until[refusal]; net::steady_seconds() >= quiet) {
                fmt::print(stderr, "collect: refused a replay: {}\n", refusal);
                quiet = net::steady_seconds() + 60;
            }
        }
        if (std::exchange(announced, inbox.new_replays()) != inbox.new_replays()) {
            fmt::print(stderr, "collect: {} so far\n", counted(announced, "new replay"));
        }
    }
    fmt::print("{} in {}\n", counted(inbox.new_replays(), "new replay"), display_path(folder));
    return 0;
}

} // namespace tickyard
