#include "tests/integration/widget_locator.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "bulkkot/ui/theme.hpp"
#include "tests/support/golden.hpp"
#include "text/system_fonts.hpp"

namespace test {
namespace {

using bulkkot::Image;
using bulkkot::Pixel;
using bulkkot::PixelRect;

/// Draws `text` as Dear ImGui does, and returns its coverage in every channel.
Image rasterize_label(const std::string& text, int scale) {
    ImGuiContext* context = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1000, 100};
    const bulkkot::FontFile font = bulkkot::SystemFonts(bulkkot::FontWeight::regular).get_file(0);
    io.Fonts->AddFontFromFileTTF(font.path.c_str(), bulkkot::theme::font_size * static_cast<float>(scale));
    unsigned char* texels = nullptr;
    glm::ivec2 atlas_size{};
    io.Fonts->GetTexDataAsAlpha8(&texels, &atlas_size.x, &atlas_size.y);
    ImGui::NewFrame();
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddText({4, 4}, IM_COL32_WHITE, text.c_str());

    using bulkkot::theme::from_imgui;
    Image coverage(glm::ivec2(from_imgui(ImGui::CalcTextSize(text.c_str()))) + 8);
    for (int vertex = 0; vertex < list.VtxBuffer.Size; vertex += 4) {
        const ImDrawVert& first = list.VtxBuffer[vertex];
        const ImDrawVert& last = list.VtxBuffer[vertex + 2];
        const glm::vec2 min = from_imgui(first.pos);
        const glm::vec2 max = from_imgui(last.pos);
        const PixelRect quad{glm::round(min), glm::round(max)};
        for (int y = quad.min.y; y < quad.max.y; ++y) {
            for (int x = quad.min.x; x < quad.max.x; ++x) {
                const glm::vec2 fraction = (glm::vec2(x, y) + 0.5F - min) / (max - min);
                const glm::ivec2 texel(glm::mix(from_imgui(first.uv), from_imgui(last.uv), fraction) *
                                       glm::vec2(atlas_size));
                coverage[{x, y}] =
                    glm::max(coverage[{x, y}], Pixel(texels[texel.y * atlas_size.x + texel.x]));
            }
        }
    }
    ImGui::EndFrame();
    ImGui::DestroyContext(context);
    return coverage;
}

}  // namespace

LabelMatcher::LabelMatcher(std::string_view label, int scale) {
    // Muted and disabled text differ from their background by more than this, and a button from the panel by
    // less.
    constexpr int contrast = 48;
    const bool is_prefix = label.ends_with('*');
    const Image coverage = rasterize_label(std::string(label.substr(0, label.find('*'))), scale);
    const PixelRect bounds = find_content_bounds(coverage);
    // Wider than a space, so that a word of a longer label does not match.
    const int margin = 7 * scale;
    size_ = bounds.size() + glm::ivec2(is_prefix ? margin : 2 * margin, 0);
    background_offset_ = {margin - 1, size_.y / 2};
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            const glm::ivec2 position = bounds.min + glm::ivec2(x - margin, y);
            const int alpha = bounds.contains(position) ? coverage[position].a : 0;
            if (alpha > 150) samples_.push_back({{x, y}, contrast + 1, 255});
            if (alpha == 0) samples_.push_back({{x, y}, 0, contrast});
        }
    }
    // A glyph pixel rejects most positions at once.
    std::ranges::stable_partition(samples_, [](const Sample& sample) { return sample.min_difference > 0; });
}

std::optional<PixelRect> LabelMatcher::find(const Image& image) const {
    for (glm::ivec2 origin{}; origin.y + size_.y <= image.size().y; ++origin.y) {
        for (origin.x = 0; origin.x + size_.x <= image.size().x; ++origin.x) {
            const Pixel background = image[origin + background_offset_];
            const auto is_match = [&](const Sample& sample) {
                const int difference = get_channel_distance(image[origin + sample.offset], background);
                return difference >= sample.min_difference && difference <= sample.max_difference;
            };
            if (std::ranges::all_of(samples_, is_match)) return PixelRect{origin, origin + size_};
        }
    }
    return std::nullopt;
}

std::vector<PixelRect> find_widgets_along(const Image& image, glm::ivec2 start, glm::ivec2 direction,
                                          Pixel background) {
    constexpr int min_length = 14;
    std::vector<PixelRect> widgets;
    std::optional<glm::ivec2> last_gap;
    for (glm::ivec2 position = start; image.get_bounds().contains(position); position += direction) {
        if (image[position] != background) continue;
        if (last_gap && position.x - last_gap->x + position.y - last_gap->y > min_length)
            widgets.push_back({*last_gap + direction, position - direction + 1});
        last_gap = position;
    }
    return widgets;
}

std::vector<PixelRect> find_color_regions(Image image, Pixel color, int min_pixel_count) {
    std::vector<PixelRect> regions;
    for (int index = 0; const Pixel& seed : image.get_pixels()) {
        const int seed_index = index++;
        if (seed != color) continue;
        std::vector<glm::ivec2> pending{{seed_index % image.size().x, seed_index / image.size().x}};
        PixelRect bounds{pending[0], pending[0] + 1};
        int pixel_count = 0;
        while (!pending.empty()) {
            const glm::ivec2 position = pending.back();
            pending.pop_back();
            if (!image.get_bounds().contains(position) || image[position] != color) continue;
            image[position] = ~color;
            ++pixel_count;
            bounds = bounds.get_union({position, position + 1});
            for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}})
                pending.push_back(position + step);
        }
        if (pixel_count >= min_pixel_count) regions.push_back(bounds);
    }
    return regions;
}

}  // namespace test
