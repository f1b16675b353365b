// Linked into a copy of the real program, it works SDL's virtual gamepads by the lines that a test adds to the
// file that VIRTUAL_PADS names: `plug N`, `unplug N`, `button N NAME 0|1` and `axis N NAME VALUE`. It does one line
// for each frame, and counts those done in a file beside that one. For `typing` it counts with y or n, for whether
// text input is on.
#include <SDL.h>

#include <fstream>
#include <map>
#include <sstream>

namespace {

void obey(const std::string& line) {
    static std::map<int, SDL_Joystick*> pads;
    std::string verb;
    int number = 0;
    std::string name;
    Sint16 value = 0;
    std::istringstream(line) >> verb >> number >> name >> value;
    SDL_Joystick*& pad = pads[number];
    if (verb == "plug") {
        pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                         SDL_CONTROLLER_BUTTON_MAX, 0));
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    } else if (verb == "unplug") {
        for (int device = 0; device < SDL_NumJoysticks(); ++device) {
            if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad)) {
                SDL_JoystickDetachVirtual(device);
            }
        }
    } else if (verb == "button") {
        SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(name.c_str()), value != 0 ? 1 : 0);
    } else if (verb == "axis") {
        SDL_JoystickSetVirtualAxis(pad, SDL_GameControllerGetAxisFromString(name.c_str()), value);
    }
}

} // namespace

// The linker's --wrap gives these their names.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" void __real_SDL_GL_SwapWindow(SDL_Window* window);

extern "C" void __wrap_SDL_GL_SwapWindow(SDL_Window* window) {
    // NOLINTEND(readability-identifier-naming)
    static const std::string path = SDL_getenv("VIRTUAL_PADS");
    static std::streamoff read = 0;
    __real_SDL_GL_SwapWindow(window);
    std::ifstream file(path);
    if (std::string line; std::getline(file.seekg(read), line) && !file.eof()) {
        read = file.tellg();
        obey(line);
        std::ofstream(path + ".done", std::ios::app)
            << (line != "typing" ? '.' : (SDL_IsTextInputActive() == SDL_TRUE ? 'y' : 'n'));
    }
}
