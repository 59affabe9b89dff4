#include "game/character/gait_analysis.hpp"

#include <algorithm>

namespace game {
namespace {

using bulkkot::Image;
using bulkkot::Pixel;

constexpr int max_thumbnail_height = 64;
constexpr std::size_t max_thumbnails = 64;

/// Returns equally sized thumbnails of the clip's first frames, aligned on their pivots.
std::vector<Image> make_thumbnails(const bulkkot::Sheet& sheet, bulkkot::Clip clip) {
    clip.frames = clip.get_cycle_frames();
    clip.frames.resize(std::min(clip.frames.size(), max_thumbnails));
    const bulkkot::Rect extent = get_clip_bounds(sheet, clip);
    const float step = std::max(
        {extent.size().y / max_thumbnail_height, extent.size().x / (2 * max_thumbnail_height), 1.0F});
    std::vector<Image> thumbnails;
    for (const std::size_t index : clip.frames) {
        const bulkkot::Frame& frame = sheet.frames[index];
        const Image pose = extract_frame_image(sheet, frame, frame.get_trimmed_rect());
        const glm::vec2 origin = extent.min + frame.get_pivot_pixel() - glm::vec2(frame.offset);
        thumbnails.push_back(
            bulkkot::generate_image(glm::ceil(extent.size() / step), [&](glm::ivec2 position) {
                const glm::ivec2 from(glm::floor(origin + (glm::vec2(position) + 0.5F) * step));
                return pose.get_bounds().contains(from) && pose[from].a > 127 ? pose[from] : Pixel();
            }));
    }
    return thumbnails;
}

/// Accumulates `weight(position)` and its x centroid over the rows between two fractions of the height.
struct WeightedSum {
    void add(const Image& thumbnail, double top, double bottom, const auto& weight) {
        const glm::ivec2 size = thumbnail.size();
        for (auto y = static_cast<int>(top * size.y); y < bottom * size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const double amount = weight(glm::ivec2(x, y));
                sum += amount;
                moment += amount * x / size.y;
            }
        }
    }
    [[nodiscard]] double get_centroid_x() const { return moment / std::max(sum, 1e-9); }

    double sum = 0;
    double moment = 0;
};

/// Returns the fraction of the silhouette area that differs between two thumbnails.
double measure_silhouette_change(const Image& lhs, const Image& rhs, double top, double bottom) {
    WeightedSum differing;
    WeightedSum covered;
    differing.add(lhs, top, bottom,
                  [&](glm::ivec2 position) { return (lhs[position].a == 0) != (rhs[position].a == 0); });
    covered.add(lhs, top, bottom,
                [&](glm::ivec2 position) { return lhs[position].a != 0 || rhs[position].a != 0; });
    return differing.sum / std::max(covered.sum, 1.0);
}

/// Returns a value from -1, if the bottom rows only move right, to 1, if they only move left.
double measure_leftward_slide(const std::vector<Image>& thumbnails) {
    double left = 0;
    double right = 0;
    for (std::size_t i = 0; i < thumbnails.size(); ++i) {
        const Image& current = thumbnails[i];
        const Image& next = thumbnails[(i + 1) % thumbnails.size()];
        const auto count_matches = [&](int shift) {
            WeightedSum matches;
            matches.add(current, 0.9, 1, [&](glm::ivec2 position) {
                const glm::ivec2 to(position.x + shift, position.y);
                return current[position].a != 0 && next.get_bounds().contains(to) && next[to].a != 0;
            });
            return matches.sum;
        };
        for (int shift = 1; shift <= current.size().y / 5; ++shift) {
            left += count_matches(-shift);
            right += count_matches(shift);
        }
    }
    return (left - right) / std::max(left + right, 1.0);
}

/// Cues for the facing direction. `motion` and `face` are positive for right.
struct FacingEstimate {
    explicit FacingEstimate(const std::vector<Image>& thumbnails) {
        WeightedSum head;
        WeightedSum legs;
        WeightedSum body;
        WeightedSum edges;
        for (const Image& thumbnail : thumbnails) {
            const auto is_opaque = [&](glm::ivec2 position) {
                return thumbnail.get_bounds().contains(position) && thumbnail[position].a != 0;
            };
            head.add(thumbnail, 0, 0.55, is_opaque);
            legs.add(thumbnail, 0.6, 1, is_opaque);
            body.add(thumbnail, 0, 0.75, is_opaque);
            // Sharp edges well inside the silhouette are mostly eyes.
            const int depth = 1 + std::max(thumbnail.size().y / 14, 1);
            edges.add(thumbnail, 0, 0.75, [&](glm::ivec2 position) {
                for (const glm::ivec2 probe : {glm::ivec2(depth, 0), glm::ivec2(0, depth)}) {
                    if (!is_opaque(position - probe) || !is_opaque(position + probe)) return 0.0F;
                }
                const glm::vec3 contrast = glm::vec3(thumbnail[{position.x + 1, position.y}]) -
                                           glm::vec3(thumbnail[{position.x - 1, position.y}]);
                return glm::dot(contrast, contrast);
            });
        }
        motion = measure_leftward_slide(thumbnails) + 2 * (head.get_centroid_x() - legs.get_centroid_x());
        face = edges.sum > 0 ? 6 * (edges.get_centroid_x() - body.get_centroid_x()) : 0;
        detail = edges.sum / std::max(body.sum, 1.0);
    }

