#include "formats/font.h"

namespace tickyard {

Font read_font(std::string_view /*name*/, std::string bytes, const SideFileReader& /*read_side_file*/) {
    return {std::move(bytes)};
}

} // namespace tickyard
