#include "timeline/input_script_writer.h"

#include "core/json.h"
#include "core/text.h"
#include "sim/sticks.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

/// The buttons and the actions that are held in one input and not in another.
std::string held_only_in(const Input& input, const Input& other) {
    std::string words;
    for (std::size_t index = 0; index < names_of(Button{}).size(); ++index) {
        if (input.buttons.without(other.buttons).has(static_cast<Button>(index))) {
            words += fmt::format(" {}", names_of(Button{})[index]);
        }
    }
    for (const std::string& action : input.actions) {
        words += other.holds(action) ? "" : " " + action;
    }
    return words;
}

} // namespace

std::string input_lines(const std::string& lead, Input& held, const Input& input, std::vector<Outcome> outcomes) {
    std::string lines;
    if (input.present != held.present) {
        lines += fmt::format("{} {}\n", lead, input.present ? "connect" : "disconnect");
    }
    held.present = input.present;
    if (!input.present) {
        return lines;
    }
    if (const std::string released = held_only_in(held, input); !released.empty()) {
        lines += fmt::format("{} release{}\n", lead, released);
    }
    if (const std::string pressed = held_only_in(input, held); !pressed.empty()) {
        lines += fmt::format("{} press{}\n", lead, pressed);
    }
    if (input.left != held.left) {
        lines += fmt::format("{} stick left {} {}\n", lead, input.left.x, input.left.y);
    }
    if (input.right != held.right) {
        lines += fmt::format("{} stick right {} {}\n", lead, input.right.x, input.right.y);
    }
    if (input.look != Look{}) {
        lines += fmt::format("{} look {} {}\n", lead, short_number(degrees_of(input.look).x),
                             short_number(degrees_of(input.look).y));
    }
    if (input.pointer && input.pointer != held.pointer) {
        lines += fmt::format("{} point {} {}\n", lead, input.pointer->units().x, input.pointer->units().y);
    }
    if (input.wheel != 0) {
        lines += fmt::format("{} wheel {}\n", lead, input.wheel);
    }
    // A line ends with any quote that it types, since a # after one would start a comment.
    for (std::string_view rest = input.text; !rest.empty();) {
        const std::string_view part = rest.substr(0, std::min(rest.find('"'), rest.size() - 1) + 1);
        lines += fmt::format("{} type \"{}\"\n", lead, part);
        rest.remove_prefix(part.size());
    }
    for (const std::string& command : input.commands) {
        lines += fmt::format("{} send {}\n", lead, command);
        if (const auto own = std::ranges::find(outcomes, command, &Outcome::command); own != outcomes.end()) {
            lines += own->result == Outcome::Result::refused ? "+0 expect refused\n" : "";
            outcomes.erase(own);
        }
    }
    held = input;
    return lines;
}

std::string tick_lines(int frame, std::span<Input> held, std::span<const Input> inputs,
                       std::span<const Outcome> outcomes) {
    std::string lines;
    for (std::size_t player = 0; player < held.size(); ++player) {
        std::vector<Outcome> own;
        std::ranges::copy_if(outcomes, std::back_inserter(own),
                             [&](const Outcome& each) { return each.player == static_cast<int>(player); });
        lines += input_lines(held.size() > 1 ? fmt::format("{} p{}", frame, player + 1) : std::to_string(frame),
                             held[player], inputs[player], std::move(own));
    }
    return lines;
}

std::string expect_line(int frame, const std::string& path, const Value& value) {
    if (value.as<double>() != nullptr) {
        return fmt::format("{} expect {} == {} +- 0.05\n", frame, path, short_number(value.number()));
    }
    const std::string text = to_text(value);
    if (value.is_null() || text.find_first_of("\"\r\n") != std::string::npos) {
        return "";
    }
    const bool plain = !text.empty() && text.find_first_of(" \t#+") == std::string::npos;
    return fmt::format(fmt::runtime(plain ? "{} expect {} == {}\n" : "{} expect {} == \"{}\"\n"), frame, path, text);
}

std::string quoted_path(const std::filesystem::path& path) {
    const std::string text = path.generic_string();
    return text.find('#') == std::string::npos ? text : '"' + text + '"';
}

std::string setup_lines(const Setup& setup) {
    std::string lines;
    if (setup.spawn) {
        lines += fmt::format("spawn {}\n", *setup.spawn);
    }
    if (setup.at) {
        lines += fmt::format("at {},{},{}\n", setup.at->x, setup.at->y, setup.at->z);
    }
    if (setup.level) {
        lines += fmt::format("level {}\n", *setup.level);
    }
    if (setup.players > 1) {
        lines += fmt::format("players {}\n", setup.players);
    }
    if (setup.seed != 0) {
        lines += fmt::format("seed {}\n", setup.seed);
    }
    return lines;
}

} // namespace tickyard
