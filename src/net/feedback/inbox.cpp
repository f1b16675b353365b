#include "net/feedback/inbox.h"

#include "core/binary.h"
#include "core/disk.h"
#include "core/text.h"
#include "tickyard/core/fields.h"
#include "timeline/recorder.h"

#include <fmt/core.h>

namespace tickyard::net {
namespace {

namespace fs = std::filesystem;

/// What a file takes of the disk, however little is in it.
constexpr std::int64_t cost_of_a_file = 4096;

constexpr std::string_view half_ending = ".part";

/// Nothing if there is no such file.
std::optional<std::int64_t> size_on_disk(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    return error ? std::nullopt : std::optional(static_cast<std::int64_t>(size));
}

Parcel parcel_in(std::string_view message) {
    try {
        std::uint64_t values_left = 10 * Parcel::most_parts;
        auto parcel = from_value<Parcel>(decode_value(message, values_left));
        ByteReader::require(is_digest(parcel.secret) && parcel.parts.size() <= Parcel::most_parts);
        return parcel;
    } catch (const Error&) {
        throw Error("it is not in a form that this collector reads");
    }
}

} // namespace

Inbox::Inbox(fs::path folder, Limits limits)
    : folder_(std::move(folder)), limits_(limits),
      arrivals_(limits.replays_a_minute / 60.0, static_cast<double>(limits.replays_a_minute)) {
    std::error_code ignored;
    fs::create_directories(store_.folder(), ignored);
    if (!is_writable(store_.folder()) || !fs::is_directory(store_.folder(), ignored)) {
        throw Error(fmt::format("cannot write in {}", display_path(folder_)));
    }
    for (const fs::path& file : std::vector<fs::path>(fs::recursive_directory_iterator(folder_), {})) {
        if (file.extension() == half_ending && is_digest(file.stem().stem().string())) {
            fs::remove(file, ignored);
        } else if (const std::optional<std::int64_t> size = size_on_disk(file)) {
            used_bytes_ += *size + cost_of_a_file;
        }
    }
}

std::int64_t Inbox::append(const fs::path& file, const Parcel::Part& part, std::int64_t most) {
    const std::optional<std::int64_t> size = size_on_disk(file);
    const std::int64_t had = size.value_or(0);
    if (part.offset < 0 || part.offset > had || had - part.offset >= std::ssize(part.bytes)) {
        return had;
    }
    const std::string_view rest = std::string_view(part.bytes).substr(static_cast<std::size_t>(had - part.offset));
    const std::int64_t cost = std::ssize(rest) + (size ? 0 : cost_of_a_file);
    if (had + std::ssize(rest) > most) {
        throw Error("it is longer than the collector takes");
    }
    if (used_bytes_ + cost > limits_.disk_bytes) {
        throw Error("the collector is full");
    }
    used_bytes_ += cost;
    try {
        OutputFile output(file, OutputFile::Mode::append);
        output.write(rest);
        output.flush();
    } catch (const Error&) {
        throw Error("the collector cannot write to its disk"); // the sender is not told its paths
    }
    return had + std::ssize(rest);
}

std::int64_t Inbox::add_to_replay(const fs::path& replay, const Parcel::Part& part, Seconds now) {
    const bool is_new = !size_on_disk(replay) && part.offset == 0 && !part.bytes.empty();
    if (is_new && !part.bytes.starts_with("TICKYARDreplay  ")) {
        throw Error("it is no replay");
    }
    if (is_new && arrivals_.left(now) < 1) {
        throw Error("the collector is busy");
    }
    const std::int64_t size = append(replay, part, limits_.replay_bytes);
    arrivals_.spend(is_new ? 1 : 0);
    new_replays_ += is_new ? 1 : 0;
    return size;
}

std::int64_t Inbox::add_to_file(const fs::path& replay, const Parcel::Part& part) {
    if (!is_digest(part.file) || part.size < 0 || part.size > std::int64_t{Recorder::most_carried}) {
        throw Error("it is no file of a game");
    }
    const fs::path whole = store_.folder() / part.file;
    const fs::path half = fmt::format("{}.{}{}", whole.string(), replay.stem().string(), half_ending);
    std::error_code ignored;
    const auto drop_half = [&] {
        const std::optional<std::int64_t> size = size_on_disk(half);
        used_bytes_ -= size && fs::remove(half, ignored) ? *size + cost_of_a_file : 0;
    };
    if (const std::optional<std::int64_t> size = size_on_disk(whole)) {
        drop_half();
        return *size;
    }
    const std::int64_t size = size_on_disk(replay) ? append(half, part, part.size) : 0;
    if (size == part.size) {
        if (digest_of(size > 0 ? read_file(half) : "") != part.file) {
            drop_half();
            throw Error("a file of the game was damaged on its way");
        }
        size > 0 ? fs::rename(half, whole, ignored) : write_file(whole, "");
    }
    return size;
}

Receipt Inbox::take(std::string_view message, Seconds now) {
    try {
        const Parcel parcel = parcel_in(message);
        // Whoever reads a report sees this name, and cannot work the secret out from it.
        const fs::path replay = folder_ / (digest_of(parcel.secret).substr(0, 12) + ".replay");
        Receipt receipt;
        for (const Parcel::Part& part : parcel.parts) {
            receipt.sizes.push_back(part.file.empty() ? add_to_replay(replay, part, now) : add_to_file(replay, part));
        }
        return receipt;
    } catch (const Error& error) {
        return {.refusal = error.what()};
    }
}

} // namespace tickyard::net
