// The entry points of libFuzzer. TICKYARD_FUZZ names the target, and TICKYARD_FUZZ_SEEDS a folder for its seeds, which
// is filled if it is not there.
#include "core/assert.h"
#include "core/disk.h"
#include "fuzz/mutator.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names them
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using namespace tickyard;

fuzz::Target target;
std::optional<fuzz::Mutator> mutator;

std::string_view bytes_of(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

std::string changed_bytes(std::string bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 64);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
    return bytes;
}

std::vector<std::string> seeds_in(const std::filesystem::path& folder) {
    constexpr int ticks_of_a_play = 700;
    if (!exists(folder)) {
        for (const std::string& seed : target.seeds(ticks_of_a_play)) {
            OutputFile(folder / fmt::format("{:016x}", std::hash<std::string>()(seed))).write(seed);
        }
    }
    std::vector<std::string> seeds;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
        seeds.push_back(read_file(file));
    }
    return seeds;
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    asserts_enabled = true;
    const char* name = std::getenv("TICKYARD_FUZZ");
    const char* folder = std::getenv("TICKYARD_FUZZ_SEEDS");
    const std::vector<fuzz::Target> all = fuzz::targets();
    const auto found = std::ranges::find(all, name != nullptr ? name : "", &fuzz::Target::name);
    if (found == all.end()) {
        for (const fuzz::Target& each : all) {
            fmt::print("{}\n", each.name);
        }
        std::exit(name != nullptr ? 2 : 0);
    }
    target = *found;
    mutator.emplace(target.form, folder != nullptr ? seeds_in(folder) : std::vector<std::string>(), changed_bytes);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Inputs that are refused at once would crowd out those that go on to be played, so only some are kept.
    const bool taken = target.run_input(bytes_of(data, size));
    return taken || std::hash<std::string_view>()(bytes_of(data, size)) % 4 == 0 ? 0 : -1;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    return mutator->mutated(bytes_of(data, size), seed).copy(reinterpret_cast<char*>(data), most);
}
// NOLINTEND(readability-identifier-naming)
