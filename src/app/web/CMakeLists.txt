# The runtime: the folder of files that `tickyard export` makes a page from.
set(runtime ${PROJECT_BINARY_DIR}/runtime)
file(MAKE_DIRECTORY ${runtime})

add_executable(runtime calls.cpp page.cpp ../library.cpp ../play_steps.cpp ../report.cpp)
target_link_libraries(runtime PRIVATE tickyard_host tickyard_adventure tickyard_course tickyard_sand)
target_compile_definitions(runtime PRIVATE TICKYARD_VERSION="${PROJECT_VERSION}")
target_link_options(runtime PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=startRuntime -sENVIRONMENT=web
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sFORCE_FILESYSTEM -lwebsocket.js -sEXPORTED_RUNTIME_METHODS=FS,ccall)
set_target_properties(runtime PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${runtime} UNITY_BUILD_BATCH_SIZE 0)

file(GLOB pieces CONFIGURE_DEPENDS page/*)
foreach(piece ${pieces})
    configure_file(${piece} ${runtime} COPYONLY)
endforeach()
file(CONFIGURE OUTPUT ${runtime}/version CONTENT ${PROJECT_VERSION})

# A page holds these libraries, so it must hold their notices too.
set(notices "")
foreach(licence box2d/LICENSE fmtlib/LICENSE* highway/LICENSE imgui/LICENSE.txt libsdl2/LICENSE.txt libsodium/LICENSE
        libstb/LICENSE libyaml/License libzstd/LICENSE lua5.4/debian/copyright nlohmann-json3/LICENSE.MIT tinygltf/LICENSE
        xxhash/LICENSE)
    list(APPEND notices ${TICKYARD_WEB_SOURCES}/${licence})
endforeach()
file(GLOB notices ${notices} ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT
    /usr/share/doc/fonts-dejavu-core/copyright)
file(WRITE ${runtime}/notices.txt "")
foreach(notice ${notices})
    file(READ ${notice} text)
    string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" library ${notice})
    string(REPLACE debian lua library ${library})
    file(APPEND ${runtime}/notices.txt "== ${library} ==\n\n${text}\n")
endforeach()
