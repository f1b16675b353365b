// The target for what a collector is sent.
#include "core/binary.h"
#include "fuzz/exercise.h"
#include "fuzz/samples.h"
#include "fuzz/target.h"
#include "net/feedback/inbox.h"
#include "tickyard/core/fields.h"

namespace tickyard::fuzz {
namespace {

std::vector<std::string> parcel_seeds(int /*ticks*/) {
    net::Parcel parcel{digest_of("secret"), {{.bytes = "TICKYARDreplay  and more"}}};
    std::vector seeds{input_of(0, encode_value(to_value(parcel)))};
    parcel.parts.push_back({digest_of("a file"), 6, 0, "a f"});
    parcel.parts.push_back({digest_of("a file"), 6, 2, "file"});
    seeds.push_back(input_of(0, encode_value(to_value(parcel))));
    return seeds;
}

bool run_parcel(std::size_t /*choice*/, std::string_view payload) {
    namespace fs = std::filesystem;
    constexpr std::int64_t disk_bytes = 30'000;
    const fs::path folder = sample_path("inbox");
    fs::remove_all(folder);
    net::Inbox inbox(folder, {.replay_bytes = 1000, .disk_bytes = disk_bytes});
    const bool was_taken = inbox.take(payload, 0).refusal.empty();
    inbox.take(payload, 1);
    std::uintmax_t size = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        size += entry.is_regular_file() ? entry.file_size() : 0;
        const std::string name = entry.path().filename().string();
        require(!is_digest(name) || FileStore(folder).get(name).has_value(), "a stored file has its own digest");
    }
    require(size <= disk_bytes, "the inbox keeps to its limit");
    return was_taken;
}

} // namespace

const Target parcel_target{"parcel", Form::value, parcel_seeds, run_parcel};

} // namespace tickyard::fuzz
