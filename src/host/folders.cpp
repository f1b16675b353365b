#include "host/folders.h"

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
    return take_path(SDL_GetBasePath(), ".");
}

std::filesystem::path data_folder() {
    return take_path(SDL_GetPrefPath(nullptr, "tickyard"), "tickyard-data");
}

} // namespace tickyard
