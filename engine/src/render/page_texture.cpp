#include "render/page_texture.hpp"

#include <utility>

#include "gl/storage.hpp"

namespace bulkkot {

const PageTexture& upload_page(AtlasPage& page, gl::Pipeline& pipeline) {
    if (!page.gpu_texture) {
        PageTexture created;
        if (page.is_render_target) {
            pipeline.clear_framebuffer(created.surface.emplace(page.size).get_surface().framebuffer,
                                       Color(0));
        } else {
            created.texture = gl::create_texture(page.size, GL_RGBA);
        }
        page.gpu_texture = std::make_shared<PageTexture>(std::move(created));
    }
    PageTexture& uploaded = *page.gpu_texture;
    for (const auto& [corner, image] : std::exchange(page.pending_uploads, {})) {
        glBindTexture(GL_TEXTURE_2D, uploaded.texture->name());
        glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, image.size().x, image.size().y, GL_RGBA,
                        GL_UNSIGNED_BYTE, image.get_pixels().data());
        uploaded.opaque_spans.add_image(corner, image, AtlasPage::gutter);
    }
    return uploaded;
}

unsigned get_texture_name(AtlasPage* page, gl::Pipeline& pipeline) {
    if (page == nullptr) return 0;
    const PageTexture& uploaded = upload_page(*page, pipeline);
    return uploaded.surface ? uploaded.surface->get_texture_name() : uploaded.texture->name();
}

}  // namespace bulkkot
