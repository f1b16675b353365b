# The libraries of dependencies.cmake under the same names, built by Emscripten from what tools/web_sources.sh unpacks.
# Their own build scripts are left out: those spend minutes on checks whose answers are fixed here.
enable_language(C)
set(TICKYARD_WEB_SOURCES ${PROJECT_SOURCE_DIR}/build/web-tools/sources CACHE PATH "The libraries' sources")
set(made ${PROJECT_BINARY_DIR}/libraries)

add_compile_options(-msimd128 -fwasm-exceptions -ffp-contract=off)
add_link_options(-fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)

# web_library(ALIAS FOLDER [HEADERS folder...] [SOURCES glob...] [DEFINES name...]), with paths from the FOLDER.
function(web_library alias folder)
    cmake_parse_arguments(PARSE_ARGV 2 library "" "" "HEADERS;SOURCES;DEFINES")
    foreach(paths library_HEADERS library_SOURCES)
        list(TRANSFORM ${paths} PREPEND ${TICKYARD_WEB_SOURCES}/${folder}/ REGEX "^[^/]")
    endforeach()
    if(library_SOURCES)
        file(GLOB sources ${library_SOURCES})
        add_library(${folder} STATIC ${sources})
        target_include_directories(${folder} SYSTEM PUBLIC ${library_HEADERS})
        target_compile_definitions(${folder} PRIVATE ${library_DEFINES})
        target_compile_options(${folder} PRIVATE -w)
        set_target_properties(${folder} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17 EXPORT_COMPILE_COMMANDS OFF)
    else()
        add_library(${folder} INTERFACE)
        target_include_directories(${folder} SYSTEM INTERFACE ${library_HEADERS})
    endif()
    add_library(${alias} ALIAS ${folder})
endfunction()

foreach(provided Threads::Threads PkgConfig::gles)
    add_library(${provided} INTERFACE IMPORTED)
endforeach()

web_library(fmt::fmt fmtlib HEADERS include SOURCES src/format.cc)
web_library(nlohmann_json::nlohmann_json nlohmann-json3 HEADERS single_include)
web_library(PkgConfig::highway highway HEADERS . SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
web_library(PkgConfig::xxhash xxhash HEADERS . SOURCES xxhash.c)
web_library(PkgConfig::zstd libzstd HEADERS lib SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
    DEFINES ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_LIB_DEPRECATED=0)
web_library(PkgConfig::yaml libyaml HEADERS include SOURCES src/*.c
    DEFINES _GNU_SOURCE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

# unit(NAME GLOB...) writes a source that includes these files. One large unit compiles far sooner than many small.
function(unit name)
    cmake_parse_arguments(PARSE_ARGV 1 unit "" "EXCEPT;TEXT" "")
    list(TRANSFORM unit_UNPARSED_ARGUMENTS PREPEND ${TICKYARD_WEB_SOURCES}/)
    file(GLOB sources ${unit_UNPARSED_ARGUMENTS})
    if(unit_EXCEPT)
        list(FILTER sources EXCLUDE REGEX ${unit_EXCEPT})
    endif()
    list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"")
    list(JOIN sources "\n" lines)
    file(CONFIGURE OUTPUT ${made}/${name} CONTENT "${unit_TEXT}\n${lines}\n" @ONLY)
endfunction()

web_library(PkgConfig::box2d box2d HEADERS include src SOURCES src/collision/*.cpp src/common/*.cpp src/dynamics/*.cpp)

web_library(PkgConfig::imgui imgui HEADERS . SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
target_link_libraries(imgui PRIVATE libstb)

# As C++, like the native one. Debian's luaconf.h wants the name of the platform.
file(CONFIGURE OUTPUT ${made}/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"wasm32\"\n")
unit(lua.cpp lua5.4/src/l*.c EXCEPT "/luac?.c$" TEXT "#define LUA_CORE\n#define LUA_LIB\n#define ltable_c\n#define lvm_c")
web_library(PkgConfig::lua lua5.4 HEADERS src ${made} SOURCES ${made}/lua.cpp DEFINES LUA_COMPAT_5_3)

file(CONFIGURE OUTPUT ${made}/stb_vorbis.h CONTENT "#define STB_VORBIS_HEADER_ONLY\n#include <stb_vorbis.c>\n")
unit(stb.c libstb/stb_image.h libstb/stb_image_write.h libstb/stb_rect_pack.h libstb/stb_truetype.h)
web_library(PkgConfig::stb libstb HEADERS . ${made} SOURCES ${made}/stb.c stb_vorbis.c DEFINES STB_IMAGE_IMPLEMENTATION
    STB_IMAGE_WRITE_IMPLEMENTATION STB_RECT_PACK_IMPLEMENTATION STB_TRUETYPE_IMPLEMENTATION)

unit(tiny_gltf.cpp tinygltf/tiny_gltf.h)
web_library(PkgConfig::tinygltf tinygltf HEADERS . SOURCES ${made}/tiny_gltf.cpp DEFINES TINYGLTF_IMPLEMENTATION)
target_link_libraries(tinygltf PRIVATE libstb nlohmann-json3)

set(VERSION 1.0)
set(SODIUM_LIBRARY_VERSION_MAJOR 10)
set(SODIUM_LIBRARY_VERSION_MINOR 0)
configure_file(${TICKYARD_WEB_SOURCES}/libsodium/src/libsodium/include/sodium/version.h.in ${made}/sodium/version.h)
set(sodium *.c */*.c */*/*.c */*/*/*.c)
list(TRANSFORM sodium PREPEND src/libsodium/*/)
web_library(PkgConfig::sodium libsodium HEADERS src/libsodium/include src/libsodium/include/sodium ${made} ${made}/sodium
    SOURCES ${sodium} DEFINES CONFIGURED NATIVE_LITTLE_ENDIAN _GNU_SOURCE)

set(sdl . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file filesystem/emscripten joystick
    joystick/emscripten locale locale/emscripten sensor sensor/dummy stdlib thread thread/generic timer timer/unix video
    video/emscripten video/yuv2rgb haptic haptic/dummy render render/opengles2 render/software loadso/dlopen)
list(TRANSFORM sdl REPLACE "(.+)" "src/\\1/*.c")
web_library(PkgConfig::sdl libsdl2 HEADERS include SOURCES ${sdl} DEFINES _GNU_SOURCE)
