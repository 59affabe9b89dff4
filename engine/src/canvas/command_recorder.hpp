#pragma once

#include <map>

#include "canvas/command_list.hpp"

namespace bulkkot {

/// Batches geometry into as few commands as its order allows: by layer, then by submission.
class CommandRecorder {
public:
    /// The frame, without the commands that `finish` appends.
    CommandList list;
    /// These two apply to the geometry that is added next.
    Transform transform;
    std::optional<PixelRect> clip;
    /// If this records a render target, the recorder of the enclosing canvas.
    CommandRecorder* parent = nullptr;

    /// `texture` is null for a shape.
    void add_quad(const Quad& quad, const std::shared_ptr<AtlasPage>& texture, Filter filter, int layer);
    void add_particles(TexturedParticleBatch batch, int layer);
    /// Schedules `contents` to be drawn into the render target with these mip `levels`, before the frame.
    void add_offscreen(std::span<const AtlasRegion> levels, CommandList contents);

    /// Returns the commands recorded so far whose material has `texture`.
    std::vector<DrawCommand*> find_commands(const std::shared_ptr<AtlasPage>& texture);
    /// Returns the frame, and clears the commands.
    CommandList finish();

private:
    std::vector<DrawCommand>& get_layer(int layer);

    std::map<int, std::vector<DrawCommand>> layers_;
    /// The most recently used element of `layers_`.
    std::pair<const int, std::vector<DrawCommand>>* open_layer_ = nullptr;
};

}  // namespace bulkkot
