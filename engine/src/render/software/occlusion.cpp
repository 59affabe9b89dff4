#include "render/software/occlusion.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "render/page_texture.hpp"

namespace bulkkot::software {
namespace {

/// One bit for each occluded pixel.
class OcclusionMask {
public:
    explicit OcclusionMask(glm::ivec2 size)
        : row_words_(divide_round_up(size.x, 64)), words_(static_cast<std::size_t>(row_words_ * size.y)) {}

    void occlude_span(int y, int from, int to) {
        for_each_word(y, from, to, [](std::uint64_t& word, std::uint64_t bits, int) { word |= bits; });
    }

    /// Expands `visible_bounds` to include the unoccluded pixels of this span.
    void expand_visible_bounds(int y, int from, int to, PixelRect& visible_bounds) {
        for_each_word(y, from, to, [&](const std::uint64_t& word, std::uint64_t bits, int left) {
            const std::uint64_t visible_bits = bits & ~word;
            if (visible_bits == 0) return;
            visible_bounds.min = glm::min(visible_bounds.min, {left + std::countr_zero(visible_bits), y});
            visible_bounds.max =
                glm::max(visible_bounds.max, {left + 64 - std::countl_zero(visible_bits), y + 1});
        });
    }

    bool is_occluded(const PixelRect& get_area) {
        std::uint64_t visible_bits = 0;
        for (int y = get_area.min.y; y < get_area.max.y && visible_bits == 0; ++y)
            for_each_word(
                y, get_area.min.x, get_area.max.x,
                [&](const std::uint64_t& word, std::uint64_t bits, int) { visible_bits |= bits & ~word; });
        return visible_bits == 0;
    }

private:
    void for_each_word(int y, int from, int to, const auto& visit) {
        constexpr std::uint64_t all_bits = ~std::uint64_t{0};
        for (int left = from / 64 * 64; left < to && from < to; left += 64) {
            const std::uint64_t bits =
                (all_bits << std::max(from - left, 0)) & (all_bits >> std::max(left + 64 - to, 0));
            const int index = y * row_words_ + left / 64;
            visit(words_[static_cast<std::size_t>(index)], bits, left);
        }
    }

    int row_words_;
    std::vector<std::uint64_t> words_;
};

/// Smaller quads cost less to draw than to test, and the coordinates of larger ones may overflow an int.
bool is_cull_candidate(const Quad& quad, float pixel_ratio) {
    const glm::vec2 size = glm::abs(glm::vec2(quad.x_axis.x, quad.y_axis.y)) * pixel_ratio;
    return is_textured_quad(quad) && quad.x_axis.y == 0 && quad.y_axis.x == 0 && size.x >= 8 && size.y >= 8 &&
           std::abs(quad.origin.x) + std::abs(quad.origin.y) + size.x + size.y < 1e5F;
}

/// An axis-aligned sprite in pixel coordinates, where a texel is at `origin + texel * step`.
class ProjectedQuad {
public:
    /// A pixel samples the texels within `filter_radius` of its center.
    ProjectedQuad(const Quad& quad, float filter_radius, glm::ivec2 surface_size, float pixel_ratio)
        : quad_(quad),
          texels_(quad.texels.z - quad.texels.x, quad.texels.w - quad.texels.y),
          origin_(quad.origin * pixel_ratio),
          step_(glm::vec2(quad.x_axis.x, quad.y_axis.y) * pixel_ratio / texels_),
          filter_radius_(filter_radius) {
        const glm::vec2 far_corner = origin_ + step_ * texels_;
        area_ = PixelRect{glm::floor(glm::min(origin_, far_corner)), glm::ceil(glm::max(origin_, far_corner))}
                    .get_intersection({{0, 0}, surface_size});
    }

    [[nodiscard]] const PixelRect& get_area() const { return area_; }

    /// Returns the bounds of its visible pixels, and adds its opaque pixels to `mask`.
    PixelRect test_and_occlude(OcclusionMask& mask, std::span<const OpaqueSpans> rows) const {
        PixelRect visible_bounds{area_.max, area_.min};
        const float per_pixel = 1 / step_.y;
        const auto get_row = [&](float texel_y) {
            return rows[static_cast<std::size_t>(std::clamp(texel_y, 0.0F, texels_.y - 1))];
        };
        for (int y = area_.min.y; y < area_.max.y; ++y) {
            const float texel_y = (static_cast<float>(y) + 0.5F - origin_.y) * per_pixel;
            const OpaqueSpans above = get_row(texel_y - filter_radius_);
            const OpaqueSpans below = get_row(texel_y + filter_radius_);
            const auto [from, to] =
                get_pixel_span(std::min(above.visible_begin, below.visible_begin),
                               std::max(above.visible_end, below.visible_end), filter_radius_);
            mask.expand_visible_bounds(y, from, to, visible_bounds);
            if (quad_.color.a < 255 || texel_y < filter_radius_ || texel_y > texels_.y - filter_radius_)
                continue;
            const auto [left, right] =
                get_pixel_span(std::max(above.opaque_begin, below.opaque_begin),
                               std::min(above.opaque_end, below.opaque_end), -filter_radius_);
            mask.occlude_span(y, left, right);
        }
        return visible_bounds;
    }

