#include "host/session_saves.h"

#include "timeline/test_writer.h"

#include <fmt/format.h>

namespace tickyard {

bool save_game(Session& session, const std::filesystem::path& file) {
    return session.attempt([&] { write_save(file, session.run().save()); });
}

void quick_save(Session& session) {
    const std::filesystem::path file = session.game_data().quick_save(session.run().setup().fly);
    // As at a title screen, where it would only replace a real one.
    if (std::error_code ignored; session.timeline().is_unplayed() && std::filesystem::exists(file, ignored)) {
        session.notices().warn("Nothing has been played yet, so the quick save stays as it is");
    } else if (save_game(session, file)) {
        fmt::print(stderr, "Saved {}\n", display_path(file));
        session.notices().say(session.online() != nullptr ? "Saved. 'host --load' goes on from it"
                              : in_browser                ? "Saved. Load comes back here"
                                                          : "Saved. F9 comes back here");
    }
}

void quick_load(Session& session) {
    const std::filesystem::path file = session.game_data().quick_save(session.run().setup().fly);
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        session.notices().warn("There is no quick save of this game yet: F5 makes one");
    } else if (session.load(file)) {
        session.notices().say("Loaded the quick save");
    }
}

void save_as_test(Session& session) {
    // It plays the whole game again, which the others would have to wait for.
    if (session.online() != nullptr && session.online()->peer().phase() != net::Peer::Phase::over) {
        session.notices().warn("A test can be saved once the online game has ended");
        return;
    }
    session.attempt([&] {
        // Beside the game, unless that is among the examples or has been moved away.
        const std::filesystem::path folder =
            session.is_example() || !std::filesystem::exists(session.run().loaded().file)
                ? std::filesystem::path()
                : session.run().loaded().file.parent_path();
        session.notices().announce(
            fmt::format("Wrote the test {}", display_path(write_test(session.timeline(), folder))));
    });
}

} // namespace tickyard
