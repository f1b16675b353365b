#include "net/online/compatibility.h"

#include "core/disk.h"
#include "core/platform.h"
#include "tickyard/core/maths.h"
#include "tickyard/core/random.h"

#include <fmt/format.h>

namespace tickyard::net {
namespace {

/// Where a fused multiply-add, wider registers or flushed denormals would show.
void test_arithmetic(Hasher& hasher) {
    Random random{1};
    for (int round = 0; round < 500; ++round) {
        const float a = random.between(-10, 10);
        const float b = random.between(0.01f, 10);
        hasher.add(a * b + a / b - std::sqrt(b));
        hasher.add(a * 1e-39f);
        hasher.add(portable::sin(a) * portable::exp(b) + portable::atan2(a, b) * portable::pow(b, a));
    }
}

void test_game(Hasher& hasher, const Content& content, JobPool& jobs) {
    try {
        const std::unique_ptr<Game> game = content.start({});
        Random random{2};
        for (int frame = 0; frame < game->rate() / 2; ++frame) {
            Tick scratch{jobs};
            game->step(std::array{Input{.buttons = {static_cast<std::uint16_t>(random.next())}, .left = {70, 40}}},
                       scratch);
            hasher.add(game->hash());
        }
    } catch (const Error&) {
        hasher.add(false); // to fail alike is to agree
    }
}

std::vector<CompatibilityInfo::File> files_of(const LoadedGame& loaded) {
    constexpr std::size_t most_files = 2000;
    constexpr std::size_t most_bytes = std::size_t{4} << 20;
    std::vector<CompatibilityInfo::File> files;
    for (const FileStamp& source : loaded.sources) {
        if (std::error_code ignored; files.size() < most_files && is_regular_file(source.path, ignored)) {
            files.push_back(
                {loaded.inner_path(source.path).generic_string(),
                 hash_bytes(read_head(source.path, std::min<std::uintmax_t>(most_bytes, source.size)), source.size)});
        }
    }
    return files;
}

std::string differing_files(const CompatibilityInfo& host, const CompatibilityInfo& guest) {
    constexpr std::size_t most_named = 5;
    std::vector<std::string> names;
    for (const auto& [one, other] : {std::pair(&host, &guest), std::pair(&guest, &host)}) {
        for (const CompatibilityInfo::File& file : one->files) {
            if (names.size() < most_named && std::ranges::count(other->files, file) == 0 &&
                std::ranges::count(names, file.path) == 0) {
                names.push_back(file.path);
            }
        }
    }
    return names.empty() ? "" : fmt::format(": {}", fmt::join(names, ", "));
}

} // namespace

CompatibilityInfo compatibility_of(const LoadedGame& loaded, std::string version, JobPool& jobs) {
    Hasher hasher;
    test_arithmetic(hasher);
    test_game(hasher, *loaded.content, jobs);
    return {std::move(version), loaded.identity, files_of(loaded), hasher.result()};
}

std::optional<Error> mismatch(const CompatibilityInfo& host, const CompatibilityInfo& guest) {
    if (host.version != guest.version) {
        return Error(fmt::format("the version differs: the host has Tickyard {}, and the guest {}", host.version,
                                 guest.version));
    }
    if (!host.game.same_game(guest.game)) {
        return Error(fmt::format("the game files differ: the host plays '{}', and the guest '{}'", host.game.name,
                                 guest.game.name));
    }
    if (host.game.fingerprint != guest.game.fingerprint) {
        return Error("the game files differ" + differing_files(host, guest),
                     in_browser ? "use the same page as the host, or one exported from the host's files"
                                : "copy the host's folder. Line ends count too");
    }
    if (host.self_test != guest.self_test) {
        return Error("the determinism self-test differs: the same files and input give another result on each machine",
                     "use the same build on both, and try 'tickyard play GAME --sync-test'");
    }
    return std::nullopt;
}

} // namespace tickyard::net
