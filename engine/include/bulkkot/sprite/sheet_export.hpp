#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "bulkkot/sprite/sheet.hpp"

namespace bulkkot {

/// Returns the page paths for `json_file`: NAME.png for a single page, otherwise NAME.page1.png,
/// NAME.page2.png and so on. A single page is also numbered if NAME.png is one of `inputs`.
std::vector<std::filesystem::path> get_page_files(const std::filesystem::path& json_file,
                                                  std::size_t page_count,
                                                  const std::vector<std::filesystem::path>& inputs = {});
/// Returns NAME.png for NAME.json.
std::filesystem::path get_page_file(std::filesystem::path json_file);

/// Returns whether `page_file` exists and was edited after an export, or not written by one.
bool is_page_edited(const std::filesystem::path& page_file);

/// Policy for an existing PNG that no export wrote, or that was edited after the export.
enum class EditedPage { keep, replace };

/// Writes a sheet with unrotated frames as Aseprite JSON and one PNG per page. Tags are index ranges, so
/// frames are reordered if a clip requires it. Multiple pages are listed under "textures", as in Phaser's
/// multi-atlas, and require frames in page order. Throws Error, writing nothing, if a PNG must be kept.
void save_aseprite(const Sheet& sheet, const std::filesystem::path& json_file,
                   const std::vector<std::filesystem::path>& page_files,
                   EditedPage edited_page = EditedPage::keep);

/// Repacks `sheet` on one page and saves it as Aseprite JSON and a PNG. Throws Error if that would overwrite
/// one of Sheet::files.
void export_sheet(const Sheet& sheet, const std::filesystem::path& json_file,
                  EditedPage edited_page = EditedPage::keep);

/// Writes each untrimmed frame to `directory` as 0000.png, 0001.png and so on, and reports progress from 0
/// to 1. Throws Error, writing nothing, if that would overwrite one of Sheet::files or an edited PNG.
void export_frames(const Sheet& sheet, const std::filesystem::path& directory,
                   const std::function<void(double)>& report_progress = {});

}  // namespace bulkkot
