#include "sprite/slicing/connected_components.hpp"

#include <format>
#include <utility>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "sprite/slicing/pixel_utils.hpp"

namespace bulkkot {
namespace {

constexpr std::size_t max_components = 1'000'000;

}  // namespace

bool has_content(const Image& image, const PixelRect& area) {
    constexpr int max_noise_alpha = 4;
    for (int y = area.min.y; y < area.max.y; ++y) {
        const std::span row(&image[{area.min.x, y}], static_cast<std::size_t>(area.size().x));
        if (std::ranges::any_of(row, [](Pixel pixel) { return pixel.a > max_noise_alpha; })) return true;
    }
    return false;
}

void Blob::merge(const Blob& other) {
    box = box.get_union(other.box);
    core = core.get_union(other.core);
    mass += other.mass;
    color_sum += other.color_sum;
}

bool Blob::is_similar_to(const Blob& other) const {
    return std::min(mass, other.mass) > 0.6 * std::max(mass, other.mass) &&
           glm::distance(color_sum / mass, other.color_sum / other.mass) < 45;
}

ConnectedComponents::ConnectedComponents(const Image& image)
    : width_(static_cast<std::size_t>(image.size().x)), labels_(image.get_pixels().size(), no_label) {
    flood_fill(label_pixels(image, solid_alpha), image.get_bounds(), [&](glm::ivec2 from, glm::ivec2 to) {
        if (image[to].a == 0 || !has_label(no_label, to)) return false;
        assign_pixel(image, to, labels_[get_index(from)]);
        return true;
    });
    label_pixels(image, 1);
    for (Blob& component : components_) {
        if (component.core.empty()) component.core = component.box;
    }
}

std::uint32_t ConnectedComponents::add_component() {
    if (components_.size() == max_components)
        throw Error(std::format("the image has more than {} connected components. Specify a grid.",
                                format_thousands(max_components)));
    components_.emplace_back();
    return static_cast<std::uint32_t>(components_.size() - 1);
}

void ConnectedComponents::assign_pixel(const Image& image, glm::ivec2 position, std::uint32_t component) {
    labels_[get_index(position)] = component;
    const PixelRect pixel_rect{position, position + 1};
    const double mass = image[position].a * (1.0 / 255);
    components_[component].merge({pixel_rect, image[position].a >= solid_alpha ? pixel_rect : PixelRect(),
                                  mass, glm::dvec3(image[position]) * mass});
}

std::vector<glm::ivec2> ConnectedComponents::label_pixels(const Image& image, std::uint8_t min_alpha) {
    std::vector<glm::ivec2> boundary;
    for_each_pixel(image.get_bounds(), [&](glm::ivec2 seed) {
        if (image[seed].a < min_alpha || !has_label(no_label, seed)) return;
        const std::uint32_t component = add_component();
        assign_pixel(image, seed, component);
        flood_fill({seed}, image.get_bounds(), [&](glm::ivec2 from, glm::ivec2 to) {
            if (!has_label(no_label, to) || image[to].a == 0) return false;
            if (image[to].a >= min_alpha) {
                assign_pixel(image, to, component);
                return true;
            }
            if (boundary.empty() || boundary.back() != from) boundary.push_back(from);
            return false;
        });
    });
    return boundary;
}

Blob ConnectedComponents::get_median_component() const {
    std::vector<const Blob*> order;
    double total = 0;
    for (const Blob& component : components_) total += order.emplace_back(&component)->mass;
    std::ranges::stable_sort(order, std::greater(), &Blob::mass);
    double cumulative = 0;
    return **std::ranges::find_if(
        order, [&](const Blob* component) { return (cumulative += component->mass) >= total / 2; });
}

void ConnectedComponents::split(const Image& image, std::uint32_t component, int axis,
                                std::span<const int> lines) {
    const PixelRect box = std::exchange(components_[component], {}).box;
    std::vector<std::uint32_t> parts(lines.size() + 1, no_label);
    bool is_first = true;
    for_each_pixel(box, [&](glm::ivec2 position) {
        if (!has_label(component, position)) return;
        std::uint32_t& part =
            parts[static_cast<std::size_t>(std::ranges::upper_bound(lines, position[axis]) - lines.begin())];
        if (part == no_label) part = std::exchange(is_first, false) ? component : add_component();
        assign_pixel(image, position, part);
    });
    for (const std::uint32_t part : parts) {
        if (part != no_label && components_[part].core.empty())
            components_[part].core = components_[part].box;
    }
}

std::vector<PixelRect> ConnectedComponents::find_excluded_rects(const ComponentGroup& group) const {
    std::vector<PixelRect> runs;
    std::uint32_t last_own_label = no_label;
    for_each_pixel(group.box, [&](glm::ivec2 position) {
        const std::uint32_t label = labels_[get_index(position)];
        if (label == no_label || label == last_own_label) return;
        if (std::ranges::binary_search(group.components, label)) {
            last_own_label = label;
        } else if (!runs.empty() && runs.back().max == glm::ivec2(position.x, position.y + 1)) {
            ++runs.back().max.x;
        } else {
            runs.push_back({position, position + 1});
        }
    });
    return runs;
}

Image ConnectedComponents::extract_image(const Image& image, const ComponentGroup& group) const {
    Image isolated(group.box.size());
    isolated.paste(image, -group.box.min);
    for (const PixelRect& run : find_excluded_rects(group))
        isolated.fill(run.get_translated(-group.box.min), {});
    return isolated;
}

}  // namespace bulkkot
