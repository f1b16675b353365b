#include "host/keepsake.h"

#include "core/disk.h"
#include "core/stored_file.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

constexpr StoredFormat saved_format{"saved", 1};

} // namespace

std::string private_name(const LoadedGame& game) {
    // A game that is built into its program has no files, and is the same from any folder.
    const Hash place = game.sources.empty() ? 0 : hash_bytes(fs::weakly_canonical(fs::absolute(game.file)).string());
    return fmt::format("{}-{:08x}", game.identity.name, place >> 32);
}

Value Keepsake::read(Diagnostics& diagnostics) const {
    try {
        return read_stored_value(file_, saved_format).value_or(Value());
    } catch (const Error& error) {
        std::error_code ignored;
        const fs::path aside = fmt::format("{}.{}.unread", file_.string(),
                                           fs::last_write_time(file_, ignored).time_since_epoch().count() & 0xffffff);
        fs::rename(file_, aside, ignored);
        diagnostics.warning({display_path(file_)}, fmt::format("the game starts with nothing saved: {}", error.what()),
                            "the file is now " + display_path(aside));
        return {};
    }
}

void Keepsake::write(const Value& saved) const {
    write_stored_value(file_, saved_format, saved);
}

} // namespace tickyard
