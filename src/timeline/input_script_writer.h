// The lines of .play files.
#pragma once

#include "sim/content.h"

#include <filesystem>

namespace tickyard {

/// The lines that turn one tick's input into the next's. `lead` is their frame and player.
std::string input_lines(const std::string& lead, Input& held, const Input& input, std::vector<Outcome> outcomes = {});

/// The same for all players. `outcomes` are of all their commands.
std::string tick_lines(int frame, std::span<Input> held, std::span<const Input> inputs,
                       std::span<const Outcome> outcomes);

/// Empty for a value that no line can hold.
std::string expect_line(int frame, const std::string& path, const Value& value);

std::string quoted_path(const std::filesystem::path& path);
std::string setup_lines(const Setup& setup);

} // namespace tickyard
