#pragma once

#include "app/commands.h"

#include <CLI/CLI.hpp>

namespace tickyard {

/// A program's commands. Its help, its manual page and its completions all come from here.
class CommandLine {
public:
    /// Returns the exit status, or throws an Error.
    using Action = std::function<int()>;
    using Respelling = std::function<void(std::vector<std::string>&)>;

    CommandLine(const std::string& name, const std::string& description, const std::string& version);

    CLI::App& app() { return app_; }

    /// The caller adds its options.
    CLI::App& add(const std::string& name, const std::string& help, Action action);

    template <class Options>
    void add(const std::string& name, const std::string& help, void (*declare)(CLI::App&, Options&),
             std::type_identity_t<std::function<int(const Options&)>> action, Options defaults = {}) {
        const auto options = std::make_shared<Options>(std::move(defaults));
        declare(add(name, help, [options, run = std::move(action)] { return run(*options); }), *options);
    }

    /// Those that any game has: `play`, `host`, `join`, `relay`, `test` and `solve`. `loader` is asked for once the
    /// options have been read.
    void add_playing(const std::function<const Loader&()>& loader, const std::optional<OwnGame>& own);

    /// The arguments leave out the program's own name. `respell` may rewrite them first. Returns 0, 1 when a file, an
    /// expectation or the game is at fault, or 2 for a bad command line.
    int run(std::vector<std::string> arguments, const Respelling& respell, const Action& with_no_command);

    /// All of a program that has one game: those commands, with `play` if none is named.
    int run_own_game(const Loader& loader, const OwnGame& own, std::vector<std::string> arguments);

private:
    int dispatch(std::vector<std::string> arguments, const Respelling& respell, const Action& with_no_command);

    CLI::App app_;
    std::map<std::string, Action> actions_;
};

} // namespace tickyard
