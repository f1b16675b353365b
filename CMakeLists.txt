cmake_minimum_required(VERSION 3.22)
project(tickyard VERSION 0.2.0 LANGUAGES C CXX)

option(TICKYARD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TICKYARD_BENCH "Build the benchmark program, which needs Embree and Bullet" OFF)
option(TICKYARD_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

# Inside another project there is no preset to say these. Unoptimised, the engine is too slow to play.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    add_compile_options(-O2 -DNDEBUG)
endif()

include(GNUInstallDirs)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_file(TICKYARD_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype
    DOC "The TrueType font that is built into the program")

# What a page or a program for another system is made from. Each target's build leaves its part here.
set(TICKYARD_RUNTIME ${PROJECT_SOURCE_DIR}/build/runtime)

include(cmake/system.cmake)
add_subdirectory(libraries)
include(cmake/layer.cmake)

add_subdirectory(src)
if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
    include(cmake/install.cmake)
endif()
if(TICKYARD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(EMSCRIPTEN)
    add_subdirectory(bench/web EXCLUDE_FROM_ALL)
elseif(TICKYARD_BENCH)
    add_subdirectory(bench)
endif()
