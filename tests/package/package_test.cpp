#include <gmock/gmock.h>

#include <format>
#include <regex>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/process.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct Package : testing::Test {
    TemporaryDirectory directory;
    Arguments environment;

    /// Expects the exit status 0, and returns the standard output.
    std::string run_command(const Arguments& command) const {
        Process process(command, environment, directory.get_path());
        int status = -1;
        // A build can take longer than the timeout of one wait.
        for (int attempt = 0; attempt < 5 && status == -1; ++attempt) status = process.wait_for_exit();
        EXPECT_EQ(status, 0) << process.read_stdout() << process.read_stderr();
        return process.read_stdout();
    }

    /// Installs the library in prefix/. It is moved there, so the package must hold no absolute path.
    void install_library() const {
        run_command({CMAKE_PROGRAM, "--install", BUILD_DIR, "--component", "library", "--prefix",
                     (directory / "original").string()});
        rename(directory / "original", directory / "prefix");
    }

    /// Builds a CMake project against prefix/, in build/.
    void build_project(const std::string& source_directory) const {
        run_command({CMAKE_PROGRAM, "-S", source_directory, "-B", "build", "-G", "Ninja",
                     "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF",
                     "-DCMAKE_PREFIX_PATH=" + (directory / "prefix").string(),
                     std::string("-DCMAKE_CXX_COMPILER=") + COMPILER,
                     std::string("-DCMAKE_EXE_LINKER_FLAGS=") + LINK_FLAGS});
        run_command({CMAKE_PROGRAM, "--build", "build"});
    }

    void expect_rendered_image(Arguments command) const {
        command.insert(command.end(), {"--at", "3.5", "--seed", "1", "-o", "out.png"});
        run_command(command);
        const bulkkot::Image image = bulkkot::load_image(directory / "out.png");
        EXPECT_GT(count_differing_pixels(image, bulkkot::Image(image.size(), image[{0, 0}]), 20), 2000);
    }

    /// Debian's own libstdc++, even if a newer one is the default. Empty on other systems.
    std::string find_debian_libstdcxx() const {
        const std::string files = run_command({"sh", "-c", "dpkg-query --listfiles libstdc++6 || true"});
        std::smatch match;
        std::regex_search(files, match, std::regex(R"((/\S*/libstdc\+\+\.so\.6\.[0-9.]+)\n)"));
        return match.str(1);
    }
};

TEST_F(Package, TheStarterProjectBuildsWithEveryInstalledHeader) {
    install_library();
    const fs::path include_directory = directory / "prefix/include";
    // The manual of version 0.1 gives these paths.
    for (const char* header : {"bulkkot.hpp", "imgui.hpp", "opengl.hpp", "app/app.hpp", "core/time.hpp",
                               "particles/particle_system.hpp", "render/canvas.hpp"})
        EXPECT_TRUE(exists(include_directory / "bulkkot" / header)) << header;
    EXPECT_THAT(read_contents(directory / "prefix/share/doc/bulkkot/LICENSE"), HasSubstr("MIT License"));

    std::string source = read_contents(SOURCE_DIR "/examples/shooter.cpp");
    const std::regex third_party_include(R"(#include <(?!glm/)[^>]*\.h)");
    for (const fs::path& file : fs::recursive_directory_iterator(include_directory / "bulkkot")) {
        if (is_directory(file)) continue;
        source += std::format("#include <{}>\n", relative(file, include_directory).string());
        if (file.stem() == "imgui" || file.stem() == "theme" || file.stem() == "opengl") continue;
        EXPECT_FALSE(std::regex_search(read_contents(file), third_party_include)) << file;
    }
    bulkkot::write_file(directory / "main.cpp", source);
    copy_file(fs::path(SOURCE_DIR "/examples/starter/CMakeLists.txt"), directory / "CMakeLists.txt");
    build_project(".");
    expect_rendered_image({(directory / "build/game").string(), "render"});
}

// The archive is `git archive 134b4cf examples assets/fox.png assets/effects/peony.toml`.
TEST_F(Package, TheReleasedExamplesBuildUnchanged) {
    install_library();
    run_command(
        {"tar", "--extract", "--file", std::string(SOURCE_DIR) + "/tests/data/examples-134b4cf.tar.gz"});
    build_project("examples");
    for (const char* example : {"shooter", "sprite"})
        expect_rendered_image({(directory / "build" / example).string(), "render"});
}

TEST_F(Package, TheDebRendersEverySceneWithDebiansLibstdcxx) {
    run_command({CPACK_PROGRAM, "--config", std::string(BUILD_DIR) + "/CPackConfig.cmake", "-B", "packages"});
    std::string deb;
    for (const fs::path& file : fs::directory_iterator(directory / "packages")) {
        if (file.extension() == ".deb") deb = file.string();
    }
    EXPECT_THAT(run_command({"dpkg-deb", "--field", deb, "Depends"}),
                testing::AllOf(HasSubstr("libglfw3"), HasSubstr("fonts-nanum")));
    run_command({"dpkg-deb", "--extract", deb, "root"});
    for (const char* file :
         {"applications/bulkkot.desktop", "icons/hicolor/scalable/apps/bulkkot.svg", "doc/bulkkot/copyright"})
        EXPECT_TRUE(exists(directory / "root/usr/share" / file)) << file;

    // Debian 12 has the libstdc++ and libgcc of GCC 12.
    const std::string executable = (directory / "root/usr/bin/bulkkot").string();
    EXPECT_THAT(run_command({"objdump", "--private-headers", executable}),
                testing::Not(testing::ContainsRegex("GLIBCXX_|CXXABI_|GCC_1[3-9]")));
    environment = {"LD_PRELOAD=" + find_debian_libstdcxx()};
    for (const char* scene :
         {"fireworks", "wander", "hide", "ladder", "root/usr/share/bulkkot/shows/new-year.toml"})
        expect_rendered_image({executable, "render", scene});

    // The shared toml++ library throws with the system's runtime, and the program catches with its own.
    const std::string malformed_file = directory.create_file("malformed.toml", "[[emitter\n").string();
    Process process({executable, "render", malformed_file, "--at", "1", "-o", "out.png"}, environment,
                    directory.get_path());
    EXPECT_EQ(process.wait_for_exit(), 1);
    EXPECT_THAT(process.read_stderr(), HasSubstr("malformed.toml:1"));
}

}  // namespace
}  // namespace test
