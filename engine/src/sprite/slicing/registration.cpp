#include "sprite/slicing/registration.hpp"

#include <array>
#include <deque>
#include <span>

#include "sprite/slicing/pixel_utils.hpp"

namespace bulkkot {
namespace {

using Byte = std::uint8_t;

/// The full search runs at this size or less, and is refined at each larger level.
constexpr int coarse_side = 32;
/// Number of preceding poses to match against. The first pose is also used, which prevents drift.
constexpr std::size_t recent_poses = 2;
constexpr int lanes = 16;

/// An image with separate channel planes and padded rows, so that comparisons vectorize 16 pixels wide.
class PlanarImage {
public:
    explicit PlanarImage(glm::ivec2 size)
        : size_(size),
          stride_(static_cast<std::size_t>(size.x + lanes)),
          bytes_(4 * stride_ * static_cast<std::size_t>(size.y)) {}

    explicit PlanarImage(const Image& image) : PlanarImage(image.size()) {
        for_each_pixel(image.get_bounds(), [&](glm::ivec2 position) {
            for (int channel = 0; channel < 4; ++channel)
                bytes_[get_index(position, channel)] = image[position][channel];
        });
    }

    [[nodiscard]] glm::ivec2 size() const { return size_; }

    [[nodiscard]] PlanarImage halve() const {
        PlanarImage half(divide_round_up(size_, 2));
        for_each_pixel({{0, 0}, half.size_}, [&](glm::ivec2 position) {
            glm::ivec4 sum{};
            for_each_pixel({2 * position, glm::min(2 * position + 2, size_)}, [&](glm::ivec2 from) {
                sum += glm::ivec4(*get_row(from, 0), *get_row(from, 1), *get_row(from, 2), 1) *
                       int{*get_row(from, 3)};
            });
            const Pixel mean(glm::ivec3(sum) / std::max(sum.a, 1), sum.a / 4);
            for (int channel = 0; channel < 4; ++channel)
                half.bytes_[half.get_index(position, channel)] = mean[channel];
        });
        return half;
    }

    /// Returns the sum of minimum alpha minus color difference over the overlap with `other` at `offset`.
    [[nodiscard]] std::int64_t match_score(const PlanarImage& other, glm::ivec2 offset) const {
        const PixelRect overlap = PixelRect{{0, 0}, size_}.get_intersection({offset, offset + other.size_});
        // Large images are subsampled by rows.
        const int step = 1 + size_.y / 128;
        std::int64_t sum = 0;
        for (int y = divide_round_up(overlap.min.y, step) * step; y < overlap.max.y && !overlap.empty();
             y += step) {
            const glm::ivec2 start(overlap.min.x, y);
            sum += score_row(get_row(start, 0), stride_, other.get_row(start - offset, 0), other.stride_,
                             static_cast<std::size_t>(divide_round_up(overlap.size().x, lanes)) * lanes);
        }
        return sum * step;
    }

private:
    static unsigned score_row(const Byte* first, std::size_t first_stride, const Byte* other,
                              std::size_t other_stride, std::size_t length) {
        const auto subtract_saturated = [](Byte from, Byte part) {
            return static_cast<Byte>(std::max(from, part) - part);
        };
        unsigned sum = 0;
        for (std::size_t x = 0; x < length; ++x) {
            Byte score = std::min(first[3 * first_stride + x], other[3 * other_stride + x]);
            for (std::size_t channel = 0; channel < 3; ++channel) {
                const Byte a = first[channel * first_stride + x];
                const Byte b = other[channel * other_stride + x];
                score = subtract_saturated(score, static_cast<Byte>(std::max(a, b) - std::min(a, b)));
            }
            sum += score;
        }
        return sum;
    }

    [[nodiscard]] std::size_t get_index(glm::ivec2 position, int channel) const {
        const int line = 4 * position.y + channel;
        return static_cast<std::size_t>(line) * stride_ + static_cast<std::size_t>(position.x);
    }
    [[nodiscard]] const Byte* get_row(glm::ivec2 position, int channel) const {
        return &bytes_[get_index(position, channel)];
    }

    glm::ivec2 size_;
    std::size_t stride_;
    std::vector<Byte> bytes_;
};

glm::ivec2 get_center_of_mass(const Image& image) {
    glm::vec<3, std::int64_t> sum{};
    for_each_pixel(image.get_bounds(), [&](glm::ivec2 position) {
        sum += glm::ivec3(2 * position + 1, 2) * int{image[position].a};
    });
    return sum.z > 0 ? glm::ivec2((sum + sum.z / 2) / sum.z) : image.size() / 2;
}

struct Pyramid {
    explicit Pyramid(const Image& image)
        : levels{PlanarImage(image)}, center(get_center_of_mass(image)), anchor(center) {}

    const PlanarImage& get_level(int level_index) {
        while (std::ssize(levels) <= level_index) levels.push_back(levels.back().halve());
        return levels[static_cast<std::size_t>(level_index)];
    }

    std::deque<PlanarImage> levels;
    glm::ivec2 center;
    glm::ivec2 anchor;
};

/// Moves `pose.anchor` to the best match within `radius` pixels of pyramid level `level`.
void search_level(Pyramid& pose, std::span<Pyramid* const> references, int level, int radius) {
    const glm::ivec2 start = pose.anchor;
    std::pair<std::int64_t, int> best{-1, 0};
    for_each_pixel(PixelRect{{0, 0}, {1, 1}}.get_expanded(radius), [&](glm::ivec2 shift) {
        std::int64_t match_score = 0;
        for (Pyramid* other : references) {
            const glm::ivec2 offset(
                glm::round(glm::vec2(start - other->anchor) / static_cast<float>(1 << level)));
            match_score += pose.get_level(level).match_score(other->get_level(level), offset + shift);
        }
        const std::pair score(match_score, -shift.x * shift.x - shift.y * shift.y);
        if (score <= best) return;
        best = score;
        pose.anchor = start + shift * (1 << level);
    });
}

void align_pose(Pyramid& pose, std::span<Pyramid* const> references) {
    const int side = std::max(pose.levels[0].size().x, pose.levels[0].size().y);
    int level = 0;
    while (side >> level > coarse_side) ++level;
    search_level(pose, references, level, 1 + (side >> level) / 5);
    while (--level >= 0) search_level(pose, references, level, 2);
}

}  // namespace

std::vector<glm::ivec2> register_poses(std::size_t count, const std::function<Image(std::size_t)>& pose) {
    std::vector<glm::ivec2> anchors;
    std::deque<Pyramid> history;
    for (std::size_t i = 0; i < count; ++i) {
        Pyramid next(pose(i));
        std::vector<Pyramid*> references;
        references.reserve(history.size());
        for (Pyramid& other : history) references.push_back(&other);
        if (!references.empty()) align_pose(next, references);
        anchors.push_back(next.anchor);
        history.push_back(std::move(next));
        if (history.size() > recent_poses + 1) history.erase(history.begin() + 1);
    }
    return anchors;
}

}  // namespace bulkkot
