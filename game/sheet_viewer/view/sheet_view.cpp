#include "game/sheet_viewer/view/sheet_view.hpp"

#include <algorithm>
#include <format>

#include "bulkkot/core/strings.hpp"

namespace game {
namespace {

using bulkkot::Canvas;
using bulkkot::Color;
using bulkkot::Frame;
using bulkkot::Rect;
using bulkkot::rgb;

// A mid-tone page color contrasts with both black and white outlines.
constexpr Color viewer_background_color = rgb(0x232736);
constexpr Color page_color = rgb(0x4A5670);
constexpr Color selection_color = rgb(0xFFB347);
constexpr Color clip_outline_color = rgb(0x6FE3D4, 0.9F);
constexpr Color other_outline_color = rgb(0xFFFFFF, 0.3F);
constexpr float margin = 20;
constexpr float caption_height = 26;

void draw_outline(Canvas& canvas, const Rect& rect, float width, Color color) {
    const float ratio = canvas.view().pixel_ratio;
    const Rect inner{glm::round(rect.min * ratio) / ratio, glm::round(rect.max * ratio) / ratio};
    const Rect outer = inner.get_expanded(width);
    canvas.box({outer.min, {outer.max.x, inner.min.y}}, 0, {color});
    canvas.box({{outer.min.x, inner.max.y}, outer.max}, 0, {color});
    canvas.box({{outer.min.x, inner.min.y}, {inner.min.x, inner.max.y}}, 0, {color});
    canvas.box({{inner.max.x, inner.min.y}, {outer.max.x, inner.max.y}}, 0, {color});
}

float get_fit_scale(glm::vec2 size, const Rect& available) {
    return std::max(std::min(available.size().x / size.x, available.size().y / size.y), 1e-4F);
}

glm::vec2 get_trimmed_pivot(const Frame& frame) {
    return frame.get_pivot_pixel() - glm::vec2(frame.offset);
}

/// Returns the untrimmed frame in sheet pixels relative to the pivot.
Rect get_frame_rect(const Frame& frame, bool flip) {
    const Rect rect = Rect{{0, 0}, frame.size}.get_translated(-frame.get_pivot_pixel());
    return flip ? Rect{{-rect.max.x, rect.min.y}, {-rect.min.x, rect.max.y}} : rect;
}

}  // namespace

SheetView::SheetView(const SheetDocument& document, bulkkot::Atlas& atlas)
    : document_(&document), frames_(atlas.add(document.get_sheet())) {
    for (const bulkkot::Image& page : document.get_sheet().pages) {
        pages_.push_back(atlas.add(page, {.pivot = {0, 0}, .filter = frames_.front().filter}));
        slot_size_ = glm::max(slot_size_, pages_.back().size);
    }
    if (pages_.size() > 1) slot_size_ += std::ceil(std::max(slot_size_.x, slot_size_.y) / 12);
    for (const Frame& frame : document.get_sheet().frames)
        uploaded_pivots_.push_back(get_trimmed_pivot(frame));
}

// The pages go below or beside the preview, whichever gives the larger scale.
SheetView::Layout SheetView::compute_layout(glm::vec2 view_size) const {
    const auto count = static_cast<int>(pages_.size());
    const auto arrange = [&](const Rect& preview, const Rect& page_area) {
        const Rect available{page_area.min + margin,
                             glm::max(page_area.max - margin, page_area.min + margin + 1.0F)};
        const auto get_grid_size = [&](int columns) {
            return slot_size_ * glm::vec2(columns, bulkkot::divide_round_up(count, columns));
        };
        const auto get_grid_scale = [&](int columns) {
            return get_fit_scale(get_grid_size(columns), available);
        };
        int columns = 1;
        for (int candidate = 2; candidate <= count; ++candidate) {
            if (get_grid_scale(candidate) > get_grid_scale(columns)) columns = candidate;
        }
        const glm::vec2 size = get_grid_size(columns);
        float scale = std::min(get_fit_scale(size, available),
                               pages_.front().filter == bulkkot::Filter::nearest ? 8.0F : 1.5F);
        if (scale > 2) scale = pages_.front().even_scale(scale, 1);
        return Layout{preview, glm::round(available.get_center() - size * scale / 2.0F), scale, columns};
    };
    const glm::vec2 split = glm::round(view_size * glm::vec2(0.42F, 0.5F));
    const Layout vertical = arrange({{0, 0}, {view_size.x, split.y}}, {{0, split.y}, view_size});
    const Layout horizontal = arrange({{0, 0}, {split.x, view_size.y}}, {{split.x, 0}, view_size});
    return horizontal.scale > vertical.scale ? horizontal : vertical;
}

Rect SheetView::get_screen_rect(const Layout& layout, std::size_t page,
                                const bulkkot::PixelRect& area) const {
    const auto number = static_cast<int>(page);
    const glm::vec2 slot =
        slot_size_ * glm::vec2(glm::ivec2(number % layout.columns, number / layout.columns));
    return Rect{(slot + glm::vec2(area.min)) * layout.scale, (slot + glm::vec2(area.max)) * layout.scale}
        .get_translated(layout.origin);
}

std::optional<std::size_t> SheetView::find_frame_at(glm::vec2 point, glm::vec2 view_size) const {
    const Layout layout = compute_layout(view_size);
    const std::vector<Frame>& frames = document_->get_sheet().frames;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (get_screen_rect(layout, frames[i].page, frames[i].area).contains(point)) return i;
    }
    return {};
}

