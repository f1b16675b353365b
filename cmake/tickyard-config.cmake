# find_package(tickyard) gives tickyard::tickyard for a game, and tickyard::geometry for a server.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
