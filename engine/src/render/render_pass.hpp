#pragma once

#include "canvas/command_list.hpp"

namespace bulkkot {

struct RenderPass {
    enum class Kind {
        /// Executes the commands into the target or, if the list is HDR, into a floating-point surface.
        scene,
        /// Blurs the HDR surface into the bloom pyramid.
        bloom,
        /// Adds any bloom to the HDR surface, and tone maps the sum into the target.
        present
    };

    Kind kind;
    std::shared_ptr<const CommandList> list;
    /// A render target or one of its mip levels. Null is the surface of the frame.
    AtlasPage* target;
};

/// Returns the passes of `frame` in execution order, including those that regenerate the stale mip levels
/// that it samples. It updates `AtlasPage::version`, so the passes must be executed. They refer to `frame`.
std::vector<RenderPass> plan_passes(const CommandList& frame);

}  // namespace bulkkot
