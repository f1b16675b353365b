#include "sim/smoke_test.h"

namespace tickyard {

void warn_once(Diagnostics& diagnostics, const Message& message) {
    const auto same = [&](const Diagnostic& each) {
        return each.message == message.text && each.place.line == message.place.line;
    };
    if (std::ranges::none_of(diagnostics.all(), same)) {
        diagnostics.warning(message.place, message.text, message.hint);
    }
}

std::optional<Error> try_view(const Game& game, Scene& scene, const Viewer& viewer) {
    try {
        game.view(scene, viewer);
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    }
}

void smoke_test(const Content& content, Diagnostics& diagnostics) {
    JobPool alone(1);
    Tick tick{alone};
    try {
        const std::unique_ptr<Game> game = content.start({});
        for (int count = 0; count < game->rate(); ++count) {
            game->step(std::vector<Input>(1), tick);
        }
        Scene scene;
        game->view(scene, {});
        std::ranges::move(take_view_warnings(*game), std::back_inserter(tick.messages));
    } catch (const Error& error) {
        diagnostics.error(error, {content.info().title});
    }
    for (const Message& message : tick.messages) {
        if (message.warning) {
            warn_once(diagnostics, message);
        }
    }
}

} // namespace tickyard
