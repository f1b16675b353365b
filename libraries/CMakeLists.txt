# How each library is built, for every target. Most of their own build scripts are left out: those spend minutes on
# checks whose answers are fixed here, and would choose flags of their own.
include(sources.cmake)
include(pins.cmake)
include(lua_patches.cmake)

set(made ${CMAKE_CURRENT_BINARY_DIR}/made)
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
# The sanitizers check our own code. Libraries do on purpose some of what they report.
add_compile_options(-w -ffp-contract=off -fno-sanitize=all)

# library(NAME PIN [HEADERS folder...] [SOURCES glob...] [EXCEPT regex] [DEFINES name...] [USES target...]) makes the
# target library::NAME. Paths start from the pin's source, whose folder is left in the variable `source`.
function(library name pin)
    cmake_parse_arguments(PARSE_ARGV 2 library "" EXCEPT "HEADERS;SOURCES;DEFINES;USES")
    use_source(${pin} source)
    foreach(paths library_HEADERS library_SOURCES)
        list(TRANSFORM ${paths} PREPEND ${source}/ REGEX "^[^/]")
    endforeach()
    list(TRANSFORM library_HEADERS REPLACE "(.+)" "$<BUILD_INTERFACE:\\1>")
    set(target tickyard_lib_${name})
    if(library_SOURCES)
        file(GLOB sources ${library_SOURCES})
        if(library_EXCEPT)
            list(FILTER sources EXCLUDE REGEX ${library_EXCEPT})
        endif()
        add_library(${target} STATIC ${sources})
        target_include_directories(${target} SYSTEM PUBLIC ${library_HEADERS})
        target_compile_definitions(${target} PRIVATE _GNU_SOURCE ${library_DEFINES})
        target_link_libraries(${target} PRIVATE ${library_USES})
        set_target_properties(${target} PROPERTIES CXX_STANDARD 20)
    else()
        add_library(${target} INTERFACE)
        target_include_directories(${target} SYSTEM INTERFACE ${library_HEADERS})
    endif()
    add_library(library::${name} ALIAS ${target})
    set_property(GLOBAL APPEND PROPERTY tickyard_libraries ${target})
    set(source ${source} PARENT_SCOPE)
endfunction()

# write_source(NAME LINE...) writes a file in the folder `made`.
function(write_source name)
    list(JOIN ARGN "\n" lines)
    file(CONFIGURE OUTPUT ${made}/${name} CONTENT "${lines}\n" @ONLY)
endfunction()

# Three run inside a tick, so each is given our maths in place of the C library's.
library(lua lua5.4 HEADERS ${made}/lua ${CMAKE_CURRENT_SOURCE_DIR} SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/lua.cpp
    USES tickyard_core)
write_patched_lua(${source}/src ${made}/lua)
# As in Lua's own build, `a <= b` falls back on `not (b < a)`.
target_compile_definitions(tickyard_lib_lua PUBLIC LUA_COMPAT_LT_LE)
# We reach into Lua's structures, so where we are checked it is too.
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
    target_compile_options(tickyard_lib_lua PRIVATE -fsanitize=address)
    target_compile_definitions(tickyard_lib_lua PRIVATE LUAI_ASSERT)
