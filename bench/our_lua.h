#pragma once

#include "games.h"
#include "race.h"

#include "objects/objects.h"

namespace tickyard::bench {

/// A Lua game, each of whose ticks has a clone and a hash, as in a window.
class OurLua {
public:
    explicit OurLua(const std::string& code) {
        MemoryFiles files(std::map<std::string, std::string>{{"game.lua", code}});
        content_ = load_with(objects::kind().load, files, "game.lua");
        game = content_->start({});
    }

    void tick() {
        before = game->clone();
        Tick tick{jobs_};
        game->step(inputs_, tick);
        keep(static_cast<float>(game->hash()));
    }

    std::string digest() {
        Tick tick{jobs_};
        game->clone()->step(std::array{Input{.commands = {"lua digest()"}}}, tick);
        return tick.outcomes.at(0).reason;
    }

    std::unique_ptr<Game> game;
    std::unique_ptr<Game> before;

private:
    std::shared_ptr<const Content> content_;
    JobPool jobs_{1};
    std::vector<Input> inputs_{1};
};

} // namespace tickyard::bench
