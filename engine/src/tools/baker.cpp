#include "bulkkot/tools/baker.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

#include "bulkkot/core/random.hpp"
#include "bulkkot/core/strings.hpp"
#include "image/limits.hpp"
#include "particles/particle_bounds.hpp"
#include "runtime/offline_renderer.hpp"

namespace bulkkot {
namespace {

constexpr int max_page_side = max_image_square;
/// Each rate divides the first, so bounds measured at the first rate are valid for all.
constexpr std::array default_rates{60.0, 30.0, 20.0, 15.0, 12.0, 10.0};
/// Range of the default duration of an endless effect.
constexpr Duration min_default_length = std::chrono::seconds(2);
constexpr Duration max_default_length = std::chrono::seconds(4);
/// Maximum distance of a particle from the effect's position, in pixels.
constexpr float search_radius = 16'384;
/// The bloom beyond this distance from a particle, in pixels, is a few levels of 255.
constexpr float bloom_margin = 40;

struct FrameTimes {
    Duration start;
    double rate;
    int count;

    [[nodiscard]] Duration get_time(int index) const { return start + from_seconds(index / rate); }
};

FrameTimes create_frame_times(Duration from, Duration to, double rate) {
    const double count = std::ceil(to_seconds(to - from) * rate - 1e-6);
    if (count < 1)
        throw Error(std::format("there are no frames from {} s on. Give a later --to.",
                                format_number(to_seconds(from))));
    if (count > BakeOptions::max_frames) {
        throw Error(
            std::format("the frame count is {}, and the limit is {}. Give a lower --fps or an earlier --to.",
                        format_number(count), BakeOptions::max_frames));
    }
    return {from, rate, static_cast<int>(count)};
}

/// Whether the emitter's blend mode scales the destination color, so that it is black over transparency.
bool filters_background(const Emitter& emitter) {
    using enum BlendFactor;
    if (emitter.blend != Blend::custom)
        return emitter.blend == Blend::multiply || emitter.blend == Blend::subtract;
    return emitter.source_factor == target_color || emitter.source_factor == one_minus_target_color ||
           (emitter.target_factor != one && emitter.target_factor != one_minus_source_alpha);
}

/// Returns the straight-alpha image that matches `over_white` where the frame filters the background, and
/// `over_transparent` elsewhere.
Image combine_backgrounds(glm::ivec2 size, std::span<const Color> over_transparent,
                          std::span<const Color> over_white) {
    Image image(size);
    for (auto [pixel, color, filtered] : std::views::zip(image.get_pixels(), over_transparent, over_white)) {
        const float alpha = std::max(color.a, 1 - std::min({filtered.r, filtered.g, filtered.b}));
        pixel = Color(glm::max(glm::vec3(color), glm::vec3(filtered) - (1 - alpha)), alpha) * 255.0F + 0.5F;
    }
    return unpremultiply_alpha(std::move(image));
}

class EffectRenderer {
public:
    explicit EffectRenderer(std::string seed) : seed_(std::move(seed)) {}

    /// Throws Error if a frame is over the particle limit. It rasterizes nothing.
    void check_particle_limit(const Effect& effect, const FrameTimes& times, const PixelRect& area) {
        for_each_frame(effect, times, area, 1, [&](int, const ParticleSystem& system, const View& view) {
            create_draw_list(system, view, Color(0), 0);
        });
    }