endif()
# Its functions have C's linkage and ours C++'s, so only its few variables need other names.
file(GLOB stock_sources ${source}/src/*.c)
list(FILTER stock_sources EXCLUDE REGEX "/luac?.c$")
add_library(tickyard_stock_lua STATIC EXCLUDE_FROM_ALL stock_lua.cpp ${stock_sources})
target_include_directories(tickyard_stock_lua PRIVATE ${source}/src INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tickyard_stock_lua PRIVATE LUA_COMPAT_5_3 $<$<PLATFORM_ID:Linux>:LUA_USE_POSIX>
    lua_ident=stock_ident luaP_opmodes=stock_opmodes luai_ctype_=stock_ctype luaT_typenames_=stock_typenames)
library(box2d box2d HEADERS include src ${CMAKE_CURRENT_SOURCE_DIR} SOURCES src/collision/*.cpp src/common/*.cpp
    src/dynamics/*.cpp ${CMAKE_CURRENT_SOURCE_DIR}/box2d_step/*.cpp EXCEPT "/b2_timer.cpp$" USES tickyard_core)
# Our step stands in for b2World's, so it needs the private members that b2World is a friend of.
target_compile_options(tickyard_lib_box2d PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/box2d_maths.h -fno-access-control
    $<$<CONFIG:Release>:-O3>)
# As one unit, its small functions are inlined across files.
set_target_properties(tickyard_lib_box2d PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# box2d_step/system.cpp has these, and the timer.
set_source_files_properties(${source}/src/common/b2_settings.cpp
    PROPERTIES COMPILE_DEFINITIONS "b2Alloc_Default=unused_alloc;b2Free_Default=unused_free")
# Only its solver, with what that needs, and its convex hulls. Its GJK and EPA are in a header.
library(bullet bullet HEADERS src ${CMAKE_CURRENT_SOURCE_DIR}
    SOURCES src/LinearMath/btAlignedAllocator.cpp src/LinearMath/btConvexHullComputer.cpp src/LinearMath/btQuickprof.cpp
    src/BulletCollision/CollisionDispatch/btCollisionObject.cpp src/BulletCollision/NarrowPhaseCollision/btPersistentManifold.cpp
    src/BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.cpp src/BulletDynamics/Dynamics/btRigidBody.cpp
    src/BulletDynamics/ConstraintSolver/btTypedConstraint.cpp
    USES tickyard_core)
target_compile_options(tickyard_lib_bullet PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/bullet_maths.h $<$<CONFIG:Release>:-O3>)

library(fmt fmtlib HEADERS include SOURCES src/format.cc)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
    # It cannot check this version's own format strings as it compiles. Builds by other compilers still check ours.
    target_compile_definitions(tickyard_lib_fmt PUBLIC FMT_CONSTEVAL=)
endif()
library(json nlohmann-json3 HEADERS single_include)
library(pugixml pugixml HEADERS src SOURCES src/pugixml.cpp)
target_compile_definitions(tickyard_lib_pugixml PUBLIC PUGIXML_NO_XPATH PUGIXML_NO_STL)
library(utf8 utfcpp HEADERS source)
library(highway highway HEADERS . SOURCES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    # Every such processor has NEON. SVE is left out, since its vectors cannot be members of our structs.
    target_compile_definitions(tickyard_lib_highway PUBLIC HWY_COMPILE_ONLY_STATIC)
endif()
library(imgui imgui HEADERS . misc/cpp SOURCES *.cpp misc/cpp/*.cpp)
library(zstd libzstd HEADERS lib SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
    DEFINES ZSTD_DISABLE_ASM $<$<BOOL:${EMSCRIPTEN}>:ZSTD_NO_INLINE>)
library(minizip zlib HEADERS . contrib/minizip
    SOURCES adler32.c crc32.c inf*.c zutil.c contrib/minizip/ioapi.c contrib/minizip/unzip.c
    DEFINES NOUNCRYPT IOAPI_NO_64 NO_GZIP Z_TESTN=1)
library(yaml libyaml HEADERS include SOURCES src/*.c
    DEFINES YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(widest_vectors xxh_x86dispatch.c)
endif()
library(xxhash xxhash HEADERS . SOURCES xxhash.c ${widest_vectors})

# A PNG of a megabyte can inflate to gigabytes, so no buffer may grow past what the largest allowed picture needs.
write_source(stb.c "#define STBI_MALLOC malloc" "#define STBI_FREE free"
    "#define STBI_REALLOC(block, size) ((size) > (1030 << 20) ? NULL : realloc(block, size))"
    "#include <stb_image.h>" "#include <stb_image_write.h>" "#include <stb_perlin.h>" "#include <stb_truetype.h>")
library(stb libstb HEADERS . SOURCES ${made}/stb.c stb_vorbis.c
    DEFINES STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION STB_PERLIN_IMPLEMENTATION STB_TRUETYPE_IMPLEMENTATION)

# Its smallest build, with what real fonts need put back: outlines, old kerning and character tables, and threads.
# We open no file through it, but this version does not link without that part.
write_source(config-override.h "#undef HB_NO_CFF" "#undef HB_NO_DRAW" "#undef HB_NO_LEGACY" "#undef HB_NO_MT"
    "#undef HB_NO_OPEN" "#define HB_NO_FALLBACK_SHAPE" "#define HB_NO_OT_LAYOUT_BLOCKLIST" "#define HB_NO_OT_SHAPE_FALLBACK")
library(harfbuzz harfbuzz HEADERS src ${made} SOURCES src/harfbuzz.cc
    DEFINES HB_TINY HAVE_CONFIG_OVERRIDE_H)
target_compile_options(tickyard_lib_harfbuzz PRIVATE -Os -fno-rtti $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-exceptions>)
library(unibreak libunibreak HEADERS src SOURCES src/linebreak*.c src/unibreak*.c src/eastasianwidthdef.c)

# Only its decoders and its resampler are built. It decodes Ogg Vorbis with stb_vorbis, if that is declared first.
write_source(miniaudio.c "#include <stb_vorbis.c>" "#include <miniaudio.h>")
library(miniaudio miniaudio HEADERS . SOURCES ${made}/miniaudio.c DEFINES MINIAUDIO_IMPLEMENTATION STB_VORBIS_HEADER_ONLY
    USES library::stb)
target_compile_definitions(tickyard_lib_miniaudio PUBLIC MA_NO_DEVICE_IO MA_NO_THREADING MA_NO_ENGINE MA_NO_NODE_GRAPH
    MA_NO_RESOURCE_MANAGER MA_NO_ENCODING MA_NO_GENERATION MA_NO_RUNTIME_LINKING)

write_source(tiny_gltf.cpp "#include <nlohmann/json.hpp>" "#include <tiny_gltf.h>")
library(tinygltf tinygltf HEADERS . SOURCES ${made}/tiny_gltf.cpp DEFINES TINYGLTF_IMPLEMENTATION TINYGLTF_NO_INCLUDE_JSON
    USES library::stb library::json)

library(sodium libsodium HEADERS src/libsodium/include src/libsodium/include/sodium ${made} ${made}/sodium
    SOURCES src/libsodium/*/*.c src/libsodium/*/*/*.c src/libsodium/*/*/*/*.c src/libsodium/*/*/*/*/*.c
    DEFINES CONFIGURED NATIVE_LITTLE_ENDIAN)
