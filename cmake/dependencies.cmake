# Everything comes from the system's packages; ./dev installs them.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(box2d REQUIRED IMPORTED_TARGET box2d)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(gles REQUIRED IMPORTED_TARGET glesv2)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
# The C++ build of Lua, whose errors run destructors on their way out.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

find_file(TICKYARD_FONT DejaVuSans.ttf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype
    DOC "The TrueType font that is built into the program")
