#include "objects/kind.h"

#include <fmt/ranges.h>

namespace tickyard::objects {

std::string command_reference(std::span<const Kind* const> kinds) {
    std::string page = fmt::format(R"(# Game commands

A command is a line of text that is sent as part of a player's input. It is therefore replayed, rewound and sent online
just as a button press is. An [input script](input-scripts.md) sends one with `send`, as in `10 send heal`. In the window,
press F4 and type one on the Commands page. `tickyard commands` generates this page.

A command is done, or ignored because it would change nothing, or refused with a reason. A debug command bypasses the
game's rules, so in an online game only the host may send one.

Any game with a Lua script also has the debug command `{} CODE`, which runs Lua before the tick as the console does. Code
that fails changes nothing. A script gets all other commands in `on_command(player, command)`.
)",
                                   console_command);
    for (const Kind* kind : kinds) {
        if (!kind->commands.empty()) {
            page += fmt::format("\n## In any {}\n\n| Command | What it does | Debug |\n|---|---|---|\n", kind->noun);
        }
        for (const Command& command : kind->commands) {
            page += fmt::format("| `{}` | {} | {} |\n", fmt::join(split(command.usage, '|'), "\\|"), command.help,
                                command.use == Command::Use::debug ? "Yes" : "No");
        }
    }
    return page;
}

} // namespace tickyard::objects
