#pragma once

#include "render/software/blitter.hpp"
#include "render/software/tile_assignment.hpp"

namespace bulkkot::software {

/// The splat without atomics, for llvmpipe and an RGBA8 target. See shaders/software/splat_lockstep.comp.
class LockstepSplat final : public ParticleRenderer {
public:
    [[nodiscard]] bool supports(const TexturedParticleBatch& batch,
                                const RenderContext& context) const override;
    [[nodiscard]] double estimate_cost(const TexturedParticleBatch& batch,
                                       const RenderContext& context) const override;
    double estimate_total_cost(Batches batches, const RenderContext& context) override;
    void draw(Batches batches, const SimulateBatch& simulate, RenderContext& context) override;
    [[nodiscard]] std::int64_t get_allocated_bytes() const override;

private:
    /// As in the shader. The margin is included.
    struct Tile {
        glm::ivec2 corner;
        glm::ivec2 size;
        std::int32_t first_word;
        float units_per_light = 255;
        std::int32_t first_record = 0;
        std::int32_t end_record = 0;
    };

    std::vector<Tile> clear_tiles(const TileAssignment& assignment);
    void splat_batch(const SimulatedParticleBatch& simulated, const TileAssignment& assignment,
                     std::span<Tile> tiles, RenderContext& context);
    void resolve_tiles(std::span<const Tile> tiles, RenderContext& context);

    ParticleProgram splat_program_{{"splat_lockstep.comp"}, 430};
    /// Computed by `estimate_total_cost` for the next `draw`.
    std::optional<TileAssignment> assignment_;
    Blitter blitter_;
    gl::Buffer records_;
    gl::Buffer tiles_;
    gl::Buffer light_;
    gl::Texture light_image_;
    std::int64_t light_bytes_ = 0;
    /// The tiles, stacked vertically.
    gl::Texture tile_texture_;
    glm::ivec2 tile_texture_size_{};
};

}  // namespace bulkkot::software
