#include "host/folders.h"

#include <SDL.h>

#include <memory>

namespace tickyard {

std::filesystem::path program_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> path(SDL_GetBasePath(), SDL_free);
    return path ? path.get() : ".";
}

} // namespace tickyard
