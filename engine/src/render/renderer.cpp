#include "render/renderer.hpp"

#include <set>
#include <utility>

#include "gl/gpu_timer.hpp"
#include "render/page_texture.hpp"
#include "render/particles/particle_backend.hpp"
#include "render/post/bloom_pass.hpp"
#include "render/post/present_pass.hpp"
#include "render/render_pass.hpp"
#include "render/software/culling_quad_renderer.hpp"
#include "render/tiled/tiled_quad_renderer.hpp"

namespace bulkkot {
namespace {

/// Returns the allocated bytes and the pending uploads of the textures that `passes` use, each counted once.
DrawStats count_texture_bytes(std::span<const RenderPass> passes) {
    DrawStats stats;
    std::set<const void*> counted;
    const auto count_page = [&](const AtlasPage* page) {
        for (; page != nullptr && counted.insert(page).second; page = page->larger_level.get()) {
            for (const AtlasPage::Upload& upload : page->pending_uploads)
                stats.uploaded_bytes += std::ssize(std::as_bytes(upload.image.get_pixels()));
            stats.gpu_bytes += std::int64_t{sizeof(Pixel)} * page->size.x * page->size.y;
        }
    };
    for (const RenderPass& pass : passes) {
        if (pass.kind != RenderPass::Kind::scene) continue;
        count_page(pass.target);
        for (const DrawCommand& command : pass.list->commands) {
            count_page(command.material.texture.get());
            const auto* particles = std::get_if<ParticleGeometry>(&command.geometry);
            if (particles == nullptr) continue;
            for (const TexturedParticleBatch& batch : particles->batches) {
                count_page(batch.texture.page.get());
                if (batch.shape_points && counted.insert(batch.shape_points.get()).second)
                    stats.gpu_bytes += std::ssize(std::as_bytes(std::span(batch.shape_points->points)));
            }
        }
    }
    return stats;
}

}  // namespace

struct Renderer::Backend {
    explicit Backend(const Device& device)
        : quads(device.is_software ? std::make_unique<software::CullingQuadRenderer>()
                                   : std::make_unique<QuadRenderer>()),
          particles(device, tile_rasterizer) {}

    gl::Pipeline pipeline;
    TileRasterizer tile_rasterizer;
    std::unique_ptr<QuadRenderer> quads;
    TiledQuadRenderer tiled_quads{tile_rasterizer};
    ParticleBackend particles;
    HdrSurfaceCache hdr_surfaces;
    BloomPass bloom;
    /// The result of the last bloom pass.
    unsigned bloom_texture = 0;
    PresentPass present;
    std::map<unsigned, std::int64_t> stream_sizes;
};

Renderer::Renderer(Device device)
    : device_(std::move(device)), backend_(std::make_unique<Backend>(device_)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

DrawStats Renderer::draw(const CommandList& list, const Surface& surface) {
    Backend& backend = *backend_;
    const std::vector<RenderPass> passes = plan_passes(list);
    RenderContext context{.device = device_,
                          .pipeline = backend.pipeline,
                          .stream_sizes = backend.stream_sizes,
                          .stats = count_texture_bytes(passes)};
    backend.pipeline.invalidate_state();
    for (const RenderPass& pass : passes) execute_pass(pass, surface, context);
    // Other users of the context, such as the overlay, find no sampler, scissor or blend.
    backend.pipeline.apply_state({.framebuffer = surface.framebuffer, .viewport = {{0, 0}, surface.size}});

    backend.particles.release_unused();
    for (const auto& [name, size] : backend.stream_sizes) context.stats.gpu_bytes += size;
    context.stats.gpu_bytes +=
        backend.particles.get_allocated_bytes() + backend.tile_rasterizer.get_allocated_bytes() +
        backend.hdr_surfaces.get_allocated_bytes() + backend.bloom.get_allocated_bytes();
    return context.stats;
}

void Renderer::execute_pass(const RenderPass& pass, const Surface& frame_surface, RenderContext& context) {
    const CommandList& list = *pass.list;
    context.surface = pass.target != nullptr
                          ? upload_page(*pass.target, context.pipeline).surface->get_surface()
                          : frame_surface;
    const OffscreenSurface* hdr =
        list.is_hdr ? backend_->hdr_surfaces.get_surfaces({&context.surface.size, 1}).data() : nullptr;
    switch (pass.kind) {
        case RenderPass::Kind::scene:
            if (list.is_hdr) context.surface = hdr->get_surface();
            context.background = list.is_hdr ? list.background.value_or(Color(0)) : list.background;
            context.flushed_layer_count = 0;
            context.stats.thinned |= list.thinned;
            for (const DrawCommand& command : list.commands) execute_command(command, context);
            // Performs the clear if nothing was drawn.
            return context.prepare_draw();
        case RenderPass::Kind::bloom:
            begin_timed_pass("bloom");
            backend_->bloom_texture = backend_->bloom.draw_bloom(*hdr, context);
            return;
        case RenderPass::Kind::present:
            return backend_->present.draw_frame(list, *hdr, backend_->bloom_texture, context);
    }
}

void Renderer::execute_command(const DrawCommand& command, RenderContext& context) {
    context.pixel_ratio = command.transform.pixel_ratio;
    context.clip = command.clip;
    if (const auto* geometry = std::get_if<QuadGeometry>(&command.geometry)) {
        begin_timed_pass("sprites");
        context.stats.sprites += std::ssize(geometry->quads);
        if (TiledQuadRenderer::is_preferred(*geometry, particle_path, context)) {
            backend_->tiled_quads.draw_geometry(*geometry, command.material, context);
        } else {
            backend_->quads->draw_geometry(*geometry, command.material, context);
        }
    } else {
        begin_timed_pass("particles");
        backend_->particles.draw_geometry(std::get<ParticleGeometry>(command.geometry), particle_path,
                                          context);
    }
    software::flush_layer(context);
}

void Renderer::begin_timed_pass(std::string_view name) const {
    if (timer != nullptr) timer->begin_pass(name);
}

}  // namespace bulkkot
