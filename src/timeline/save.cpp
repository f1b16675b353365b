#include "timeline/save.h"

#include "core/disk.h"
#include "core/stored_file.h"
#include "tickyard/core/fields.h"

#include "sim/campaign.h"
#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr StoredFormat save_format{"save", 2};

} // namespace

void write_save(const std::filesystem::path& file, const Save& save) {
    write_stored_value(file, save_format, to_value(save));
}

void check_setup(const Setup& setup) {
    if (setup.players < 1 || setup.players > most_players) {
        throw Error(fmt::format("it is for {} players", setup.players));
    }
}

Save read_save(const std::filesystem::path& file) {
    const std::string name = display_path(file);
    const StoredFile stored = read_stored(read_file(file), save_format, name);
    if (stored.blocks.empty()) {
        throw Error(fmt::format("{} is damaged: it is cut short", name), "copy it again from where it came from");
    }
    try {
        if (stored.cut_short) {
            throw Error("it has stray bytes at its end");
        }
        auto save = from_value<Save>(stored.blocks.front());
        check_setup(save.setup);
        return save;
    } catch (const Error& error) {
        throw Error(fmt::format("{} is damaged: {}", name, error.what()));
    }
}

Save read_save(const std::filesystem::path& file, const Identity& game, bool any_game) {
    Save save = read_save(file);
    const bool same_kind = save.identity.kind == game.kind;
    if (!(any_game ? same_kind : save.identity.same_game(game))) {
        const bool by_id = same_kind && !save.identity.id.empty() && !game.id.empty();
        const auto called = [&](const Identity& each) {
            return fmt::format("the {} '{}'{}", each.kind, each.name, by_id ? fmt::format(" (id {})", each.id) : "");
        };
        throw Error(
            fmt::format("{} is a save of {}, not of {}", display_path(file), called(save.identity), called(game)),
            same_kind ? "if that is this game under an old name, --any-game loads it all the same" : "");
    }
    return save;
}

std::unique_ptr<Game> restore(const LoadedGame& loaded, const Save& save) {
    check_level_of(save.state, *loaded.content, loaded.file.filename().string());
    std::unique_ptr<Game> game = loaded.content->restore(save.setup, save.state);
    return save.identity.fingerprint == loaded.identity.fingerprint ? std::move(game)
                                                                    : loaded.content->resume(*game, save.setup);
}

} // namespace tickyard
