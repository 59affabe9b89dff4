#pragma once

#include <memory>

#include "bulkkot/image/image.hpp"
#include "tests/support/process.hpp"

namespace test {

/// A private Xvfb server. Tests send input to it and capture its screen.
class VirtualDisplay {
public:
    explicit VirtualDisplay(glm::ivec2 size);
    ~VirtualDisplay();

    /// The value of the DISPLAY environment variable.
    [[nodiscard]] const std::string& get_name() const { return name_; }
    [[nodiscard]] std::string get_display_variable() const { return "DISPLAY=" + name_; }
    /// Runs xdotool, and returns its standard output. Throws if it fails.
    std::string run_xdotool(Arguments arguments);
    [[nodiscard]] bulkkot::Image capture_screen(bulkkot::PixelRect area) const;

    /// Drops `file` on `window` through the XDND protocol. The path must need no URI escaping.
    void drop_file(unsigned long window, const std::filesystem::path& file);
    /// Sets Xft.dpi, which gives new windows their content scale.
    void set_dpi(int dpi);
    /// Sets WM_STATE and unmaps or maps `window`, as a window manager does.
    void set_minimized(unsigned long window, bool minimized);

private:
    struct Connection;

    Process server_;
    std::string name_;
    std::unique_ptr<Connection> connection_;
};

}  // namespace test
