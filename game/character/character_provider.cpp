#include "game/character/character_provider.hpp"

#include <algorithm>

#include "bulkkot/core/error.hpp"
#include "bulkkot/image/image_file.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "game/assets.hpp"

namespace game {
namespace {

/// Without this, an opaque GIF would be drawn as a rectangle.
std::shared_ptr<const bulkkot::Sheet> remove_background(bulkkot::Sheet sheet) {
    if (!sheet.is_sliced) std::ranges::for_each(sheet.pages, bulkkot::clear_background);
    return std::make_shared<const bulkkot::Sheet>(std::move(sheet));
}

}  // namespace

std::shared_ptr<const CharacterClips> CharacterProvider::get_clips() {
    const ClipKey clip_key(tuning_.clip, tuning_.faces);
    const bool same_sheet = sheet_ && sheet_key_ == get_requested_sheet_key();
    if (same_sheet && clip_key_ == clip_key) return clips_;

    const auto sheet = same_sheet ? sheet_ : remove_background(load_requested_sheet());
    clips_ = bulkkot::with_error_context("wander.clip", [&] {
        return std::make_shared<const CharacterClips>(sheet, tuning_.clip, tuning_.faces);
    });
    sheet_ = sheet;
    sheet_key_ = get_requested_sheet_key();
    clip_key_ = clip_key;
    return clips_;
}

std::vector<std::filesystem::path> CharacterProvider::get_files() try {
    return get_clips()->get_sheet().files;
} catch (const bulkkot::Error&) {
    return {};
}

void CharacterProvider::set_sheet(bulkkot::Sheet sheet, const std::string& clip,
                                  std::optional<bulkkot::Grid> grid) {
    sheet_ = remove_background(std::move(sheet));
    clips_ = std::make_shared<const CharacterClips>(sheet_, clip, "auto");
    tuning_.sheet = absolute(sheet_->files.front());
    tuning_.columns = grid ? grid->columns : 0;
    tuning_.rows = grid ? grid->rows : 1;
    tuning_.clip = clip;
    tuning_.faces = "auto";
    tuning_.pose_rate = std::min(static_cast<float>(clips_->get_frame_rate()), WanderTuning::max_pose_rate);
    sheet_key_ = get_requested_sheet_key();
    clip_key_ = {tuning_.clip, tuning_.faces};
}

CharacterProvider::SheetKey CharacterProvider::get_requested_sheet_key() const {
    const bool has_grid = !tuning_.sheet.empty() && tuning_.columns > 0;
    return {tuning_.sheet, has_grid ? tuning_.columns : 0, has_grid ? tuning_.rows : 0};
}

bulkkot::Sheet CharacterProvider::load_requested_sheet() const {
    if (tuning_.sheet.empty())
        return slice_image(bulkkot::decode_image(get_embedded_asset("fox.png"), "fox.png"), "run",
                           {bulkkot::Grid{6, 1}, false});
    bulkkot::SliceOptions options;
    if (tuning_.columns > 0) options.grid = {tuning_.columns, tuning_.rows};
    return bulkkot::with_error_context("wander.sheet", [&] { return load_sheet(tuning_.sheet, options); });
}

}  // namespace game