    /// Passes the index and the image of each frame to `consume`. `area` is in pixels from the effect's
    /// position, at `scale` pixels to a unit.
    void draw_frames(const Effect& effect, const FrameTimes& times, const PixelRect& area, float scale,
                     const std::function<void(int, const Image&)>& consume) {
        const OffscreenSurface target(area.size());
        const Surface& surface = target.get_surface();
        const bool needs_background = std::ranges::any_of(effect.emitters, filters_background);
        for_each_frame(
            effect, times, area, scale, [&](int index, const ParticleSystem& system, const View& view) {
                renderer_.draw(create_draw_list(system, view, Color(0), effect.bloom), surface);
                if (!needs_background) return consume(index, read_transparent_image(surface));
                const std::vector<Color> over_transparent = read_float_pixels(surface);
                renderer_.draw(create_draw_list(system, view, Color(1), 0), surface);
                consume(index,
                        combine_backgrounds(surface.size, over_transparent, read_float_pixels(surface)));
            });
    }

private:
    void for_each_frame(const Effect& effect, const FrameTimes& times, const PixelRect& area, float scale,
                        const std::function<void(int, const ParticleSystem&, const View&)>& visit) const {
        ParticleSystem system(effect);
        system.play(create_solo_play(seed_, glm::vec2(-area.min) / scale));
        for (int index = 0; index < times.count; ++index) {
            const Duration time = times.get_time(index);
            system.advance(time, time);
            visit(index, system, {glm::vec2(area.size()) / scale, scale, time});
        }
    }

    CommandList create_draw_list(const ParticleSystem& system, const View& view, Color background,
                                 float bloom) {
        Canvas canvas(assets_, view);
        canvas.set_background(background);
        if (bloom > 0) canvas.set_bloom(bloom);
        canvas.draw(system);
        CommandList list = canvas.finish();
        require_all_particles(list, view.time);
        return list;
    }

