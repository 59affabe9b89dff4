# A game that builds Bulkkot through FetchContent. .ci/check-fetch-content builds and runs it.
cmake_minimum_required(VERSION 4.4)
project(game LANGUAGES CXX)

add_compile_options(${EXTRA_OPTIONS})
cmake_path(SET checkout NORMALIZE "${PROJECT_SOURCE_DIR}/../../..")
include(FetchContent)
FetchContent_Declare(bulkkot SOURCE_DIR "${checkout}")
FetchContent_MakeAvailable(bulkkot)

add_executable(game "${checkout}/examples/shooter.cpp")
target_link_libraries(game PRIVATE bulkkot::bulkkot)
