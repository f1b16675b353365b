#include "net/online/local_input.h"

#include "core/text.h"
#include "net/online/input_packet.h"

#include <fmt/core.h>

namespace tickyard::net {

Input LocalInput::fit_to_send(Input input, Player& player) {
    for (std::string& command : std::exchange(input.commands, {})) {
        if (!is_sendable(command)) {
            refusals_.push_back(fmt::format("'{}' was not sent: online a command is one line of under {} bytes",
                                            printable(command.substr(0, 30)), most_command_bytes));
        } else if (!hosting_ && content_.info().is_debug_command(command)) {
            refusals_.push_back(fmt::format("'{}' was not sent: debug commands are the host's alone", command));
        } else {
            player.commands.push_back(std::move(command));
        }
    }
    for (std::size_t size = 0; !player.commands.empty(); player.commands.pop_front()) {
        size += player.commands.front().size() + 1;
        if (size > most_command_bytes) {
            break;
        }
        input.commands.push_back(std::move(player.commands.front()));
    }
    input.actions.resize(std::min(input.actions.size(), most_actions));
    if (input.text.size() > most_typed_bytes || !is_sendable(input.text)) {
        refusals_.push_back(
            fmt::format("typing was not sent: online a tick takes up to {} bytes of it", most_typed_bytes));
        input.text.clear();
    }
    player.held = held_part(input);
    return input;
}

void LocalInput::sample(InputLog& log, std::span<const int> seats, int frame, const Source& source) {
    if (seats.empty() || log.end(seats.front()) > frame + delay_) {
        return;
    }
    std::vector<Input> inputs = source(frame);
    inputs.resize(seats.size());
    for (std::size_t index = 0; index < seats.size(); ++index) {
        log.fill(seats[index], frame + delay_, players_[index].held);
        log.add(seats[index], fit_to_send(std::move(inputs[index]), players_[index]));
    }
}

} // namespace tickyard::net
