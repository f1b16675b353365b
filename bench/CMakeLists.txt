# Embree and the whole of Bullet are linked here and nowhere else.
find_package(embree REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tickyard_bench ${sources} ../tests/support/grid_trial.cpp)
target_include_directories(tickyard_bench PRIVATE ../tests)
target_link_libraries(tickyard_bench PRIVATE tickyard_app tickyard_allocator tickyard_stock_lua
    library::box2d library::cli11 library::reproc embree PkgConfig::bullet library::xxhash)
target_compile_definitions(tickyard_bench PRIVATE EMBREE_MAJOR=${embree_VERSION_MAJOR}
    TICKYARD_SOURCE="${PROJECT_SOURCE_DIR}")
set_target_properties(tickyard_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
