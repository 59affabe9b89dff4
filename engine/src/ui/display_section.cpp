
#include <format>

#include "bulkkot/ui/widgets.hpp"
#include "ui/sections.hpp"

namespace bulkkot {

void draw_display_section(OverlayState& state) {
    // Reset the timing view, so that both figures start together when the section opens.
    if (!widgets::draw_section_header("Display and timing", false)) {
        state.timing_view = {};
        return;
    }
    for (Parameter& parameter : state.scenes.get_game().parameters) {
        if (parameter.group == "display") draw_parameter_row(parameter, state);
    }
    widgets::draw_readout(
        "Display", state.display_rate > 0 ? std::format("{} Hz", state.display_rate) : "rate not reported");
    state.timing_view.draw();
}

}  // namespace bulkkot
