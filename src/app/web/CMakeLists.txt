# The web runtime: the files that `tickyard export` makes a page from.
set(runtime ${TICKYARD_RUNTIME})
file(MAKE_DIRECTORY ${runtime})

add_executable(runtime calls.cpp page.cpp ../library.cpp ../play_steps.cpp ../report.cpp ${kinds_source})
list(TRANSFORM kinds PREPEND tickyard_)
target_link_libraries(runtime PRIVATE tickyard_host ${kinds})
target_compile_definitions(runtime PRIVATE TICKYARD_VERSION="${PROJECT_VERSION}")
target_link_options(runtime PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=startRuntime -sENVIRONMENT=web
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sFORCE_FILESYSTEM -lwebsocket.js -sEXPORTED_RUNTIME_METHODS=FS,ccall)
set_target_properties(runtime PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${runtime} UNITY_BUILD_BATCH_SIZE 0)

# The page unpacks the runtime with this, which is nothing but Zstandard's decoder.
file(CONFIGURE OUTPUT empty.c CONTENT "")
add_executable(unpacker ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
target_link_libraries(unpacker PRIVATE library::zstd)
target_link_options(unpacker PRIVATE --no-entry -Oz -sMODULARIZE -sEXPORT_NAME=startUnpacker -sENVIRONMENT=web -sSINGLE_FILE
    -sFILESYSTEM=0 -sWASM_BIGINT -sEXPORTED_FUNCTIONS=_malloc,_ZSTD_decompress,_ZSTD_getFrameContentSize
    -sEXPORTED_RUNTIME_METHODS=HEAPU8)
set_target_properties(unpacker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${runtime} EXPORT_COMPILE_COMMANDS OFF)
add_dependencies(runtime unpacker)

# The command line, which the playground runs in a worker. The linker drops all that needs a window or a network.
set(commands check command_line export library new options play play_steps report review schemas shell solve
    solve_report test tickyard untranslated)
list(TRANSFORM commands PREPEND ../)
list(TRANSFORM commands APPEND .cpp)
add_executable(tools tools/flat_picture.cpp tools/main.cpp tools/surroundings.cpp ${commands} ${kinds_source})
tickyard_embed(tools starter_files ${CMAKE_CURRENT_SOURCE_DIR}/../starters)
tickyard_embed(tools schema_files ${PROJECT_SOURCE_DIR}/schemas)
tickyard_embed(tools licence_texts ${PROJECT_BINARY_DIR}/licences.txt)
target_link_libraries(tools PRIVATE tickyard_export tickyard_host ${kinds} library::cli11)
target_compile_definitions(tools PRIVATE TICKYARD_VERSION="${PROJECT_VERSION}")
target_compile_options(tools PRIVATE -Oz)
# At -O1 the link skips Binaryen, which takes half a minute, and keeps the names of the imports for tool_worker.ts.
target_link_options(tools PRIVATE --no-entry -O1 -sMODULARIZE -sEXPORT_NAME=startTools -sENVIRONMENT=worker
    -sFORCE_FILESYSTEM -lwebsocket.js -sEXPORTED_RUNTIME_METHODS=FS,stringToNewUTF8
    LINKER:--compress-relocations,--strip-debug)
set_target_properties(tools PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${runtime} UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(runtime tools)

# The playground's editor and its worker, with their packages, which ./dev installs.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS playground/* ${PROJECT_SOURCE_DIR}/editors/vscode/*)
add_custom_command(OUTPUT ${runtime}/playground.js
    COMMAND node ${PROJECT_SOURCE_DIR}/tools/bundle_playground.mjs ${runtime}
    DEPENDS ${modules} ${PROJECT_SOURCE_DIR}/tools/bundle_playground.mjs ${PROJECT_SOURCE_DIR}/package-lock.json)
add_custom_target(playground DEPENDS ${runtime}/playground.js)
add_dependencies(runtime playground)

file(GLOB pieces CONFIGURE_DEPENDS page/*)
foreach(piece ${pieces})
    configure_file(${piece} ${runtime} COPYONLY)
endforeach()
file(CONFIGURE OUTPUT ${runtime}/version CONTENT ${PROJECT_VERSION})
configure_file(${PROJECT_BINARY_DIR}/runtime_licences.txt ${runtime}/notices.txt COPYONLY)
configure_file(${PROJECT_BINARY_DIR}/licences.txt ${runtime}/tools_notices.txt COPYONLY)
