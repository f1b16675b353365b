# The kinds of game. Each is a folder NAME, whose NAME.h declares `kind()` and whose build.cmake, if it has one, says
# what else its target needs.
set(kinds course sand adventure)

# One target a layer, lowest first. tools/check_layers.py holds each to the layers below it.
set(core_libraries Threads::Threads library::json library::stb library::utf8 library::xxhash library::yaml library::zstd)
if(WIN32)
    tickyard_layer(core LIBRARIES ${core_libraries} crypt32 WITHOUT posix)
    # See core/os/mingw.cpp.
    target_link_options(tickyard_core INTERFACE -Wl,--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
else()
    tickyard_layer(core LIBRARIES ${core_libraries} WITHOUT "windows|mingw")
endif()

tickyard_layer(sim USES core)
tickyard_layer(geometry USES core LIBRARIES library::highway)
# Where Highway switches FMA on, gcc's own vectoriser would fuse in spite of -ffp-contract=off.
set_source_files_properties(geometry/tree_query.cpp geometry/box_tree_query.cpp
    PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
# Highway includes each of these again for every instruction set.
set_source_files_properties(geometry/tree_query.cpp geometry/box_tree_query.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

tickyard_layer(formats USES core
    LIBRARIES library::harfbuzz library::json library::minizip library::pugixml library::stb library::tinygltf
    library::zstd)

tickyard_layer(script USES core LIBRARIES library::lua)
tickyard_layer(assets USES formats geometry sim LIBRARIES library::miniaudio library::stb)
tickyard_layer(ui USES formats sim LIBRARIES library::unibreak library::utf8)
tickyard_embed(tickyard_ui built_in_font ${TICKYARD_FONT})
tickyard_layer(physics USES geometry LIBRARIES library::box2d library::bullet)
# Box2D and Bullet each have their own macros for our maths.
set_source_files_properties(physics/solver_2d.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

tickyard_layer(objects USES assets geometry physics script ui LIBRARIES library::lua)
set_source_files_properties(objects/lua/quick_fields.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

foreach(kind ${kinds})
    tickyard_layer(${kind} USES objects)
    include(${kind}/build.cmake OPTIONAL)
endforeach()
# A plain Lua game comes last, since the main file of any other kind may have a script of the same name beside it.
foreach(kind ${kinds} objects)
    string(APPEND kind_includes "#include \"${kind}/${kind}.h\"\n")
    string(APPEND kind_list "&${kind}::kind(), ")
endforeach()
set(kinds_source ${CMAKE_CURRENT_BINARY_DIR}/kinds.cpp)
configure_file(app/kinds.cpp.in ${kinds_source} @ONLY)

tickyard_layer(timeline USES sim LIBRARIES library::sodium)

tickyard_layer(render USES ui LIBRARIES library::imgui)
target_link_libraries(tickyard_render PUBLIC library::sdl)

if(EMSCRIPTEN)
    tickyard_layer(net USES geometry timeline LIBRARIES library::sodium
        WITHOUT "collector|inbox|referee|referee_client|relay|socket|udp|web_sockets")
else()
    tickyard_layer(net USES geometry timeline
        LIBRARIES library::enet library::sodium library::websockets WITHOUT browser_sockets)
    # On Windows these include windows.h, whose macros have names such as `near`.
    set_source_files_properties(net/socket.cpp net/relay/web_sockets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

tickyard_layer(solve USES adventure course sand timeline)

tickyard_layer(review USES solve LIBRARIES library::sodium)
tickyard_embed(tickyard_review report_page_files ${CMAKE_CURRENT_SOURCE_DIR}/review/page)

tickyard_layer(export USES course LIBRARIES library::tinygltf library::zstd)
target_compile_definitions(tickyard_export PRIVATE TICKYARD_VERSION="${PROJECT_VERSION}")

tickyard_layer(edit USES adventure course)

if(EMSCRIPTEN)
    tickyard_layer(host USES edit net render review timeline LIBRARIES library::imgui library::miniaudio
        WITHOUT "launcher|thumbnails|child_process|project_dialog")
else()
    tickyard_layer(host USES edit net render review timeline LIBRARIES library::imgui library::miniaudio library::reproc)
endif()

if(EMSCRIPTEN)
    # A page is built to be small, but for the loops that its ticks are spent in.
    foreach(target tickyard_geometry tickyard_sand tickyard_script
            tickyard_lib_box2d tickyard_lib_bullet tickyard_lib_lua tickyard_lib_xxhash)
        target_compile_options(${target} PRIVATE -O2)
    endforeach()
    # Little of a frame is spent in these, so size counts for everything.
    foreach(target host edit export review solve net formats adventure assets timeline
            lib_harfbuzz lib_imgui lib_miniaudio lib_minizip lib_pugixml lib_tinygltf lib_unibreak lib_yaml)
        target_compile_options(tickyard_${target} PRIVATE -Oz)
    endforeach()
    add_subdirectory(app/web)
    return()
endif()

# Where a tick of thousands of things is spent.
foreach(target physics objects sand)
    target_compile_options(tickyard_${target} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()

tickyard_layer(app USES host export ${kinds} LIBRARIES library::cli11
    WITHOUT "allocator|main|web/.*|windows/.*")
target_sources(tickyard_app PRIVATE ${kinds_source})
tickyard_embed(tickyard_app starter_files ${CMAKE_CURRENT_SOURCE_DIR}/app/starters)
tickyard_embed(tickyard_app schema_files ${PROJECT_SOURCE_DIR}/schemas)
tickyard_embed(tickyard_app licence_texts ${PROJECT_BINARY_DIR}/licences.txt)
target_compile_definitions(tickyard_app PRIVATE TICKYARD_VERSION="${PROJECT_VERSION}")

tickyard_public(tickyard app)
tickyard_public(geometry geometry)

# The sanitizers need their own allocator.
add_library(tickyard_allocator INTERFACE)
if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitize)
    target_sources(tickyard_allocator INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/app/allocator.cpp)
    target_link_libraries(tickyard_allocator INTERFACE library::mimalloc)
endif()

add_executable(tickyard app/main.cpp)
target_link_libraries(tickyard PRIVATE tickyard_app tickyard_allocator)
set_target_properties(tickyard PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
    include(app/windows/windows.cmake)
    return()
endif()

# So that the program, and each game that is made from it, needs only the C library and a desktop.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_link_options(tickyard PRIVATE -static-libstdc++ -static-libgcc)
endif()
if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(TARGET tickyard POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        COMMAND tickyard man > tickyard.1 COMMAND gzip -9nf tickyard.1)
endif()

# The program finds its examples and its manual beside itself. These are links, so that editing one needs no build.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/docs SYMBOLIC)
file(CREATE_LINK ${TICKYARD_RUNTIME} ${PROJECT_BINARY_DIR}/runtime SYMBOLIC)
