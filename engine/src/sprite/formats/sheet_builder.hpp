#pragma once

#include <filesystem>
#include <optional>

#include "bulkkot/sprite/sheet.hpp"
#include "image/limits.hpp"

namespace bulkkot {

/// Rounds `number` to whole pixels. Throws Error, naming `key`, if it is missing or out of range.
int round_to_pixels(std::optional<double> number, std::string_view key);

/// Calls `read` and prefixes any Error with the frame's `name`.
auto with_frame_context(std::string_view name, const auto& read) {
    return with_error_context("frame '" + to_printable(name) + "'", read);
}

/// Logic shared by all readers: page lookup, frame validation and grouping into clips.
class SheetBuilder {
public:
    explicit SheetBuilder(const std::filesystem::path& file) { sheet_.files = {file}; }

    [[nodiscard]] const std::filesystem::path& get_file() const { return sheet_.files.front(); }
    Sheet& get_sheet() { return sheet_; }

    /// Adds the page for subsequent frames. `name` is the path in `atlas`, and may be stale or empty; if
    /// `is_only_page`, the atlas's own name is tried too.
    void add_page(const std::filesystem::path& atlas, std::string_view name, bool is_only_page,
                  bool is_premultiplied = false);
    /// Adds `frame` to the last page. A zero Frame::size means untrimmed.
    Frame& add_frame(Frame frame);
    /// Adds a page that consists of one frame.
    Frame& add_page_frame(std::string name, Image image);
    Frame& add_page_frame(std::string name, const std::filesystem::path& image_file);
    /// Decodes the pending page files. Until then only their sizes are read, so that a sheet that exceeds a
    /// limit is rejected before any decoding.
    void load_pages();
    /// Adds one clip per frame name pattern, unless the sheet already has clips.
    void group_by_name();

    Sheet finish();

private:
    struct PageFile {
        std::size_t page;
        std::filesystem::path path;
        glm::ivec2 size;
        bool is_premultiplied;
    };

    void add_page_file(const std::filesystem::path& path, bool is_premultiplied);

    Sheet sheet_;
    std::vector<PageFile> pending_pages_;
    PixelRect last_page_;
    PixelBudget page_budget_;
    PixelBudget frame_budget_;
};

/// Returns a frame name without its extension and last number, which is common to the frames of a clip.
std::string get_name_pattern(std::string_view name);

}  // namespace bulkkot
