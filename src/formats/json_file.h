#pragma once

#include <nlohmann/json.hpp>

namespace tickyard {

/// Throws an Error with the file's name and the line. Its hint is `advice`, unless the text shows a likelier cause.
nlohmann::json parse_json_file(const std::string& name, std::string_view text, std::string_view advice);

} // namespace tickyard
