// The smallest changes to one line of a layout. All else on it stays as it was typed.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tickyard::edit {

/// Each key in lower case, with its value, in their order.
std::vector<std::pair<std::string, std::string>> arguments_of(const std::string& line);

std::optional<std::string> argument_of(const std::string& line, std::string_view key);

/// A new one goes after the last, and a value gets quotes if it needs them.
void set_argument(std::string& line, std::string_view key, std::string_view value);

/// One of the numbers between a value's commas, counting from 0.
void set_part(std::string& line, std::string_view key, int part, std::string_view number);

void remove_argument(std::string& line, std::string_view key);

/// The line must have one.
void set_name(std::string& line, std::string_view name);

std::string without_comment(const std::string& line);

} // namespace tickyard::edit
