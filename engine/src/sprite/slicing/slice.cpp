#include <algorithm>
#include <format>

#include "bulkkot/sprite/sheet_file.hpp"
#include "image/limits.hpp"
#include "sprite/slicing/pixel_utils.hpp"
#include "sprite/slicing/registration.hpp"
#include "sprite/slicing/stages.hpp"

namespace bulkkot {
namespace {

using Rows = std::vector<std::vector<Frame>>;

Rows slice_grid(const Image& image, glm::ivec2 cells, bool keeps_empty) {
    const glm::ivec2 size = image.size();
    if (cells.x < 1 || cells.y < 1 || cells.x > size.x || cells.y > size.y) {
        throw Error(std::format("an image of {}x{} cannot be sliced into {} columns and {} rows. Use fewer.",
                                size.x, size.y, cells.x, cells.y));
    }
    require_frame_count(static_cast<std::size_t>(cells.x) * static_cast<std::size_t>(cells.y));
    const UniformGrid grid{size, cells};
    Rows rows(static_cast<std::size_t>(cells.y));
    const glm::ivec2 frame_size = (size + cells - 1) / cells;
    for_each_pixel({{0, 0}, cells}, [&](glm::ivec2 cell) {
        const PixelRect area{grid.get_corner(cell), grid.get_corner(cell + 1)};
        if (keeps_empty || has_content(image, area))
            rows[static_cast<std::size_t>(cell.y)].push_back({.area = area, .size = frame_size});
    });
    return rows;
}

Rows make_aligned_frames(const ConnectedComponents& components, const std::vector<Pose>& poses,
                         const Alignment& alignment) {
    PixelRect bounds;
    for (std::size_t i = 0; i < poses.size(); ++i)
        bounds = bounds.get_union(poses[i].group.box.get_translated(-alignment.anchors[i]));
    if (!is_within_image_limits(bounds.size()))
        throw Error("the aligned frames exceed the image size limit. Specify a grid.");
    Rows rows(static_cast<std::size_t>(poses.back().row) + 1);
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const ComponentGroup& group = poses[i].group;
        rows[static_cast<std::size_t>(poses[i].row)].push_back(
            {.area = group.box,
             .size = bounds.size(),
             .offset = group.box.min - alignment.anchors[i] - bounds.min,
             .pivot = {static_cast<float>(-bounds.min.x) / static_cast<float>(bounds.size().x), 0.5F},
             .excluded_rects = components.find_excluded_rects(group)});
    }
    return rows;
}

std::vector<glm::ivec2> find_anchors(const Image& image, const ConnectedComponents& components,
                                     const std::vector<Pose>& poses) {
    std::vector<glm::ivec2> anchors = register_poses(
        poses.size(), [&](std::size_t i) { return components.extract_image(image, poses[i].group); });
    for (std::size_t i = 0; i < poses.size(); ++i) anchors[i] += poses[i].group.box.min;
    return anchors;
}

Rows detect_frames(const Image& image) {
    ConnectedComponents components(image);
    if (components.get_components().empty()) return {};
    split_touching_components(image, components);
    const std::vector<ComponentGroup> groups = group_components(components);
    const std::optional<UniformGrid> grid = detect_uniform_grid(image.size(), components, groups);
    const auto make_frames = [&](const std::vector<Pose>& poses, bool needs_grid) {
        PixelBudget budget;
        for (const Pose& pose : poses) budget.add(pose.group.box.size());
        const Alignment alignment =
            align_poses(poses, image.size(), grid, [&] { return find_anchors(image, components, poses); });
        if (alignment.kind == Alignment::Kind::cells) return slice_grid(image, grid->cells, false);
        return needs_grid && alignment.kind == Alignment::Kind::aligned
                   ? Rows()
                   : make_aligned_frames(components, poses, alignment);
    };
    if (!grid) return make_frames(sort_into_rows(groups), false);

    // On a true grid a component belongs to its cell, and otherwise to the nearest body.
    const std::vector<Pose> by_cell = merge_by_cell(*grid, make_singleton_groups(components));
    const std::vector<Pose> by_group = merge_by_cell(*grid, groups);
    const auto get_members = [](const Pose& pose) -> const auto& {
        return pose.group.components;
    };
    const bool assignments_differ = !std::ranges::equal(by_cell, by_group, {}, get_members, get_members);
    const Rows rows = make_frames(by_cell, assignments_differ);
    return rows.empty() ? make_frames(by_group, false) : rows;
}

/// Adds a clip per column to a four-column sheet, whose columns are often four walking directions.
void add_column_clips(Sheet& sheet, const Rows& rows) {
    constexpr std::size_t directions = 4;
    const auto is_full = [](const auto& row) { return row.size() == directions; };
    if (rows.size() < 3 || !std::ranges::all_of(rows, is_full)) return;
    for (std::size_t column = 0; column < directions; ++column) {
        Clip& clip = sheet.clips.emplace_back(Clip{std::format("column {}", column + 1)});
        for (std::size_t frame = column; frame < sheet.frames.size(); frame += directions)
            clip.frames.push_back(frame);
    }
}

}  // namespace

Sheet slice_image(Image image, const std::string& name, const SliceOptions& options) {
    if (options.clears_background) clear_background(image);
    Rows rows = options.grid ? slice_grid(image, {options.grid->columns, options.grid->rows},
                                          !options.clears_background)
                             : detect_frames(image);
    std::erase_if(rows, [](const auto& row) { return row.empty(); });
    if (rows.empty()) throw Error("the image is blank. Check the file name.");

    Sheet sheet{.clips = {{name}}, .is_sliced = true};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Clip row{std::format("row {}", i + 1)};
        for (Frame& frame : rows[i]) {
            frame.name = std::format("{} {}", name, sheet.frames.size());
            sheet.clips.front().frames.push_back(row.frames.emplace_back(sheet.frames.size()));
            sheet.frames.push_back(std::move(frame));
        }
        if (rows.size() > 1 && row.frames.size() > 1) sheet.clips.push_back(std::move(row));
    }
    add_column_clips(sheet, rows);
    sheet.pages.push_back(std::move(image));
    return sheet;
}

}  // namespace bulkkot
