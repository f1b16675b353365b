cmake_minimum_required(VERSION 3.22)
project(pong LANGUAGES CXX)

set(TICKYARD_REPOSITORY "" CACHE STRING "A git URL to fetch and build Tickyard from, in place of an installed one")
if(TICKYARD_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(tickyard GIT_REPOSITORY ${TICKYARD_REPOSITORY} GIT_TAG origin/HEAD)
    FetchContent_MakeAvailable(tickyard)
else()
    find_package(tickyard REQUIRED)
endif()

add_executable(pong pong.cpp)
target_link_libraries(pong PRIVATE tickyard::tickyard)
