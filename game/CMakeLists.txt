# Code that draws is in a directory view/. The rest of each game is its rules, which link no OpenGL.
file(GLOB rule_sources CONFIGURE_DEPENDS *.cpp */*.cpp)
file(GLOB scene_sources CONFIGURE_DEPENDS game.cpp */view/*.cpp workloads/*.cpp)
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM rule_sources ${scene_sources} ${command_sources})

add_library(game_rules STATIC ${rule_sources})
target_include_directories(game_rules PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(game_rules PUBLIC bulkkot_particles PRIVATE nlohmann_json::nlohmann_json)
file(GLOB effects CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/effects/*.toml" "${PROJECT_SOURCE_DIR}/assets/effects/*.png")
bulkkot_embed(game_rules game::get_embedded_asset "${PROJECT_SOURCE_DIR}/assets/fox.png" ${effects})

add_library(game_scenes STATIC ${scene_sources})
target_link_libraries(game_scenes PUBLIC game_rules bulkkot::bulkkot)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    # An edit to one scene then recompiles one file, and not a unity batch of 16.
    set_target_properties(game_scenes PROPERTIES UNITY_BUILD OFF)
    target_precompile_headers(game_scenes PRIVATE <bulkkot/bulkkot.hpp> <algorithm> <format>)
endif()

add_executable(bulkkot ${command_sources})
target_link_libraries(bulkkot PRIVATE game_scenes nlohmann_json::nlohmann_json)
set_target_properties(bulkkot PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(bulkkot PRIVATE BULKKOT_VERSION="${PROJECT_VERSION}")

# GCC 16's libstdc++ is newer than that of most systems, so the program contains its own copy. The copy's symbols are
# hidden, so that shared libraries such as the OpenGL driver bind to the system's libstdc++ alone.
include(CheckLinkerFlag)
# It calls __extendbfsf2, which a libgcc_s older than GCC 13 lacks, so that comes from libgcc.a. The unwinder stays shared,
# because exceptions cross from shared libraries.
set(static_runtime_options -static-libstdc++ LINKER:--exclude-libs,libstdc++.a LINKER:--undefined=__extendbfsf2 -lgcc)
if(LINUX AND NOT BULKKOT_SANITIZE)
    check_linker_flag(CXX "${static_runtime_options}" BULKKOT_HAS_STATIC_LIBSTDCXX)
    if(BULKKOT_HAS_STATIC_LIBSTDCXX)
        target_link_options(bulkkot PRIVATE ${static_runtime_options})
    endif()
endif()
