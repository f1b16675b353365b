# What `cmake --install` copies. The component `folder` is Tickyard as one folder that runs from anywhere, and is what the
# zip and the tarball hold. The other two are the Debian packages: `program`, and `library` for games in C++.
include(CMakePackageConfigHelpers)

function(install_data destination)
    install(DIRECTORY examples docs editors schemas DESTINATION ${destination} ${ARGN} PATTERN __pycache__ EXCLUDE)
    install(FILES README.md CHANGELOG.md ${PROJECT_BINARY_DIR}/licences.txt DESTINATION ${destination} ${ARGN})
    install(FILES ${TICKYARD_RUNTIME}/../playground.html DESTINATION ${destination} OPTIONAL ${ARGN})
    # A program makes games for its own system from itself.
    if(WIN32)
        set(own_engine PATTERN engine.exe EXCLUDE)
    elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
        set(own_engine PATTERN engine.x86_64 EXCLUDE)
    endif()
    install(DIRECTORY ${TICKYARD_RUNTIME} DESTINATION ${destination} OPTIONAL ${ARGN} ${own_engine})
endfunction()

install(TARGETS tickyard DESTINATION . COMPONENT folder EXCLUDE_FROM_ALL)
install_data(. COMPONENT folder EXCLUDE_FROM_ALL)
if(WIN32)
    install(TARGETS tickyard_console DESTINATION . COMPONENT folder EXCLUDE_FROM_ALL)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
# The program looks for its data in ../share/tickyard from itself.
install(TARGETS tickyard DESTINATION bin)
install_data(share/tickyard)

install(FILES ${PROJECT_BINARY_DIR}/tickyard.1.gz DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME tickyard)
install(FILES packaging/completion.zsh DESTINATION share/zsh/vendor-completions RENAME _tickyard)
install(FILES packaging/completion.fish DESTINATION share/fish/vendor_completions.d RENAME tickyard.fish)
install(FILES packaging/tickyard.desktop DESTINATION share/applications)
install(FILES packaging/tickyard.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_BINARY_DIR}/licences.txt DESTINATION share/doc/tickyard RENAME copyright)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tickyard)
get_property(libraries GLOBAL PROPERTY tickyard_libraries)
install(TARGETS tickyard_headers ${libraries} EXPORT tickyard
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/tickyard COMPONENT library)
install(EXPORT tickyard NAMESPACE tickyard:: FILE targets.cmake DESTINATION ${config_folder} COMPONENT library)
# A program that was written against one release builds with every later one.
write_basic_package_version_file(tickyard-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/tickyard-config.cmake ${PROJECT_BINARY_DIR}/tickyard-config-version.cmake
    DESTINATION ${config_folder} COMPONENT library)
install(DIRECTORY include/tickyard TYPE INCLUDE COMPONENT library)
install(FILES ${PROJECT_BINARY_DIR}/licences.txt DESTINATION share/doc/libtickyard-dev RENAME copyright COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tickyard project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "engine for prototyping gameplay from text files")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL program library)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME tickyard)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Plays 3D courses, Lua games, falling-sand levels and adventures, with rewind,
tests, a solver, online play and export to a web page.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# SDL opens these as it runs, so the linker's list lacks them.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libegl1, libegl-mesa0 | libegl-vendor, libgl1, libgl1-mesa-dri, libx11-6, libxext6")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ca-certificates, libpulse0 | libasound2, libudev1, libxcursor1, libxi6, libxrandr2, xdg-utils")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS libtickyard-dev)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libtickyard-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "Headers, static libraries and CMake files for writing a game in C++.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "tickyard (= ${PROJECT_VERSION})")
include(CPack)
