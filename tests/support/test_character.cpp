#include "tests/support/test_character.hpp"

#include <algorithm>

#include "bulkkot/core/random.hpp"

namespace test {

using bulkkot::Image;
using bulkkot::PixelRect;

std::vector<Image> create_run_frames(int frame_count, CharacterOptions options) {
    std::vector<Image> frames;
    for (int i = 0; i < frame_count; ++i) {
        Image& frame = frames.emplace_back(character_cell_size);
        const auto fill_part = [&, y_offset = options.has_vertical_motion ? i % 3 : 0](PixelRect area,
                                                                                       bulkkot::Pixel color) {
            frame.fill(area.get_translated({0, -y_offset}), color);
        };
        // The planted foot slides back, and the lifted one swings forward.
        const int stride = 12 * (i % 4) / 3;
        fill_part({{14, 30}, {30, 33}}, {60, 60, 90, 255});
        frame.fill({{26 - stride, 30}, {30 - stride, 44}}, {60, 60, 90, 255});
        fill_part({{14 + stride, 32}, {18 + stride, 38}}, {90, 90, 130, 255});
        fill_part({{17, 18}, {27, 31}}, {40, 160, 90, 255});
        fill_part({{19, 22}, {22, 25}}, {255, 255, 255, 255});
        fill_part({{18, 8}, {29, 18}}, {240, 190, 140, 255});
        fill_part({{26, 11}, {27, 12}}, character_eye_color);
        if (!options.has_projectile) continue;
        const int arm_end = 28 + 2 * (i % 6);
        fill_part({{27, 21}, {arm_end, 23}}, {240, 190, 140, 255});
        fill_part({{arm_end + 3, 20}, {arm_end + 6, 23}}, {255, 220, 0, 255});
    }
    return frames;
}

glm::ivec2 find_eye(const Image& frame) {
    const auto index = static_cast<int>(std::ranges::find(frame.get_pixels(), character_eye_color) -
                                        frame.get_pixels().begin());
    return {index % frame.size().x, index / frame.size().x};
}

Image flip_horizontally(const Image& image) {
    return bulkkot::generate_image(image.size(), [&](glm::ivec2 position) {
        return image[{image.size().x - 1 - position.x, position.y}];
    });
}

Image create_grid_sheet(const std::vector<Image>& cells, int columns, int margin, int spacing) {
    const glm::ivec2 pitch = cells.front().size() + spacing;
    const int rows = bulkkot::divide_round_up(static_cast<int>(cells.size()), columns);
    Image sheet(pitch * glm::ivec2(columns, rows) - spacing + 2 * margin);
    for (int i = 0; const Image& cell : cells) {
        sheet.paste(cell, margin + pitch * glm::ivec2(i % columns, i / columns));
        ++i;
    }
    return sheet;
}

Image create_irregular_sheet(const std::vector<Image>& cells, int columns, int seed) {
    bulkkot::Random random(std::to_string(seed));
    const auto generate_gap = [&] { return 9 + static_cast<int>(random.next_below(11)); };
    const glm::ivec2 cell_pitch = cells.front().size() + 21;
    Image sheet(cell_pitch *
                    glm::ivec2(columns, bulkkot::divide_round_up(static_cast<int>(cells.size()), columns)) +
                1);
    for (int i = 0, x = 0; const Image& cell : cells) {
        const Image frame = crop_image(cell, find_content_bounds(cell));
        x = (i % columns == 0 ? 0 : x) + generate_gap();
        sheet.paste(frame, {x, i / columns * cell_pitch.y + generate_gap()});
        x += frame.size().x;
        ++i;
    }
    return sheet;
}

}  // namespace test
