find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

# The ordinary tests run the fuzzers' targets too, so that they cannot rot.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
list(FILTER sources EXCLUDE REGEX _test.cpp$)
add_library(tickyard_fuzz_targets STATIC ${sources})
target_include_directories(tickyard_fuzz_targets PUBLIC .)
target_compile_definitions(tickyard_fuzz_targets PUBLIC TICKYARD_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(tickyard_fuzz_targets PUBLIC tickyard_app library::zstd)
tickyard_group_by_folder(tickyard_fuzz_targets)
if(TICKYARD_FUZZ)
    # Only the engine guides a run.
    target_compile_options(tickyard_fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link -Wno-unused-command-line-argument)
    add_executable(tickyard_fuzz fuzz/main/fuzzer.cpp)
    target_link_libraries(tickyard_fuzz PRIVATE tickyard_fuzz_targets)
    target_link_options(tickyard_fuzz PRIVATE -fsanitize=fuzzer)
else()
    target_compile_options(tickyard_fuzz_targets PRIVATE -O0)
endif()

# The C++ tests mirror src/.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(tickyard_tests ${sources} ${support})
# The work is in the libraries; optimising the tests themselves only costs build time.
target_compile_options(tickyard_tests PRIVATE -O0)
target_link_libraries(tickyard_tests PRIVATE tickyard_fuzz_targets tickyard_stock_lua library::box2d library::highway
    GTest::gmock_main)
tickyard_group_by_folder(tickyard_tests TOP_FOLDERS)
gtest_discover_tests(tickyard_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600
    ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt)

add_executable(tickyard_with_pads ../src/app/main.cpp support/pads/virtual_pads.cpp)
target_link_libraries(tickyard_with_pads PRIVATE tickyard_app)
target_link_options(tickyard_with_pads PRIVATE -Wl,--wrap=SDL_GL_SwapWindow)
set_target_properties(tickyard_with_pads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)

# The Python tests drive the built program from outside.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(script ${scripts})
    add_test(NAME ${script} COMMAND Python3::Interpreter -B -m unittest ${script} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${script} PROPERTIES TIMEOUT 900 ENVIRONMENT
        "TICKYARD_BUILD=${CMAKE_BUILD_TYPE};TICKYARD=$<TARGET_FILE:tickyard>;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt")
endforeach()

# Those in JavaScript gain nothing from a sanitized program. The browser's need the web runtime.
if(CMAKE_BUILD_TYPE STREQUAL Release)
    file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.mjs)
    foreach(script ${scripts})
        add_test(NAME ${script} COMMAND node ${script} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        # One browser runs at a time, from the start and beside the other tests.
        set_tests_properties(${script} PROPERTIES TIMEOUT 900 RESOURCE_LOCK browser COST 1000
            ENVIRONMENT TICKYARD=$<TARGET_FILE:tickyard>)
    endforeach()
endif()
