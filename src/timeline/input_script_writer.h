// The lines of .play files.
#pragma once

#include "sim/content.h"

#include <filesystem>

namespace tickyard {

/// The lines that turn one tick's input into the next's. `lead` is their frame and player.
std::string input_lines(const std::string& lead, Input& held, const Input& input, std::vector<Outcome> outcomes = {});

/// Empty for a value that no line can hold.
std::string expect_line(int frame, const std::string& path, const Value& value);

std::string quoted_path(const std::filesystem::path& path);
std::string setup_lines(const Setup& setup);

} // namespace tickyard
