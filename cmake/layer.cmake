# What a user's own code needs too.
add_library(tickyard_headers INTERFACE)
target_compile_features(tickyard_headers INTERFACE cxx_std_20)
target_include_directories(tickyard_headers INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# A fused multiply-add rounds once where other machines round twice, which changes hashes.
target_compile_options(tickyard_headers INTERFACE -ffp-contract=off)

# The flags of every target of ours.
add_library(tickyard_options INTERFACE)
target_link_libraries(tickyard_options INTERFACE tickyard_headers)
target_include_directories(tickyard_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(tickyard_options INTERFACE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${TICKYARD_WARNINGS_AS_ERRORS}>:-Werror>
    # gcc raises this falsely for std::optional.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>
    # Changes no result, and lets sqrt be one instruction.
    -fno-math-errno)

# tickyard_group_by_folder(TARGET [TOP_FOLDERS]) makes a unity build compile each folder of the target's sources as one unit. That takes
# under half the time, since most of a file's goes on headers and templates that its neighbours use too. With
# TOP_FOLDERS, a folder's unit takes in the folders below it.
function(tickyard_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        if(ARGN STREQUAL TOP_FOLDERS)
            cmake_path(RELATIVE_PATH folder OUTPUT_VARIABLE group)
            string(REGEX REPLACE "/.*" "" group ${group})
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# tickyard_layer(NAME [USES layer...] [LIBRARIES target...] [WITHOUT regex]) makes the folder src/NAME into the target
# tickyard_NAME.
function(tickyard_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "WITHOUT" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
    if(layer_WITHOUT)
        list(FILTER sources EXCLUDE REGEX "/src/${name}/(.*/)?(${layer_WITHOUT}).cpp$")
    endif()
    list(TRANSFORM layer_USES PREPEND tickyard_)
    add_library(tickyard_${name} STATIC ${sources})
    target_link_libraries(tickyard_${name} PUBLIC $<BUILD_INTERFACE:tickyard_options> library::fmt ${layer_USES}
        PRIVATE ${layer_LIBRARIES})
    set_property(GLOBAL APPEND PROPERTY tickyard_libraries tickyard_${name})
    tickyard_group_by_folder(tickyard_${name})
endfunction()

# tickyard_embed(TARGET FUNCTION PATH) defines `tickyard::FUNCTION()`, which returns a file's bytes as a string_view, or a
# folder's files as a map of those.
function(tickyard_embed target function path)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    set(files ${path})
    if(IS_DIRECTORY ${path})
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${path}/*)
    endif()
    add_custom_command(OUTPUT ${source}
        COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DINPUT=${path} -DOUTPUT=${source}
                -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
    target_sources(${target} PRIVATE ${source})
endfunction()

# tickyard_public(NAME LAYER) makes tickyard::NAME, which links a layer and shows only include/.
function(tickyard_public name layer)
    add_library(tickyard_public_${name} INTERFACE)
    target_link_libraries(tickyard_public_${name} INTERFACE tickyard_headers $<LINK_ONLY:tickyard_${layer}>)
    set_target_properties(tickyard_public_${name} PROPERTIES EXPORT_NAME ${name})
    add_library(tickyard::${name} ALIAS tickyard_public_${name})
    set_property(GLOBAL APPEND PROPERTY tickyard_libraries tickyard_public_${name})
endfunction()
