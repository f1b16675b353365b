#include "export/game_program.h"

#include "core/disk.h"
#include "core/os/os.h"
#include "core/seal.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

namespace tickyard {
namespace {

constexpr std::size_t slot_digits = 10;

/// It ends with the pack's place and size. It is volatile so that the compiler neither assumes it blank nor makes a
/// second copy of it.
const volatile char pack_slot[] = "Tickyard " TICKYARD_VERSION " engine, whose game is at 00000000000000000000";

std::string slot_text() {
    std::string text(sizeof pack_slot - 1, ' ');
    std::copy_n(pack_slot, text.size(), text.begin());
    return text;
}

} // namespace

std::string program_of(const GamePack& pack, std::string engine, const std::string& name) {
    const std::string blank = slot_text();
    const std::size_t start = engine.find(blank);
    if (start == std::string::npos) {
        throw Error(fmt::format("{} is not the engine of Tickyard " TICKYARD_VERSION, name),
                    "take the folder 'runtime' from this version's zip or tarball, or build it again");
    }
    assert(engine.find(blank, start + 1) == std::string::npos);
    const std::string bytes = bytes_of(pack);
    if (engine.size() + bytes.size() + blank_seal.size() > largest_file) {
        throw Error(fmt::format("the program would be larger than {} MB", largest_file >> 20),
                    "use fewer or smaller pictures, sounds and models");
    }
    engine.replace(start + blank.size() - 2 * slot_digits, 2 * slot_digits,
                   fmt::format("{:0{}}{:0{}}", engine.size(), slot_digits, bytes.size(), slot_digits));
    return engine.append(bytes).append(blank_seal);
}

std::optional<GamePack> own_pack() {
    const std::string text = slot_text();
    const auto number = [&](std::size_t from_end) {
        return static_cast<std::size_t>(parse_whole(text.substr(text.size() - from_end, slot_digits)).value_or(0));
    };
    const std::size_t size = number(slot_digits);
    if (size == 0) {
        return std::nullopt;
    }
    const std::filesystem::path file = os::program_file();
    const std::string whole = read_file(file);
    const std::size_t start = std::min(number(2 * slot_digits), whole.size());
    if (whole.size() - start < size) {
        throw Error(fmt::format("{} is cut short", display_path(file)), "copy it again from where it came from");
    }
    return parse_pack(std::string_view(whole).substr(start, size), display_path(file));
}

} // namespace tickyard