    /// The quad, cropped to the whole texels that cover `pixels`.
    [[nodiscard]] Quad crop_to_pixels(const PixelRect& pixels) const {
        const glm::vec2 first_edge = (glm::vec2(pixels.min) - origin_) / step_;
        const glm::vec2 second_edge = (glm::vec2(pixels.max) - origin_) / step_;
        const glm::vec2 from = glm::max(glm::floor(glm::min(first_edge, second_edge)), 0.0F);
        const glm::vec2 to = glm::min(glm::ceil(glm::max(first_edge, second_edge)), texels_);
        const glm::vec2 texel = glm::vec2(quad_.x_axis.x, quad_.y_axis.y) / texels_;
        const glm::vec2 size = (to - from) * texel;
        const glm::vec2 corner(quad_.texels.x, quad_.texels.y);
        return {quad_.origin + from * texel,
                {size.x, 0},
                {0, size.y},
                glm::u16vec4(corner + from, corner + to),
                quad_.color,
                Quad::no_radius,
                quad_.intensity};
    }

private:
    /// The pixels whose centers lie in a span of texels that is extended by `margin` at each end.
    [[nodiscard]] std::pair<int, int> get_pixel_span(float from, float to, float margin) const {
        if (to - from <= std::max(-2 * margin, 0.0F)) return {0, 0};
        // The half pixel makes truncation round to nearest. Negative results are clamped.
        const float start = origin_.x + 0.5F;
        const float first_edge = start + (from - margin) * step_.x;
        const float second_edge = start + (to + margin) * step_.x;
        return {std::max(static_cast<int>(std::min(first_edge, second_edge)), area_.min.x),
                std::min(static_cast<int>(std::max(first_edge, second_edge)), area_.max.x)};
    }

    const Quad& quad_;
    glm::vec2 texels_;
    glm::vec2 origin_;
    glm::vec2 step_;
    float filter_radius_;
    PixelRect area_;
};

}  // namespace

std::optional<std::vector<Quad>> cull_occluded_quads(std::span<const Quad> quads, const Material& material,
                                                     const RenderContext& context) {
    const glm::ivec2 surface_size = context.surface.size;
    const float pixel_ratio = context.pixel_ratio;
    if (!material.texture || material.texture->is_render_target) return {};
    float opaque_area = 0;
    for (const Quad& quad : quads) {
        if (quad.color.a == 255 && is_cull_candidate(quad, pixel_ratio))
            opaque_area += std::abs(quad.x_axis.x * quad.y_axis.y);
    }
    constexpr int min_overdraw = 2;
    if (opaque_area * pixel_ratio * pixel_ratio <
        static_cast<float>(min_overdraw * surface_size.x * surface_size.y))
        return {};

    // The rasterizer's rounding makes even nearest sampling ambiguous at a texel edge.
    const float filter_radius = material.filter == Filter::smooth ? 0.5F : 0.1F;
    const OpaqueSpanIndex& opaque_spans = upload_page(*material.texture, context.pipeline).opaque_spans;
    OcclusionMask mask(surface_size);
    std::vector<Quad> visible_quads;
    for (const Quad& quad : std::views::reverse(quads)) {
        if (!is_cull_candidate(quad, pixel_ratio)) {
            visible_quads.push_back(quad);
            continue;
        }
        const ProjectedQuad projected(quad, filter_radius, surface_size, pixel_ratio);
        if (mask.is_occluded(projected.get_area())) continue;
        const PixelRect visible_bounds =
            projected.test_and_occlude(mask, opaque_spans.get_rows({quad.texels.x, quad.texels.y}));
        if (!visible_bounds.empty()) visible_quads.push_back(projected.crop_to_pixels(visible_bounds));
    }
    std::ranges::reverse(visible_quads);
    return visible_quads;
}

}  // namespace bulkkot::software
