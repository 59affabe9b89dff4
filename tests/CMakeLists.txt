include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC bulkkot_sprite GTest::gmock PRIVATE bulkkot_glad X11::X11)
target_include_directories(test_support PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/engine/src")
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}"
    SANITIZED=$<BOOL:${BULKKOT_SANITIZE}>)
set_source_files_properties(support/virtual_display.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Xlib's macros would leak into the other files of a unity build.

if(BULKKOT_FUZZ)
    add_executable(fuzz fuzz/main.cpp fuzz/readers.cpp)
    target_link_libraries(fuzz PRIVATE test_support game_scenes -fsanitize=fuzzer)
endif()

# A render or stress test gets a second label by a naming convention, like GoogleTest's own for death tests:
# `compute` if it needs OpenGL 4.3, and `growth` if it measures time or memory.
set(compute_filter "*Compute*:*compute*:*Splat*:*splat*")
set(growth_filter "*Growth*")

# Builds the directory NAME as the executable NAME_tests, whose tests have the label NAME. The other arguments are libraries.
function(bulkkot_add_tests label)
    set(name ${label}_tests)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${label}/*.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE test_support GTest::gtest_main ${ARGN})
    # Optimizing GoogleTest's macros takes longer than running them.
    target_compile_options(${name} PRIVATE -O0)
    set_target_properties(${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    set(options DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS ${label})
    if(NOT label MATCHES "render|stress")
        gtest_discover_tests(${name} ${options})
    else()
        gtest_discover_tests(${name} TEST_FILTER "-${compute_filter}:${growth_filter}" ${options})
        gtest_discover_tests(${name} TEST_FILTER "${compute_filter}" ${options} LABELS compute)
        gtest_discover_tests(${name} TEST_FILTER "${growth_filter}-${compute_filter}" ${options} LABELS growth)
    endif()
endfunction()

bulkkot_add_tests(unit bulkkot_text game_rules rapidcheck)
bulkkot_add_tests(render game_scenes PkgConfig::bulkkot_egl)

bulkkot_add_tests(integration bulkkot_text bulkkot_found::imgui nlohmann_json::nlohmann_json)
add_dependencies(integration_tests bulkkot examples)

bulkkot_add_tests(package)
add_dependencies(package_tests bulkkot)
target_compile_definitions(package_tests PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}" CPACK_PROGRAM="${CMAKE_CPACK_COMMAND}"
    COMPILER="${CMAKE_CXX_COMPILER}" LINK_FLAGS="$<JOIN:$<TARGET_PROPERTY:LINK_OPTIONS>, >")

bulkkot_add_tests(stress game_scenes glfw nlohmann_json::nlohmann_json rapidcheck ZLIB::ZLIB)
add_dependencies(stress_tests bulkkot examples)
target_compile_definitions(stress_tests PRIVATE GLFW_INCLUDE_NONE)
# A locale with decimal commas, which the system need not have.
add_custom_command(OUTPUT locales/de_DE/LC_NUMERIC
    COMMAND "${CMAKE_COMMAND}" -E make_directory locales
    COMMAND localedef --inputfile de_DE --charmap ISO-8859-1 locales/de_DE)
target_sources(stress_tests PRIVATE fuzz/readers.cpp locales/de_DE/LC_NUMERIC)
