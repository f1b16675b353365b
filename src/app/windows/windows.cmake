# tickyard.exe is a window program, so that a double click shows no console. A shell does not wait for such a program,
# so tickyard.com stands in for it there: Windows picks .com first when `tickyard` is typed.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(icon ${CMAKE_CURRENT_BINARY_DIR}/tickyard.ico)
set(drawing ${PROJECT_SOURCE_DIR}/packaging/tickyard.svg)
add_custom_command(OUTPUT ${icon} DEPENDS ${drawing}
    COMMAND rsvg-convert -w 32 -h 32 -o small.png ${drawing}
    COMMAND rsvg-convert -w 256 -h 256 -o large.png ${drawing}
    COMMAND icotool -c -o ${icon} small.png -r large.png)
file(CONFIGURE OUTPUT tickyard.rc CONTENT "1 ICON \"${icon}\"\n1 24 \"${here}/tickyard.manifest\"\n")
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/tickyard.rc PROPERTIES OBJECT_DEPENDS "${icon};${here}/tickyard.manifest")
target_sources(tickyard PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tickyard.rc)
set_target_properties(tickyard PROPERTIES WIN32_EXECUTABLE ON)

add_executable(tickyard_console ${here}/console.cpp)
target_link_libraries(tickyard_console PRIVATE tickyard_options)
set_target_properties(tickyard_console PROPERTIES OUTPUT_NAME tickyard SUFFIX .com)
