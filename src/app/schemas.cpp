#include "app/commands.h"

namespace tickyard {

// The build puts the files of schemas/ into the program.
std::string_view adventure_schema();
std::string_view character_schema();
std::string_view locale_schema();
std::string_view moves_schema();
std::string_view room_schema();
std::string_view sand_schema();

std::map<std::string, std::string_view> schemas() {
    return {{"adventure", adventure_schema()}, {"character", character_schema()}, {"locale", locale_schema()},
            {"moves", moves_schema()},         {"room", room_schema()},           {"sand", sand_schema()}};
}

} // namespace tickyard
