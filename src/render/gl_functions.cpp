#include "render/gl_functions.h"

#include <SDL.h>

namespace tickyard::gl {

bool load_functions() {
    bool complete = true;
#ifndef __EMSCRIPTEN__
    const auto load = [&complete]<class Function>(Function*& function, const char* name) {
        function = reinterpret_cast<Function*>(SDL_GL_GetProcAddress(name));
        complete = complete && function != nullptr;
    };
#define TICKYARD_GL_LOAD(name) load(name, #name);
    TICKYARD_GL_FUNCTIONS(TICKYARD_GL_LOAD)
#undef TICKYARD_GL_LOAD
#endif
    return complete;
}

} // namespace tickyard::gl
