#include "tickyard/app/program.h"

#include "app/command_line.h"
#include "app/report.h"
#include "core/os/os.h"
#include "core/text.h"
#include "sim/game_wrapper.h"
#include "sim/probe.h"

#include <fmt/core.h>

#include <set>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

/// Turns whatever a user's tick throws into an Error, which pauses the window and fails only its own test.
class GuardedGame final : public GameWrapper {
public:
    explicit GuardedGame(std::unique_ptr<Game> own) : GameWrapper(std::move(own)) {}

    void step(std::span<const Input> inputs, Tick& tick) override {
        try {
            inner_->step(inputs, tick);
        } catch (const Error&) {
            throw;
        } catch (const std::exception& other) {
            throw Error(fmt::format("step threw: {}", other.what()));
        }
    }

    std::unique_ptr<Game> clone() const override { return std::make_unique<GuardedGame>(inner_->clone()); }
};

/// The second of two fields with one name would be loaded from the first.
void refuse_repeated_names(const Value& state) {
    std::set<std::string> seen;
    for (const auto& [path, value] : leaves_of(state)) {
        if (!seen.insert(path).second) {
            throw Error(fmt::format("two fields of the state are both called '{}'", path));
        }
    }
}

class OwnContent final : public Content {
public:
    explicit OwnContent(const Program& program) : program_(program) {
        info_ = {.title = program.title.empty() ? program.name : program.title,
                 .summary = "a game in C++",
                 .player_limit = program.players};
    }

    std::vector<Control> controls(const Setup& /*setup*/) const override { return program_.controls; }

    std::unique_ptr<Game> start(const Setup& setup) const override {
        if (setup.players > program_.players) {
            throw Error(fmt::format("{} is for {} at most", info_.title, counted(program_.players, "player")));
        }
        std::unique_ptr<Game> game = program_.start({setup.players, setup.seed, setup.level, setup.saved});
        if (!game) {
            throw Error("Program::start gave no game");
        }
        refuse_repeated_names(game->save());
        return std::make_unique<GuardedGame>(std::move(game));
    }

private:
    const Program& program_;
};

class OwnLoader final : public Loader {
public:
    explicit OwnLoader(const Program& program)
        : name_(program.name), version_(program.version), content_(std::make_shared<OwnContent>(program)) {}

    std::map<std::string, fs::path> examples() const override { return {}; }

    /// A .play file names the game as a path from itself, of which only the end matters.
    fs::path find(const std::string& game, const fs::path& /*base*/) const override {
        if (typed_path(game).filename() != name_) {
            throw Error(fmt::format("'{}' is neither a test nor the name of this program's game", game),
                        fmt::format("a .play file for it starts with 'game {}'", name_));
        }
        return name_;
    }

    LoadedGame load(const fs::path& /*file*/, Diagnostics& /*diagnostics*/) const override {
        return {content_,
                {std::string(own_kind), name_, content_->info().title, hash_bytes(version_, hash_bytes(name_))},
                name_};
    }

private:
    std::string name_;
    std::string version_;
    std::shared_ptr<const Content> content_;
};

void check_program(const Program& program) {
    if (program.name.empty() || shell_word(program.name) != program.name ||
        program.name.find_first_of("/.") != std::string::npos) {
        throw Error("Program::name must be one word of letters, digits, - and _");
    }
    if (!program.start) {
        throw Error("Program::start is not set");
    }
    if (program.players < 1 || program.players > most_players) {
        throw Error(fmt::format("Program::players must be from 1 to {}", most_players));
    }
}

} // namespace

int run(const Program& program, int argc, const char* const* argv) {
    try {
        check_program(program);
    } catch (const Error& error) {
        report(error);
        return 1;
    }
    const OwnLoader loader(program);
    CommandLine line(program.name, program.title,
                     fmt::format("{} {} (tickyard {})", program.name, program.version, TICKYARD_VERSION));
    return line.run_own_game(loader, {program.name, program.name, program.version}, os::start_program(argc, argv));
}

} // namespace tickyard
