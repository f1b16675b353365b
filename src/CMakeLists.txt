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

tickyard_layer(host USES edit net render solve timeline LIBRARIES PkgConfig::imgui)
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

file(GLOB app_sources CONFIGURE_DEPENDS app/*.cpp)
add_executable(tickyard ${app_sources})
target_link_libraries(tickyard PRIVATE tickyard_host tickyard_adventure tickyard_course tickyard_sand tickyard_export CLI11::CLI11)
tickyard_group_by_folder(tickyard)
set(starters ${CMAKE_CURRENT_SOURCE_DIR}/app/starters)
tickyard_embed(tickyard starter_course_layout ${starters}/course/game.layout)
tickyard_embed(tickyard starter_course_rules ${starters}/course/rules.lua)
tickyard_embed(tickyard starter_course_test ${starters}/course/finish.play)
tickyard_embed(tickyard starter_sand_game ${starters}/sand/game.yaml)
tickyard_embed(tickyard starter_sand_rules ${starters}/sand/rules.lua)
tickyard_embed(tickyard starter_sand_test ${starters}/sand/finish.play)
tickyard_embed(tickyard starter_objects_game ${starters}/objects/game.lua)
tickyard_embed(tickyard starter_objects_test ${starters}/objects/finish.play)
tickyard_embed(tickyard starter_adventure_game ${starters}/adventure/game.yaml)
tickyard_embed(tickyard starter_adventure_yard ${starters}/adventure/rooms/yard.yaml)
tickyard_embed(tickyard starter_adventure_shed ${starters}/adventure/rooms/shed.yaml)
tickyard_embed(tickyard starter_adventure_gardener ${starters}/adventure/characters/gardener.yaml)
tickyard_embed(tickyard starter_adventure_test ${starters}/adventure/finish.play)
foreach(format adventure character locale moves room sand)
    tickyard_embed(tickyard ${format}_schema ${PROJECT_SOURCE_DIR}/schemas/${format}.json)
endforeach()
target_compile_definitions(tickyard PRIVATE TICKYARD_VERSION="${PROJECT_VERSION}")
set_target_properties(tickyard PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program finds its examples beside itself. A link, so that editing one needs no build.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build/web/runtime ${PROJECT_BINARY_DIR}/runtime SYMBOLIC)

install(TARGETS tickyard DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/docs DESTINATION share/tickyard)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/web/runtime DESTINATION share/tickyard OPTIONAL)
