// How a kind of game plugs into the engine. Its folder defines `const objects::Kind& kind()` in its own namespace.
#pragma once

#include "core/files.h"
#include "objects/api/api.h"
#include "sim/content.h"

#include <functional>

namespace tickyard::objects {

class World;

/// One use of a command.
struct CommandCall {
    /// From 0.
    std::size_t player = 0;
    /// In lower case.
    std::string_view name;
    std::string_view arguments;
    /// How the command is written, for a message.
    std::string_view usage;
};

/// A row of a kind's table of commands. Dispatching, the debug menu and the manual all come from that table.
struct Command {
    /// Online, only the host may send a debug command.
    enum class Use : std::uint8_t { debug, play };

    /// `function` returns whether the command applied. To refuse it, it throws an Error before changing anything.
    template <class KindWorld>
    Command(std::string written, std::string explanation, bool (*function)(KindWorld&, const CommandCall&),
            Use used_for = Use::debug)
        : usage(std::move(written)), help(std::move(explanation)), use(used_for),
          run([function](World& world, const CommandCall& call) {
              return function(static_cast<KindWorld&>(world), call);
          }) {}

    std::string_view name() const { return std::string_view(usage).substr(0, usage.find(' ')); }

    /// Its name and then its arguments, such as `paint MATERIAL X Y [RADIUS]`.
    std::string usage;
    std::string help;
    Use use;
    std::function<bool(World&, const CommandCall&)> run;
};

struct Kind {
    /// Saves and replays store this.
    std::string_view name;
    /// What messages call one, such as "sand level".
    std::string_view noun;
    /// Of its main file's name, the usual one first.
    std::vector<std::string_view> endings;
    /// Null if it reported an error.
    std::shared_ptr<const Content> (*load)(Files& files, const std::string& path, Diagnostics& diagnostics) = nullptr;
    std::vector<Command> commands;

    /// What an author does to give one a Lua script.
    std::string_view how_to_add_script;
    /// Adds the functions and callbacks that only its scripts have. `api` is the result.
    void (*add_api)(Api& api) = [](Api& /*api*/) {};

    /// For a kind whose ending another has too: whether a file is of this kind.
    bool (*recognises)(std::string_view bytes) = nullptr;
    /// A file in a folder of this name can be played alone, and its paths then start from the folder above.
    std::string_view parts_folder;

    Api api = [this] {
        Api whole = common_api();
        add_api(whole);
        return whole;
    }();
};

/// The command that runs Lua, which every kind has besides its own.
inline constexpr std::string_view console_command = "lua";

/// The manual's page on commands.
std::string command_reference(std::span<const Kind* const> kinds);

} // namespace tickyard::objects
