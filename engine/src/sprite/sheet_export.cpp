#include "bulkkot/sprite/sheet_export.hpp"

#include <algorithm>
#include <deque>
#include <format>
#include <ranges>

#include "bulkkot/core/error.hpp"
#include "bulkkot/io/files.hpp"
#include "image/exported_png.hpp"
#include "sprite/formats/aseprite_writer.hpp"
#include "sprite/repack.hpp"

namespace bulkkot {

namespace fs = std::filesystem;

std::vector<fs::path> get_page_files(const fs::path& json_file, std::size_t page_count,
                                     const std::vector<fs::path>& inputs) {
    const fs::path single_page = get_page_file(json_file);
    const auto is_single_page = [&](const fs::path& input) { return is_same_file(input, single_page); };
    if (page_count == 1 && std::ranges::none_of(inputs, is_single_page)) return {single_page};
    std::vector<fs::path> files(page_count, json_file);
    for (auto [index, file] : std::views::enumerate(files))
        file.replace_extension(std::format(".page{}.png", index + 1));
    return files;
}

fs::path get_page_file(fs::path json_file) {
    return json_file.replace_extension(".png");
}

bool is_page_edited(const fs::path& page_file) {
    return would_lose_edits(page_file, {});
}

void save_aseprite(const Sheet& sheet, const fs::path& json_file, const std::vector<fs::path>& page_files,
                   EditedPage edited_page) {
    std::deque<std::string> contents;
    std::vector<FileToWrite> files;
    for (const auto& [page, file] : std::views::zip(sheet.pages, page_files)) {
        if (edited_page == EditedPage::keep) require_replaceable(file, page);
        files.push_back({file, contents.emplace_back(encode_exported_png(page))});
    }
    files.push_back({json_file, contents.emplace_back(serialize_aseprite(sheet, page_files))});
    write_files(files);
}

void export_sheet(const Sheet& sheet, const fs::path& json_file, EditedPage edited_page) {
    const fs::path page_file = get_page_file(json_file);
    check_outputs_are_not_inputs(sheet.files, {json_file, page_file}, "the sheet");
    save_aseprite(with_error_context(json_file.string(), [&] { return repack_sheet(sheet); }), json_file,
                  {page_file}, edited_page);
}

void export_frames(const Sheet& sheet, const fs::path& directory,
                   const std::function<void(double)>& report_progress) {
    // A long sheet gets more digits, so that the names sort in frame order.
    const std::size_t digits = std::max<std::size_t>(4, std::to_string(sheet.frames.size() - 1).size());
    std::vector<fs::path> files(sheet.frames.size(), directory);
    for (auto [index, file] : std::views::enumerate(files)) file /= std::format("{:0{}}.png", index, digits);
    check_outputs_are_not_inputs(sheet.files, files, "the sheet");
    for (const auto& [file, frame] : std::views::zip(files, sheet.frames))
        require_replaceable(file, extract_frame_image(sheet, frame));
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (report_progress) report_progress(static_cast<double>(i) / static_cast<double>(files.size()));
        write_file(files[i], encode_exported_png(extract_frame_image(sheet, sheet.frames[i])));
    }
}

}  // namespace bulkkot
