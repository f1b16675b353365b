if(EMSCRIPTEN)
    set(folders . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file filesystem/emscripten joystick
        joystick/emscripten locale locale/emscripten sensor sensor/dummy stdlib thread thread/generic timer timer/unix video
        video/emscripten video/yuv2rgb haptic haptic/dummy render render/opengles2 render/software loadso/dlopen)
    list(TRANSFORM folders REPLACE "(.+)" "src/\\1/*.c")
    library(sdl libsdl2 HEADERS include SOURCES ${folders})
    return()
endif()

# A desktop needs SDL's own script, which finds the headers of X11, Wayland and the sound servers. SDL opens those
# libraries as it runs, so the program starts wherever one of each is installed.
use_source(libsdl2 source)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(SDL_STATIC ON)
set(SDL2_DISABLE_INSTALL ON)
set(SDL2_DISABLE_UNINSTALL ON)
set(SDL2_DISABLE_SDL2MAIN ON)
foreach(unused SHARED TEST RENDER HAPTIC POWER VULKAN KMSDRM DIRECTFB RPI VIVANTE OSS JACK ESD ARTS NAS SNDIO FUSIONSOUND
        LIBSAMPLERATE HIDAPI_LIBUSB RENDER_D3D)
    set(SDL_${unused} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${source} sdl EXCLUDE_FROM_ALL)
target_compile_definitions(SDL2-static INTERFACE SDL_MAIN_HANDLED)
get_target_property(headers SDL2-static INTERFACE_INCLUDE_DIRECTORIES)
list(FILTER headers EXCLUDE REGEX INSTALL_INTERFACE)
set_target_properties(SDL2-static PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${headers}")
add_library(library::sdl ALIAS SDL2-static)
set_property(GLOBAL APPEND PROPERTY tickyard_libraries SDL2-static)
