#include "app/commands.h"

namespace tickyard {

/// The build puts the folder schemas/ into the program.
std::map<std::string, std::string_view> schema_files();

std::map<std::string, std::string_view> schemas() {
    std::map<std::string, std::string_view> named;
    for (const auto& [file, text] : schema_files()) {
        named[std::filesystem::path(file).stem().string()] = text;
    }
    return named;
}

} // namespace tickyard
