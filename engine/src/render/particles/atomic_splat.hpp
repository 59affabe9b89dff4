#pragma once

#include "render/particles/particle_renderer.hpp"
#include "render/particles/slot_dispatcher.hpp"
#include "render/particles/splat.hpp"

namespace bulkkot {

/// The splat that accumulates with atomic adds. shaders/particles/splat_words.glsl describes the buffers.
class AtomicSplat : public ParticleRenderer {
public:
    static constexpr int tile_shift = 4;
    static constexpr int tile_side = 1 << tile_shift;
    /// For each pixel.
    static constexpr int carry_bytes = 12;

    explicit AtomicSplat(SlotDispatcher& dispatcher);

    [[nodiscard]] bool supports(const TexturedParticleBatch& batch,
                                const RenderContext& context) const override {
        return can_splat(batch, context);
    }
    [[nodiscard]] double estimate_cost(const TexturedParticleBatch& batch,
                                       const RenderContext& context) const override;
    double estimate_total_cost(Batches batches, const RenderContext& context) override;
    void draw(Batches batches, const SimulateBatch& simulate, RenderContext& context) override;
    [[nodiscard]] std::int64_t get_allocated_bytes() const override;

protected:
    /// The area of one `draw` in window coordinates, and the color value of one accumulator unit.
    struct Grid {
        PixelRect area;
        glm::ivec2 tiles;
        float light_per_unit;

        void set_area_uniforms(const gl::Program& program) const;
        void set_kernel_uniforms(const gl::Program& program) const;
        void set_resolve_uniforms(const gl::Program& program) const;
    };

    static std::string format_layout_defines(const Device& device);
    [[nodiscard]] virtual double estimate_resolve_cost(const Rect& bounds,
                                                       const RenderContext& context) const;
    virtual void accumulate_batch(const SimulatedParticleBatch& simulated, const Grid& grid,
                                  RenderContext& context);

private:
    void reserve_buffers(glm::ivec2 surface_size);
    void clear_buffers(const Grid& grid, const RenderContext& context);
    void resolve_to_image(const Grid& grid, RenderContext& context);
    void resolve_by_blending(const Grid& grid, RenderContext& context);

    SlotDispatcher* dispatcher_;
    ParticleProgram program_{{"splat_cooperative.comp"}, 430};
    gl::ProgramVariants resolve_programs_{{"splat_resolve.vert", "splat_resolve.frag"}, 430};
    gl::ProgramVariants image_resolve_programs_{{"splat_resolve.comp"}, 430};
    gl::Buffer light_;
    gl::Texture light_texture_;
    gl::Buffer carries_;
    gl::Buffer tiles_;
    gl::VertexArray tile_vertex_array_;
    std::int64_t light_bytes_ = 0;
    std::int64_t tile_bytes_ = 0;
    /// Whether all three buffers hold zeros, as resolve_to_image() leaves them.
    bool is_zeroed_ = false;
};

}  // namespace bulkkot