    [[nodiscard]] double get_right_score() const { return motion + face; }

    double motion = 0;
    double face = 0;
    /// Amount of facial detail, on either side.
    double detail = 0;
};

double measure_mirror_difference(const Image& lhs, const Image& rhs) {
    WeightedSum difference;
    difference.add(lhs, 0, 1, [&](glm::ivec2 position) {
        const glm::ivec2 opposite(rhs.size().x - 1 - position.x, position.y);
        return glm::distance(glm::vec4(lhs[position]),
                             rhs.get_bounds().contains(opposite) ? glm::vec4(rhs[opposite]) : glm::vec4(0));
    });
    return difference.sum / static_cast<double>(lhs.get_pixels().size());
}

}  // namespace

double score_run_cycle(const bulkkot::Sheet& sheet, const bulkkot::Clip& clip) {
    const std::vector<Image> thumbnails = make_thumbnails(sheet, clip);
    double foot_motion = 0;
    double body_motion = 0;
    for (std::size_t i = 0; i < thumbnails.size(); ++i) {
        const Image& next = thumbnails[(i + 1) % thumbnails.size()];
        foot_motion +=
            measure_silhouette_change(thumbnails[i], next, 0.8, 1) / static_cast<double>(thumbnails.size());
        body_motion = std::max(body_motion, measure_silhouette_change(thumbnails[i], next, 0, 0.6));
    }
    return foot_motion / (body_motion + 0.3);
}

bool detect_left_facing(const bulkkot::Sheet& sheet, const bulkkot::Clip& clip) {
    return FacingEstimate(make_thumbnails(sheet, clip)).get_right_score() < -0.3;
}

std::optional<std::array<const bulkkot::Clip*, 4>> detect_directional_clips(
    const bulkkot::Sheet& sheet, std::span<const bulkkot::Clip, 4> clips) {
    std::array<std::vector<Image>, 4> thumbnails;
    std::ranges::transform(clips, thumbnails.begin(),
                           [&](const bulkkot::Clip& clip) { return make_thumbnails(sheet, clip); });
    const std::vector<FacingEstimate> estimates(thumbnails.begin(), thumbnails.end());
    const auto are_mirrored = [&](std::size_t lhs, std::size_t rhs) {
        const Image& first = thumbnails.at(lhs).front();
        return 3 * measure_mirror_difference(first, thumbnails.at(rhs).front()) <
               measure_mirror_difference(first, first);
    };
    const auto is_frontal = [&](std::size_t index) { return std::abs(estimates[index].motion) < 0.2; };
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    for (bool has_more = true; has_more; has_more = std::ranges::next_permutation(order).found) {
        const auto [right, left, up, down] = order;
        if (are_mirrored(right, left) && !are_mirrored(up, down) && is_frontal(up) && is_frontal(down) &&
            estimates[right].get_right_score() > estimates[left].get_right_score() &&
            estimates[down].detail >= estimates[up].detail) {
            return std::array{&clips[right], &clips[left], &clips[up], &clips[down]};
        }
    }
    return {};
}

bulkkot::Rect get_clip_bounds(const bulkkot::Sheet& sheet, const bulkkot::Clip& clip) {
    const bulkkot::Rect extent = bulkkot::compute_bounds(clip.frames, [&](std::size_t index) {
        const bulkkot::PixelRect content = find_content_bounds(sheet, sheet.frames[index]);
        return bulkkot::Rect{content.min, content.max}.get_translated(-sheet.frames[index].get_pivot_pixel());
    });
    return extent.empty() ? bulkkot::Rect().get_expanded(1) : extent;
}

}  // namespace game
