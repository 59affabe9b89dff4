cmake_minimum_required(VERSION 3.25)
project(bulkkot VERSION 0.1.0 DESCRIPTION "A 2D sprite and particle engine" LANGUAGES C CXX)

option(BULKKOT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BULKKOT_WARNINGS_AS_ERRORS "Stop at the first compiler warning" OFF)
option(BULKKOT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/embed.cmake)
add_subdirectory(third_party)

# Set after third_party, whose generated code is not ours to warn about.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow)
# A fused multiply-add rounds differently, so a seed would play differently on CPUs that have one.
add_compile_options(-ffp-contract=off)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${BULKKOT_WARNINGS_AS_ERRORS})
if(BULKKOT_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/precompile.cmake)
add_subdirectory(engine)
add_subdirectory(game)
if(BULKKOT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
