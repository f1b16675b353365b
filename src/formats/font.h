#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace tickyard {

class Font {
public:
    std::string bytes;
};

/// Gives the bytes of a file whose path starts from the font's own folder, or throws an Error.
using SideFileReader = std::function<std::string(std::string_view path)>;

/// Throws an Error that says what is wrong.
Font read_font(std::string_view name, std::string bytes, const SideFileReader& read_side_file);

} // namespace tickyard
