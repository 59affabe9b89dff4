# Compiles the files in the remaining arguments into `target`, and defines the function
# `std::string_view get_contents(std::string_view file_name)` under the qualified name `function`.
function(bulkkot_embed target function)
    set(lookups "")
    foreach(path IN LISTS ARGN)
        cmake_path(GET path FILENAME name)
        string(APPEND lookups "if (file_name == \"${name}\") {\n"
            "static constexpr unsigned char bytes[] = {\n#embed \"${path}\"\n};\n"
            "return {reinterpret_cast<const char*>(bytes), sizeof bytes};\n}\n")
    endforeach()
    string(REGEX MATCH "(.+)::(.+)" function "${function}")
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded.cpp")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <stdexcept>
#include <string>

namespace @CMAKE_MATCH_1@ {
std::string_view @CMAKE_MATCH_2@(std::string_view file_name) {
@lookups@
throw std::logic_error(std::string(file_name) + " is not embedded");
}
}
]])
    target_sources(${target} PRIVATE "${source}")
    # #embed is C23 and C++26. Clang accepts it in C++23, with a warning.
    set_source_files_properties("${source}" PROPERTIES
        COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-c23-extensions> SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
