# What `cmake --install` copies, and the two Debian packages of it: `program`, and `library` for games in C++.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
# The program looks for these in ../share/tickyard from itself.
install(TARGETS tickyard DESTINATION bin)
install(DIRECTORY examples docs editors schemas DESTINATION share/tickyard PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION share/tickyard)
install(DIRECTORY build/web/runtime DESTINATION share/tickyard OPTIONAL)

install(FILES ${PROJECT_BINARY_DIR}/tickyard.1.gz DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME tickyard)
install(FILES packaging/completion.zsh DESTINATION share/zsh/vendor-completions RENAME _tickyard)
install(FILES packaging/completion.fish DESTINATION share/fish/vendor_completions.d RENAME tickyard.fish)
install(FILES packaging/tickyard.desktop DESTINATION share/applications)
install(FILES packaging/tickyard.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES LICENSE DESTINATION share/doc/tickyard RENAME copyright)
# These two are inside the program.
foreach(package fonts-dejavu-core libimgui-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/tickyard RENAME copyright.${package} OPTIONAL)
endforeach()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tickyard)
get_property(libraries GLOBAL PROPERTY tickyard_libraries)
install(TARGETS tickyard_headers ${libraries} EXPORT tickyard ARCHIVE COMPONENT library)
install(EXPORT tickyard NAMESPACE tickyard:: FILE targets.cmake DESTINATION ${config_folder} COMPONENT library)
# A program that was written against one release builds with every later one.
write_basic_package_version_file(tickyard-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/tickyard-config.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/tickyard-config-version.cmake
    DESTINATION ${config_folder} COMPONENT library)
install(DIRECTORY include/tickyard TYPE INCLUDE COMPONENT library)
install(FILES LICENSE DESTINATION share/doc/libtickyard-dev RENAME copyright COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tickyard project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "engine for prototyping gameplay from text files")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME tickyard)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Plays 3D courses, Lua games, falling-sand levels and adventures, with rewind,
tests, a solver, online play and export to a web page.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# SDL opens these as it runs, so the linker's list lacks them.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libegl1, libegl-mesa0 | libegl-vendor, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS libtickyard-dev)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libtickyard-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "Headers, static libraries and CMake files for writing a game in C++.")
file(STRINGS packaging/libraries.txt library_packages REGEX "^[^#]")
list(JOIN library_packages ", " library_packages)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "tickyard (= ${PROJECT_VERSION}), pkg-config, ${library_packages}")
include(CPack)
