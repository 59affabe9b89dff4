# One static library for each module: the sources in src/NAME, and the public headers in include/bulkkot/NAME.
# The other arguments go to target_link_libraries.
function(bulkkot_add_module name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/bulkkot/${name}/*.hpp)
    list(FILTER sources EXCLUDE REGEX "/(${other_platform_sources})[.]cpp$")
    add_library(bulkkot_${name} STATIC ${sources})
    target_sources(bulkkot_${name} PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
    target_include_directories(bulkkot_${name} PRIVATE src)
    target_compile_features(bulkkot_${name} PUBLIC cxx_std_23)
    target_compile_definitions(bulkkot_${name} PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)
    target_link_libraries(bulkkot_${name} ${ARGN})
    set(bulkkot_modules ${bulkkot_modules} bulkkot_${name} PARENT_SCOPE)
endfunction()

if(WIN32)
    set(other_platform_sources "posix|headless_egl")
elseif(APPLE)
    set(other_platform_sources "windows|headless_egl")
else()
    set(other_platform_sources "windows|headless_window")
    set(egl PkgConfig::bulkkot_egl)
endif()
set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# A module links, and includes, only modules above it.
bulkkot_add_module(platform)
bulkkot_add_module(core PUBLIC bulkkot_platform glm::glm)
bulkkot_add_module(io PUBLIC bulkkot_core PRIVATE ICU::uc bulkkot_found::csv tomlplusplus::tomlplusplus pugixml::pugixml ${json})
bulkkot_add_module(image PUBLIC bulkkot_io
    PRIVATE PkgConfig::bulkkot_stb PNG::PNG PkgConfig::bulkkot_libturbojpeg GIF::GIF TIFF::TIFF ZLIB::ZLIB)
bulkkot_add_module(sprite PUBLIC bulkkot_image PRIVATE PkgConfig::bulkkot_stb pugixml::pugixml ${json})
bulkkot_add_module(text PUBLIC bulkkot_image
    PRIVATE ICU::uc Fontconfig::Fontconfig Freetype::Freetype PkgConfig::bulkkot_harfbuzz)
bulkkot_add_module(particles PUBLIC bulkkot_sprite
    PRIVATE pugixml::pugixml ZLIB::ZLIB bulkkot_found::b64 PkgConfig::bulkkot_libplist-2.0)
bulkkot_add_module(canvas PUBLIC bulkkot_text bulkkot_particles)
bulkkot_add_module(gl PUBLIC bulkkot_image bulkkot_glad PRIVATE ${egl})
bulkkot_add_module(render PUBLIC bulkkot_canvas bulkkot_gl)
bulkkot_add_module(runtime PUBLIC bulkkot_render PRIVATE ${json})
bulkkot_add_module(window PUBLIC bulkkot_gl PRIVATE glfw)
bulkkot_add_module(tools PUBLIC bulkkot_runtime PRIVATE Threads::Threads)
bulkkot_add_module(ui PUBLIC bulkkot_tools bulkkot_window bulkkot_found::imgui PRIVATE glfw)
bulkkot_add_module(app PUBLIC bulkkot_ui PRIVATE ${json} $<BUILD_INTERFACE:CLI11::CLI11> glfw)
set(bulkkot_modules ${bulkkot_modules} PARENT_SCOPE)

# Shaders are looked up by file name, whatever their directory.
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
bulkkot_embed(bulkkot_gl bulkkot::gl::shader_source ${shaders})

# The target that a game links.
add_library(bulkkot_engine INTERFACE)
file(GLOB headers CONFIGURE_DEPENDS include/bulkkot/*.hpp)
target_sources(bulkkot_engine INTERFACE FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_link_libraries(bulkkot_engine INTERFACE bulkkot_app)
set_target_properties(bulkkot_engine PROPERTIES EXPORT_NAME bulkkot)
add_library(bulkkot::bulkkot ALIAS bulkkot_engine)
