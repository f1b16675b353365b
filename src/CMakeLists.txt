# One target a layer, lowest first. tools/check_layers.py holds each to the layers below it.
tickyard_layer(core LIBRARIES Threads::Threads nlohmann_json::nlohmann_json PkgConfig::stb PkgConfig::xxhash
    PkgConfig::yaml)

tickyard_layer(sim USES core LIBRARIES PkgConfig::stb)
tickyard_embed(tickyard_sim built_in_font ${TICKYARD_FONT})
tickyard_layer(geometry USES core LIBRARIES PkgConfig::highway)
# Where Highway switches FMA on, gcc's own vectoriser would fuse in spite of -ffp-contract=off.
set_source_files_properties(geometry/tree_query.cpp geometry/box_tree_query.cpp
    PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)

tickyard_layer(ldtk USES core LIBRARIES nlohmann_json::nlohmann_json)

tickyard_layer(objects USES geometry ldtk sim LIBRARIES PkgConfig::lua PkgConfig::tinygltf PkgConfig::stb)
tickyard_embed(tickyard_objects sandbox_prelude ${CMAKE_CURRENT_SOURCE_DIR}/objects/lua/prelude.lua)

tickyard_layer(course USES objects)
tickyard_embed(tickyard_course built_in_moves ${CMAKE_CURRENT_SOURCE_DIR}/course/combat/moves.yaml)
tickyard_layer(sand USES objects LIBRARIES PkgConfig::box2d PkgConfig::highway)
tickyard_embed(tickyard_sand built_in_materials ${CMAKE_CURRENT_SOURCE_DIR}/sand/atoms/materials.yaml)
tickyard_embed(tickyard_sand built_in_armoury ${CMAKE_CURRENT_SOURCE_DIR}/sand/loadout/armoury.yaml)
# Highway includes each of these again for every instruction set.
set_source_files_properties(geometry/tree_query.cpp geometry/box_tree_query.cpp sand/atoms/kernels.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
tickyard_layer(adventure USES objects)
tickyard_embed(tickyard_adventure built_in_words ${CMAKE_CURRENT_SOURCE_DIR}/adventure/story/words.yaml)
tickyard_layer(timeline USES sim)

tickyard_layer(render USES sim LIBRARIES PkgConfig::gles PkgConfig::imgui PkgConfig::stb)

if(EMSCRIPTEN)
    tickyard_layer(net USES geometry timeline LIBRARIES PkgConfig::sodium PkgConfig::zstd
        WITHOUT "referee|referee_client|relay|socket|udp|web_sockets")
else()
    tickyard_layer(net USES geometry timeline
        LIBRARIES PkgConfig::enet PkgConfig::sodium PkgConfig::websockets PkgConfig::zstd WITHOUT browser_sockets)
endif()

tickyard_layer(solve USES adventure course timeline)

tickyard_layer(edit USES adventure course)

if(EMSCRIPTEN)
    set(native_only "launcher|covers")
endif()
tickyard_layer(host USES edit net render solve timeline LIBRARIES PkgConfig::imgui WITHOUT ${native_only})
target_link_libraries(tickyard_host PUBLIC PkgConfig::sdl PkgConfig::gles)

if(EMSCRIPTEN)
    # A page is built to be small, but for the loops that its ticks are spent in.
    foreach(target tickyard_geometry tickyard_sand lua5.4 box2d xxhash)
        target_compile_options(${target} PRIVATE -O2)
    endforeach()
    add_subdirectory(app/web)
    return()
endif()

tickyard_layer(export USES course LIBRARIES PkgConfig::sodium PkgConfig::tinygltf PkgConfig::zlib)

tickyard_layer(app USES host adventure course sand export LIBRARIES $<BUILD_INTERFACE:CLI11::CLI11> WITHOUT "main|web/.*")
tickyard_embed(tickyard_app starter_files ${CMAKE_CURRENT_SOURCE_DIR}/app/starters)
tickyard_embed(tickyard_app schema_files ${PROJECT_SOURCE_DIR}/schemas)
target_compile_definitions(tickyard_app PRIVATE TICKYARD_VERSION="${PROJECT_VERSION}")

tickyard_public(tickyard app)
tickyard_public(geometry geometry)

add_executable(tickyard app/main.cpp)
target_link_libraries(tickyard PRIVATE tickyard_app)
set_target_properties(tickyard PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_command(TARGET tickyard POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMAND tickyard man > tickyard.1 COMMAND gzip -9nf tickyard.1)

# The program finds its examples beside itself. A link, so that editing one needs no build.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build/web/runtime ${PROJECT_BINARY_DIR}/runtime SYMBOLIC)