target_compile_definitions(tickyard_lib_sodium PUBLIC SODIUM_STATIC)
set(VERSION 1.0.18)
set(SODIUM_LIBRARY_VERSION_MAJOR 10)
set(SODIUM_LIBRARY_VERSION_MINOR 3)
configure_file(${source}/src/libsodium/include/sodium/version.h.in ${made}/sodium/version.h)

include(sdl.cmake)

if(NOT EMSCRIPTEN)
    library(mimalloc mimalloc HEADERS include SOURCES src/static.c USES "$<$<BOOL:${WIN32}>:psapi;bcrypt>")
    library(enet enet HEADERS include SOURCES *.c USES "$<$<BOOL:${WIN32}>:ws2_32;winmm>"
        DEFINES HAS_FCNTL HAS_GETADDRINFO HAS_GETNAMEINFO HAS_INET_NTOP HAS_INET_PTON HAS_MSGHDR_FLAGS HAS_POLL HAS_SOCKLEN_T)
    if(WIN32)
        library(reproc reproc HEADERS reproc/include SOURCES reproc/src/*.c EXCEPT "\\.posix\\.c$" USES ws2_32)
    else()
        library(reproc reproc HEADERS reproc/include SOURCES reproc/src/*.c EXCEPT "\\.windows\\.c$"
            DEFINES REPROC_MULTITHREADED)
        # It expects POSIX's strerror_r.
        target_compile_options(tickyard_lib_reproc PRIVATE -U_GNU_SOURCE)
    endif()
    include(websockets.cmake)
endif()

# Whatever we build holds these works, so it must hold their notices too.
set(notices ${PROJECT_SOURCE_DIR}/LICENSE /usr/share/doc/fonts-dejavu-core/copyright)
set(works Tickyard "DejaVu Sans")
if(EMSCRIPTEN)
    list(APPEND notices ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
    list(APPEND works Emscripten musl)
elseif(WIN32)
    list(APPEND notices /usr/share/doc/mingw-w64-common/copyright)
    list(APPEND works MinGW-w64)
endif()
set(all "")
foreach(work notice IN ZIP_LISTS works notices)
    if(EXISTS ${notice})
        file(READ ${notice} text)
        string(APPEND all "== ${work} ==\n\n${text}\n")
    endif()
endforeach()

# write_licences(NAME) writes the notices of all the libraries so far, in the build folder.
function(write_licences name)
    get_property(licences GLOBAL PROPERTY tickyard_licences)
    file(WRITE ${made}/${name} "${all}${licences}")
    configure_file(${made}/${name} ${PROJECT_BINARY_DIR}/${name} COPYONLY)
endfunction()

# An exported game's page has no command line, but the playground's tools do.
if(EMSCRIPTEN)
    write_licences(runtime_licences.txt)
endif()
library(cli11 cli11 HEADERS include)
write_licences(licences.txt)
