#include "host/controls_file.h"

#include "core/disk.h"
#include "core/stored_file.h"
#include "host/keepsake.h"
#include "tickyard/core/fields.h"

namespace tickyard {
namespace {

constexpr StoredFormat controls_format{"controls", 1};

} // namespace

std::filesystem::path controls_file(const std::filesystem::path& data_folder, const LoadedGame& game) {
    return data_folder / "controls" / (private_name(game) + ".controls");
}

Rebindings read_controls(const std::filesystem::path& file) {
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        return {};
    }
    const StoredFile stored = read_stored(read_file(file), controls_format, display_path(file));
    if (stored.blocks.size() != 1) {
        throw Error(display_path(file) + " is cut short");
    }
    return from_value<Rebindings>(stored.blocks.front());
}

void write_controls(const std::filesystem::path& file, const Rebindings& rebindings) {
    StoredWriter writer(controls_format);
    writer.add(to_value(rebindings));
    write_file(file, writer.take());
}

} // namespace tickyard