    std::string seed_;
    HeadlessContext context_;
    Renderer renderer_{context_.get_device()};
    Assets assets_;
};

PixelRect get_covering_pixels(const Rect& area, float scale) {
    return {glm::floor(area.min * scale), glm::ceil(area.max * scale)};
}

/// Returns the same motion with no bloom, in opaque squares that cannot fall between the pixels at `scale`.
Effect create_coverage_effect(Effect effect, float scale) {
    effect.bloom = 0;
    const EffectImage square{std::make_shared<const Image>(glm::ivec2(1), Pixel(255))};
    for (Emitter& emitter : effect.emitters) {
        const float size = get_max_size(emitter);
        if (size <= 0) continue;
        emitter.size = {std::clamp(size, 2 / scale, 4096.0F)};
        emitter.end_size.reset();
        emitter.size_curve.clear();
        if (!emitter.texture.image) continue;
        emitter.texture = square;
        emitter.frames = {1, 1};
    }
    return effect;
}

/// Returns the pixels, from the effect's position, that any frame covers.
PixelRect measure_bounds(const Effect& effect, const FrameTimes& times, EffectRenderer& renderer,
                         const ProgressCallback& progress) {
    Rect bounds = Rect().get_expanded(search_radius);
    // The second pass refines the result of the first.
    constexpr std::array scales{1 / 64.0F, 1 / 8.0F};
    for (const auto [pass_index, scale] : std::views::enumerate(scales)) {
        const PixelRect area = get_covering_pixels(bounds, scale);
        PixelRect covered;
        renderer.draw_frames(
            create_coverage_effect(effect, scale), times, area, scale, [&](int index, const Image& image) {
                progress(0.1 * (static_cast<double>(pass_index) + 1.0 * index / times.count));
                covered = covered.get_union(find_content_bounds(image));
            });
        if (covered.empty())
            throw Error(
                "no pixel is visible in these frames. Choose others with --from and --to, or give --size.");
        covered = covered.get_translated(area.min).get_expanded(1);
        bounds = {glm::vec2(covered.min) / scale, glm::vec2(covered.max) / scale};
    }
    return get_covering_pixels(bounds.get_expanded(effect.bloom > 0 ? bloom_margin : 0), 1);
}

int get_page_capacity(glm::ivec2 cell) {
    return (max_page_side / cell.x) * (max_page_side / cell.y);
}

/// Throws Error unless `load_sheet` could read the pages.
void require_fit(int frame_count, glm::ivec2 cell) {
    if (get_page_capacity(cell) == 0)
        throw Error(std::format(
            "the frame size is {}x{}, and the limit is {} per side. Give --size, or an earlier --to.", cell.x,
            cell.y, max_page_side));
    const int max_empty_cells = max_page_side / cell.x - 1;
    const int max_frame_count = max_image_side * max_image_side / (cell.x * cell.y) - max_empty_cells;
    if (frame_count <= max_frame_count) return;
    throw Error(std::format(
        "{} frames of {}x{} do not fit a sheet, which holds {} of that size. Give a smaller --size, a lower "
        "--fps or an earlier --to.",
        frame_count, cell.x, cell.y, max_frame_count));
}

/// Returns the columns and rows of a page that is about square. `frame_count` is within its capacity.
glm::ivec2 get_grid(int frame_count, glm::ivec2 cell) {
    const auto square_columns = static_cast<int>(std::ceil(std::sqrt(1.0 * frame_count * cell.y / cell.x)));
    const int columns = std::clamp(square_columns, divide_round_up(frame_count, max_page_side / cell.y),
                                   std::min(frame_count, max_page_side / cell.x));
    return {columns, divide_round_up(frame_count, columns)};
}

/// Returns the highest default rate at which the frames fit one page, up to `to` or else up to `min_to`.
FrameTimes fit_frame_times(Duration from, Duration to, Duration min_to, glm::ivec2 cell) {
    for (const Duration end : {to, min_to}) {
        for (const double rate : default_rates) {
            const FrameTimes times = create_frame_times(from, end, rate);
            if (times.count <= get_page_capacity(cell)) return times;
        }
    }
    return create_frame_times(from, min_to, default_rates.back());
}

/// Returns the frames' layout, on transparent pages.
Sheet create_blank_sheet(const std::string& name, const FrameTimes& times, const PixelRect& area) {
    const glm::ivec2 cell = area.size();
    Sheet sheet{.clips = {Clip{name}}};
    for (int first = 0; first < times.count; first += get_page_capacity(cell)) {
        const int count = std::min(times.count - first, get_page_capacity(cell));
        const glm::ivec2 grid = get_grid(count, cell);
        for (int index = 0; index < count; ++index) {
            const glm::ivec2 corner = glm::ivec2(index % grid.x, index / grid.x) * cell;
            sheet.clips[0].frames.push_back(sheet.frames.size());
            sheet.frames.push_back({.name = std::format("{} {}", name, first + index),
                                    .page = sheet.pages.size(),
                                    .area = {corner, corner + cell},
                                    .size = cell,
                                    .pivot = glm::vec2(-area.min) / glm::vec2(cell),
                                    .duration = from_seconds(1 / times.rate)});
        }
        sheet.pages.emplace_back(grid * cell);
    }
    return sheet;
}

}  // namespace

Play create_solo_play(std::string_view seed, glm::vec2 position) {
    return {.start = Duration(), .position = position, .seed = Random(seed, "effect").next_uint32()};
}

Sheet bake_effect_to_sheet(const Effect& effect, const std::string& name, const BakeOptions& options,
                           const ProgressCallback& progress) {
    const Duration length = get_preview_duration(effect);
    const auto get_end_time = [&](Duration max_endless_length) {
        return options.to.value_or(
            get_effect_duration(effect) ? length : options.from + std::min(length, max_endless_length));
    };
    FrameTimes times = create_frame_times(options.from, get_end_time(max_default_length),
                                          options.rate.value_or(default_rates.front()));
    PixelRect area = get_covering_pixels(Rect().get_expanded(search_radius), 1);
    if (options.size) {
        area = {-*options.size / 2, *options.size - *options.size / 2};
        require_fit(times.count, area.size());
    }
    EffectRenderer renderer(options.seed);
    renderer.check_particle_limit(effect, times, area);
    if (!options.size) {
        area = measure_bounds(effect, times, renderer, progress);
        if (!options.rate)
            times = fit_frame_times(options.from, get_end_time(max_default_length),
                                    get_end_time(min_default_length), area.size());
        require_fit(times.count, area.size());
    }

    Sheet sheet = create_blank_sheet(name, times, area);
    renderer.draw_frames(effect, times, area, 1, [&](int index, const Image& image) {
        progress(0.2 + 0.8 * index / times.count);
        const Frame& frame = sheet.frames[static_cast<std::size_t>(index)];
        sheet.pages[frame.page].paste(image, frame.area.min);
    });
    return sheet;
}

}  // namespace bulkkot
