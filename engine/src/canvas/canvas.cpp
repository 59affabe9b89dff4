#include "bulkkot/canvas/canvas.hpp"

#include <algorithm>
#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "canvas/command_recorder.hpp"
#include "particles/particle_bounds.hpp"

namespace bulkkot {
namespace {

void set_color(Quad& quad, Color color) {
    // The bloom shaders clamp at this value.
    constexpr float max_intensity = 1000;
    // This argument order converts NaN to 0.
    color = glm::min(glm::max(Color(0), color), Color(glm::vec3(max_intensity), 1));
    quad.intensity = std::max({color.r, color.g, color.b, 1.0F});
    quad.color = Pixel(Color(glm::vec3(color) * (1 / quad.intensity), 1) * (color.a * 255) + 0.5F);
}

/// Rounds halves up. The bias keeps round numbers away from the threshold, where floating-point error would
/// decide.
glm::vec2 round_to_pixel(glm::vec2 position) {
    constexpr float bias = 0.0137F;
    return {std::rint(position.x + bias), std::rint(position.y + bias)};
}

int get_font_pixel_size(float size) {
    return size > 0 ? static_cast<int>(std::lround(std::clamp<float>(size, 1, TextLayout::max_size))) : 0;
}

double estimate_fill_cost(const TexturedParticleBatch& batch, const View& view) {
    return static_cast<double>(batch.slot_count) *
           (batch.get_max_pixels_per_particle(view.size * view.pixel_ratio, view.pixel_ratio) +
            count_replay_steps(batch.get_emitter()));
}

/// Thins the particle batches until they satisfy `limit`. Returns whether any particle was dropped.
bool apply_particle_limit(const ParticleLimit& limit, std::vector<DrawCommand>& commands, const View& view) {
    std::vector<TexturedParticleBatch*> batches;
    for (DrawCommand& command : commands) {
        if (auto* geometry = std::get_if<ParticleGeometry>(&command.geometry)) {
            for (TexturedParticleBatch& batch : geometry->batches) batches.push_back(&batch);
        }
    }
    const auto get_allowed_fraction = [&] {
        double particles = 0;
        double work = 0;
        for (const TexturedParticleBatch* batch : batches) {
            particles += static_cast<double>(batch->slot_count);
            work += estimate_fill_cost(*batch, view);
        }
        const double max_work = limit.work.value_or(view.most_work);
        if (particles <= limit.particles && work <= max_work) return 1.0;
        return std::min(limit.particles / particles, max_work / work);
    };
    if (get_allowed_fraction() == 1) return false;
    // Bursts that are out of view do not count toward the limit.
    for (TexturedParticleBatch* batch : batches) expand_runs(*batch);
    const double fraction = get_allowed_fraction();
    if (fraction == 1) return false;
    for (TexturedParticleBatch* batch : batches) thin_batch(*batch, fraction);
    return true;
}

}  // namespace

struct Assets::Caches {
    TextLayout text_layout;
    EffectTextureCache effect_textures;
};

Assets::Assets() : caches_(std::make_unique<Caches>()) {}
Assets::Assets(Assets&& other) noexcept = default;
Assets& Assets::operator=(Assets&& other) noexcept = default;
Assets::~Assets() = default;

Canvas::Canvas(Assets& assets, const View& view)
    : assets_(&assets), view_(view), recorder_(std::make_unique<CommandRecorder>()) {
    recorder_->transform = {view.pixel_ratio};
}

Canvas::~Canvas() = default;

void Canvas::set_background(std::optional<Color> color) {
    recorder_->list.background = color;
}

void Canvas::set_bloom(float strength) {
    if (!(strength >= 0 && strength <= 1000))
        throw Error(std::format("Canvas::set_bloom: the strength is {}. It must be from 0 to 1000.",
                                format_number(strength)));
    recorder_->list.is_hdr = true;
    recorder_->list.bloom = strength;
}

void Canvas::set_particle_limit(const ParticleLimit& limit) {
    if (!(limit.particles >= 0 && limit.work.value_or(0) >= 0))
        throw Error(
            std::format("Canvas::set_particle_limit: particles is {} and work is {}. Each must be 0 or more.",
                        format_number(limit.particles), format_number(limit.work.value_or(view_.most_work))));
    particle_limit_ = limit;
}

void Canvas::fit(glm::vec2 size) {
    if (!(size.x >= 0.01F && size.y >= 0.01F && size.x <= 1e6F && size.y <= 1e6F))
        throw Error(std::format("Canvas::fit: the size is {}x{}. Each side must be from 0.01 to 1e6.",
                                format_number(size.x), format_number(size.y)));
    view_.pixel_ratio *= std::min(view_.size.x / size.x, view_.size.y / size.y);
    view_.size = size;
    recorder_->transform = {view_.pixel_ratio};
}

void Canvas::set_camera(const std::optional<Camera>& camera) {
    if (camera && !(camera->zoom >= 1e-6F && camera->zoom <= 1e6F && glm::length(camera->centre) <= 1e9F))
        throw Error(std::format(
            "Canvas::set_camera: the zoom is {} at ({}, {}). The zoom must be from 1e-6 to 1e6, and the "
            "center within 1e9 of the origin.",
            format_number(camera->zoom), format_number(camera->centre.x), format_number(camera->centre.y)));
    zoom_ = camera ? camera->zoom : 1;
    offset_ = camera ? camera->to_scene({0, 0}, view_.size) : glm::vec2();
    // The terms are rounded separately, so that a sprite which the camera follows stays on one pixel.
    pixel_offset_ = camera ? round_to_pixel(view_.size / 2.0F * view_.pixel_ratio) -
                                 round_to_pixel(camera->centre * (zoom_ * view_.pixel_ratio))
                           : glm::vec2();
}

glm::vec2 Canvas::snap_to_pixel(glm::vec2 world_position) const {
    return round_to_pixel(world_position * (zoom_ * view_.pixel_ratio)) + pixel_offset_;
}

void Canvas::draw(const Picture& picture, const SpriteStyle& style) {
    if (picture.levels.empty()) throw Error("Canvas::draw: the picture is empty. Create it with Atlas::add.");
    const glm::vec2 size =
        picture.size * style.scale * glm::vec2(style.flip_x ? -1 : 1, style.flip_y ? -1 : 1);
    const float pixels_per_texel = std::max(std::abs(style.scale.x), std::abs(style.scale.y)) * zoom_ *
                                   view_.pixel_ratio * picture.units_per_texel;
    const Filter filter =
        pixels_per_texel < 0.999F && picture.levels.size() > 1 ? Filter::smooth : picture.filter;
    const AtlasRegion& region = picture.select_level(pixels_per_texel);

    Quad quad{.texels = region.texels};
    set_color(quad, style.tint);
    if (filter == Filter::nearest && style.rotation == 0) {
        // Both edges are snapped in world space, so that adjacent tiles meet and stationary sprites keep
        // their distance. The pivot offset is rounded separately, so that a sprite which the camera follows
        // stays on one pixel.
        const glm::vec2 flipped_size = glm::min(size, 0.0F);
        const glm::vec2 pivot_offset =
            round_to_pixel((size * picture.pivot - flipped_size) * (zoom_ * view_.pixel_ratio));
        const glm::vec2 first = snap_to_pixel(style.position - flipped_size);
        const float units_per_pixel = 1 / view_.pixel_ratio;
        const glm::vec2 sides =
            (snap_to_pixel(style.position + (size - flipped_size)) - first) * units_per_pixel;
        quad.origin = (first - pivot_offset) * units_per_pixel;
        quad.x_axis.x = sides.x;
        quad.y_axis.y = sides.y;
    } else {
        const glm::vec2 axis = style.rotation == 0 ? glm::vec2(1, 0) : direction(style.rotation);
        quad.x_axis = axis * (size.x * zoom_);
        quad.y_axis = rotate_clockwise(axis) * (size.y * zoom_);
        quad.origin =
            to_scene_position(style.position) - quad.x_axis * picture.pivot.x - quad.y_axis * picture.pivot.y;
    }
    recorder_->add_quad(quad, region.page, filter, style.layer);
}

void Canvas::draw_at(const ParticleSystem& particles, Duration time, int layer) {
    for (ParticleBatch& batch :
         collect_batches(particles, time, {-offset_ / zoom_, (view_.size - offset_) / zoom_})) {
        transform(batch, zoom_, offset_);
        std::optional<TexturedParticleBatch> textured = assets_->caches_->effect_textures.attach_textures(
            std::move(batch), view_.pixel_ratio, assets_->atlas, assets_->caches_->text_layout);
        if (textured) recorder_->add_particles(std::move(*textured), layer);
    }
}

void Canvas::draw_into(const RenderTarget& target, const std::function<void(Canvas&)>& draw_contents) {
    const std::vector<AtlasRegion>& levels = target.picture().levels;
    Canvas inner(*assets_,
                 {target.picture().size, 1, view_.time, view_.blend, view_.profiler, view_.most_work});
    inner.recorder_->parent = recorder_.get();
    inner.set_background(Color(0));
    draw_contents(inner);
    if (std::ranges::any_of(levels, [&](const AtlasRegion& level) {
            return !inner.recorder_->find_commands(level.page).empty();
        }))
        throw Error("Canvas::draw_into: the target is drawn into itself. Use a second RenderTarget.");
    recorder_->add_offscreen(levels, inner.finish());
}

CommandList Canvas::finish() {
    CommandList list = recorder_->finish();
    list.thinned = apply_particle_limit(particle_limit_, list.commands, view_);
    return list;
}

void Canvas::line(glm::vec2 from, glm::vec2 to, float width, const ShapeStyle& style) {
    const float length = glm::distance(from, to);
    const glm::vec2 axis = length > 0 ? (to - from) / length : glm::vec2(1, 0);
    draw_shape((from + to) / 2.0F, axis, {length + width, width}, width / 2, style);
}

void Canvas::disc(glm::vec2 center, float radius, const ShapeStyle& style) {
    line(center, center, 2 * radius, style);
}

void Canvas::box(const Rect& rect, float corner_radius, const ShapeStyle& style) {
    draw_shape(rect.get_center(), {1, 0}, rect.size(), corner_radius, style);
}

void Canvas::draw_shape(glm::vec2 center, glm::vec2 axis, glm::vec2 size, float radius,
                        const ShapeStyle& style) {
    center = to_scene_position(center);
    size *= zoom_;
    radius *= zoom_;
    if (!(size.x > 0 && size.y > 0)) return;
    const glm::vec2 x_axis = axis * size.x;
    const glm::vec2 y_axis = rotate_clockwise(axis) * size.y;
    radius = std::clamp(radius, 0.0F, std::min(size.x, size.y) / 2);
    Quad quad{
        .origin = center - (x_axis + y_axis) / 2.0F, .x_axis = x_axis, .y_axis = y_axis, .radius = radius};
    set_color(quad, style.color);
    recorder_->add_quad(quad, nullptr, {}, style.layer);
}

void Canvas::text(std::string_view text, const TextStyle& style) {
    const float ratio = view_.pixel_ratio;
    const float exact_size = style.size * zoom_ * ratio;
    const int size = get_font_pixel_size(exact_size);
    if (size == 0) return;
    // Glyphs are rasterized at integer sizes. Under a camera zoom they are scaled by the remainder, so that
    // the text size changes continuously.
    const float residual_scale = zoom_ == 1 ? 1 : exact_size / static_cast<float>(size);
    const TextLabel& label = assets_->caches_->text_layout.lay_out_line(
        assets_->atlas, text, size, style.max_width * zoom_ * ratio / residual_scale);

    const glm::vec2 x_axis =
        (style.rotation == 0 ? glm::vec2(1, 0) : direction(style.rotation)) * residual_scale;
    const glm::vec2 y_axis = rotate_clockwise(x_axis);
    const glm::vec2 anchor = style.anchor * label.size;
    const glm::vec2 anchor_offset = x_axis * anchor.x + y_axis * anchor.y;
    // Glyphs are sharp only on whole pixels.
    const glm::vec2 corner = residual_scale == 1
                                 ? snap_to_pixel(style.position - anchor_offset / (zoom_ * ratio))
                                 : to_scene_position(style.position) * ratio - anchor_offset;
    Quad quad;
    set_color(quad, style.color);
    const float units_per_pixel = 1 / ratio;
    for (const auto& [picture, offset, has_colors] : label.glyphs) {
        const AtlasRegion& region = picture->levels.front();
        Quad glyph = quad;
        if (has_colors) set_color(glyph, Color(1, 1, 1, style.color.a));
        glyph.origin = (corner + x_axis * offset.x + y_axis * offset.y) * units_per_pixel;
        glyph.x_axis = x_axis * (picture->size.x * units_per_pixel);
        glyph.y_axis = y_axis * (picture->size.y * units_per_pixel);
        glyph.texels = region.texels;
        recorder_->add_quad(glyph, region.page, Filter::smooth, style.layer);
    }
}

float Canvas::text_width(std::string_view text, float size) {
    const int pixel_size = get_font_pixel_size(size * view_.pixel_ratio);
    return assets_->caches_->text_layout.get_fonts().measure_width(text, pixel_size) / view_.pixel_ratio;
}

}  // namespace bulkkot