void SheetView::draw(Canvas& canvas, const SheetViewState& state, std::size_t frame) const {
    canvas.set_background(viewer_background_color);
    const Layout layout = compute_layout(canvas.view().size);
    draw_pages(canvas, layout, document_->get_sheet().clips[state.clip], frame);
    draw_preview(canvas, layout.preview, state, frame);
}

void SheetView::draw_pages(Canvas& canvas, const Layout& layout, const bulkkot::Clip& clip,
                           std::size_t frame) const {
    const bulkkot::Sheet& sheet = document_->get_sheet();
    for (std::size_t page = 0; page < pages_.size(); ++page) {
        const Rect area = get_screen_rect(layout, page, sheet.pages[page].get_bounds());
        canvas.box(area, 0, {page_color});
        canvas.draw(pages_[page], {.position = area.min, .scale = glm::vec2(layout.scale)});
    }
    const auto get_outline_rect = [&](std::size_t i) {
        return get_screen_rect(layout, sheet.frames[i].page, sheet.frames[i].area);
    };
    std::vector<bool> is_in_clip(sheet.frames.size());
    for (const std::size_t i : clip.frames) is_in_clip[i] = true;
    for (const bool is_highlighted : {false, true}) {
        for (std::size_t i = 0; i < is_in_clip.size(); ++i) {
            // Outlines would hide very small frames.
            if (is_in_clip[i] == is_highlighted && glm::length(get_outline_rect(i).size()) > 12)
                draw_outline(canvas, {get_outline_rect(i).min + 1.0F, get_outline_rect(i).max}, 1,
                             is_highlighted ? clip_outline_color : other_outline_color);
        }
    }
    draw_outline(canvas, get_outline_rect(frame), 2, selection_color);
}

void SheetView::draw_preview(Canvas& canvas, const Rect& preview, const SheetViewState& state,
                             std::size_t frame) const {
    const bulkkot::Sheet& sheet = document_->get_sheet();
    const std::vector<std::size_t>& clip = sheet.clips[state.clip].frames;
    const Rect available{preview.min + margin, preview.max - glm::vec2(margin, margin + caption_height)};
    const Rect extent = bulkkot::compute_bounds(clip, [&](std::size_t i) {
                            return get_frame_rect(sheet.frames[i], state.flip);
                        }).get_union(get_frame_rect(sheet.frames[frame], state.flip));
    const float max_scale = frames_[frame].filter == bulkkot::Filter::nearest ? 16 : 2;
    const float scale =
        frames_[frame].even_scale(std::min(get_fit_scale(extent.size(), available), max_scale) * sheet.scale,
                                  canvas.view().pixel_ratio) /
        sheet.scale;
    const glm::vec2 pivot = glm::round(available.get_center() - extent.get_center() * scale);
    const auto to_screen = [&](const Rect& rect) {
        return Rect{rect.min * scale, rect.max * scale}.get_translated(pivot);
    };
    const auto draw_frame = [&](std::size_t i, Color tint) {
        const glm::vec2 shift = (uploaded_pivots_[i] - get_trimmed_pivot(sheet.frames[i])) * scale;
        canvas.draw(frames_[i], {.position = pivot + shift * glm::vec2(state.flip ? -1 : 1, 1),
                                 .scale = glm::vec2(scale * sheet.scale),
                                 .flip_x = state.flip,
                                 .tint = tint});
    };

    canvas.box(to_screen(get_frame_rect(sheet.frames[frame], state.flip)), 0, {page_color});
    const auto step = static_cast<std::size_t>(std::ranges::find(clip, frame) - clip.begin());
    const bool shows_onion_skin = state.onion_skin && step < clip.size() && clip.size() > 1;
    if (shows_onion_skin) {
        draw_frame(clip[(step + clip.size() - 1) % clip.size()], rgb(0xFF6060, 0.55F));
        draw_frame(clip[(step + 1) % clip.size()], rgb(0x60D0FF, 0.55F));
    }
    draw_frame(frame, rgb(0xFFFFFF, shows_onion_skin ? 0.8F : 1));
    for (const auto& [width, color] :
         {std::pair(4.0F, rgb(0x000000, 0.5F)), std::pair(2.0F, selection_color)}) {
        for (const glm::vec2 arm : {glm::vec2(7, 0), glm::vec2(0, 7)})
            canvas.line(pivot - arm, pivot + arm, width, {color});
    }

    constexpr std::size_t max_name_length = 40;
    canvas.text(
        std::format("{}  ·  {:.0f} ms",
                    bulkkot::truncate_utf8(bulkkot::to_printable(sheet.frames[frame].name), max_name_length),
                    1000 * bulkkot::to_seconds(sheet.frames[frame].duration)),
        {.position = {available.get_center().x, to_screen(extent).max.y + 14},
         .anchor = {0.5F, 0},
         .size = 14,
         .color = rgb(0xC9CEE0)});
}

}  // namespace game
