#include "tests/support/virtual_display.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <array>
#include <format>

#include "bulkkot/core/strings.hpp"

namespace test {

struct VirtualDisplay::Connection {
    Display* display;
};

VirtualDisplay::VirtualDisplay(glm::ivec2 size)
    : server_({"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0",
               std::format("{}x{}x24", size.x, size.y)},
              {}, "/") {
    if (!wait_until([&] { return server_.read_stdout().ends_with('\n'); })) {
        throw std::runtime_error("Xvfb did not start: " + server_.read_stderr());
    }
    name_ = std::format(":{}", bulkkot::trim(server_.read_stdout()));
    connection_ = std::make_unique<Connection>(Connection{XOpenDisplay(name_.c_str())});
    if (connection_->display == nullptr) throw std::runtime_error("cannot connect to Xvfb");
}

VirtualDisplay::~VirtualDisplay() {
    XCloseDisplay(connection_->display);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the state of the server
std::string VirtualDisplay::run_xdotool(Arguments arguments) {
    arguments.insert(arguments.begin(), "xdotool");
    Process process(arguments, {get_display_variable()}, "/");
    if (process.wait_for_exit() != 0)
        throw std::runtime_error("xdotool " + arguments[1] + " failed: " + process.read_stderr());
    return std::string(bulkkot::trim(process.read_stdout()));
}

bulkkot::Image VirtualDisplay::capture_screen(bulkkot::PixelRect area) const {
    Display* display = connection_->display;
    const glm::uvec2 size(area.size());
    XImage* screen = XGetImage(display, DefaultRootWindow(display), area.min.x, area.min.y, size.x, size.y,
                               AllPlanes, ZPixmap);
    bulkkot::Image image = bulkkot::generate_image(area.size(), [screen](glm::ivec2 position) {
        const unsigned long pixel = XGetPixel(screen, position.x, position.y);
        return bulkkot::Pixel(pixel >> 16U, pixel >> 8U, pixel, 255);
    });
    XDestroyImage(screen);
    return image;
}

void VirtualDisplay::drop_file(unsigned long window, const std::filesystem::path& file) {
    Display* display = connection_->display;
    const auto get_atom = [display](const char* name) { return XInternAtom(display, name, False); };
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    const auto send_message = [&](const char* message, long version, long type) {
        XEvent event{.xclient = {ClientMessage,
                                 0,
                                 True,
                                 display,
                                 window,
                                 get_atom(message),
                                 32,
                                 {.l = {static_cast<long>(source), version << 24, type}}}};
        XSendEvent(display, window, False, NoEventMask, &event);
    };
    XSetSelectionOwner(display, get_atom("XdndSelection"), source, CurrentTime);
    send_message("XdndEnter", 5, static_cast<long>(get_atom("text/uri-list")));
    send_message("XdndDrop", 0, CurrentTime);

    XEvent event{};
    if (!wait_until([&] { return XCheckTypedEvent(display, SelectionRequest, &event) != False; }))
        throw std::runtime_error("the window sent no SelectionRequest for the dropped file");
    const XSelectionRequestEvent request = event.xselectionrequest;
    const std::string uri_list = "file://" + file.string() + "\r\n";
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(uri_list.data()),
                    static_cast<int>(uri_list.size()));
    event.xselection = {
        SelectionNotify,  0,           True, display, request.requestor, request.selection, request.target,
        request.property, request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &event);
    XSync(display, False);
}

void VirtualDisplay::set_dpi(int dpi) {
    Display* display = connection_->display;
    const std::string resources = std::format("Xft.dpi: {}\n", dpi);
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(resources.data()),
                    static_cast<int>(resources.size()));
    XSync(display, False);
}

void VirtualDisplay::set_minimized(unsigned long window, bool minimized) {
    Display* display = connection_->display;
    const Atom property = XInternAtom(display, "WM_STATE", False);
    const std::array<long, 2> state{minimized ? IconicState : NormalState, None};
    XChangeProperty(display, window, property, property, 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(state.data()), 2);
    (minimized ? XUnmapWindow : XMapWindow)(display, window);
    XSync(display, False);
}

}  // namespace test
