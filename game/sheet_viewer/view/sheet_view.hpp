#pragma once

#include "bulkkot/canvas/canvas.hpp"
#include "game/sheet_viewer/sheet_document.hpp"

namespace game {

/// The viewer's selection and display options.
struct SheetViewState {
    std::size_t clip = 0;
    /// A frame that is displayed instead of playing the clip.
    std::optional<std::size_t> held_frame{};
    bool flip = false;
    bool onion_skin = false;

    bool operator==(const SheetViewState&) const = default;
};

/// Draws a sheet's pages with frame outlines, next to an enlarged preview of one frame.
class SheetView {
public:
    /// The view is valid until `document` is reloaded.
    SheetView(const SheetDocument& document, bulkkot::Atlas& atlas);

    void draw(bulkkot::Canvas& canvas, const SheetViewState& state, std::size_t frame) const;
    /// Returns the index of the frame whose outline contains `point`.
    [[nodiscard]] std::optional<std::size_t> find_frame_at(glm::vec2 point, glm::vec2 view_size) const;

private:
    struct Layout {
        bulkkot::Rect preview;
        /// Top left corner of the first page.
        glm::vec2 origin;
        float scale;
        int columns;
    };

    [[nodiscard]] Layout compute_layout(glm::vec2 view_size) const;
    [[nodiscard]] bulkkot::Rect get_screen_rect(const Layout& layout, std::size_t page,
                                                const bulkkot::PixelRect& area) const;
    void draw_pages(bulkkot::Canvas& canvas, const Layout& layout, const bulkkot::Clip& clip,
                    std::size_t frame) const;
    void draw_preview(bulkkot::Canvas& canvas, const bulkkot::Rect& preview, const SheetViewState& state,
                      std::size_t frame) const;

    const SheetDocument* document_;
    std::vector<bulkkot::Picture> pages_;

    std::vector<bulkkot::Picture> frames_;
    /// Pivots of `frames_` relative to the trimmed rectangle. Later edits are drawn as an offset from these.
    std::vector<glm::vec2> uploaded_pivots_;
    /// Size reserved for each page, including the gap.
    glm::vec2 slot_size_{};
};

}  // namespace game
