#pragma once

#include <map>
#include <optional>
#include <span>

#include "bulkkot/render/draw_stats.hpp"
#include "canvas/command_list.hpp"
#include "gl/device.hpp"
#include "gl/pipeline.hpp"
#include "gl/surface.hpp"

namespace bulkkot {

/// The current pass and command, and the counters of the frame.
struct RenderContext {
    /// In pixels or simulation steps. Windows resets a GPU that spends two seconds on one submission.
    static constexpr double max_work_per_submission = 1e8;

    const Device& device;
    gl::Pipeline& pipeline;
    /// The size of each buffer that has been streamed to, by its OpenGL name.
    std::map<unsigned, std::int64_t>& stream_sizes;

    Surface surface{};
    /// The pending clear of `surface`.
    std::optional<Color> background{};
    /// The transform and the clip of the current command.
    float pixel_ratio = 1;
    std::optional<PixelRect> clip{};

    DrawStats stats{};
    int flushed_layer_count = 0;
    double unflushed_work = 0;

    /// Performs the pending clear, and returns `state` with the framebuffer of `surface` and the scissor of
    /// `clip`. An empty viewport selects the whole surface. The clear is deferred so that a tiler visits each
    /// tile once.
    gl::PipelineState direct_to_surface(gl::PipelineState state);
    void prepare_draw(const gl::PipelineState& state = {}) { pipeline.apply_state(direct_to_surface(state)); }
    /// Converts `bounds` from scene units to window coordinates, expanded to multiples of `alignment` and
    /// clipped to the surface.
    [[nodiscard]] PixelRect get_window_area(const Rect& bounds, int alignment) const;
    /// Replaces the contents of a buffer that lives as long as the renderer, and counts the bytes.
    void stream_buffer(const gl::Buffer& buffer, std::span<const std::byte> bytes);
    /// Counts a draw call or a dispatch. On a GPU, it flushes once enough `work` has accumulated.
    void count_draw_call(double work);
};

inline gl::SamplerMode get_sampler_mode(Filter filter) {
    return filter == Filter::smooth ? gl::SamplerMode::linear : gl::SamplerMode::nearest;
}

}  // namespace bulkkot
