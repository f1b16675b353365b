#include "host/folders.h"

#include "core/disk.h"
#include "core/os/os.h"

#include <SDL.h>

#include <memory>

namespace tickyard {
namespace {

std::filesystem::path take_path(char* text, const char* fallback) {
    const std::unique_ptr<char, decltype(&SDL_free)> owned(text, SDL_free);
    return owned ? owned.get() : fallback;
}

} // namespace

std::filesystem::path program_folder() {
    const std::filesystem::path own = take_path(SDL_GetBasePath(), ".");
    const std::filesystem::path installed = normal_path(own / "../share/tickyard");
    std::error_code ignored;
    return !is_directory(own / "examples", ignored) && is_directory(installed, ignored) ? installed : own;
}

std::filesystem::path data_folder() {
    return take_path(SDL_GetPrefPath(nullptr, "tickyard"), "tickyard-data");
}

std::filesystem::path projects_folder() {
    return os::documents_folder() / "Tickyard";
}

std::filesystem::path unused_path(const std::filesystem::path& wanted) {
    std::filesystem::path path = wanted;
    std::error_code ignored;
    for (int number = 2; exists(path, ignored); ++number) {
        path = wanted.string() + "-" + std::to_string(number);
    }
    return path;
}

} // namespace tickyard
