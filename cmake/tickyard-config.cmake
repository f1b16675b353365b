# find_package(tickyard) gives tickyard::tickyard for a game, and tickyard::geometry for a server.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
