#pragma once

#include <optional>
#include <ranges>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/sprite/sheet.hpp"
#include "bulkkot/ui/widgets.hpp"

namespace game {

/// Draws a drop-down list of the sheet's clips. Returns the index of a newly selected clip.
inline std::optional<std::size_t> draw_clip_menu(const bulkkot::Sheet& sheet,
                                                 const std::string& selected_name) {
    constexpr int max_listed_clips = 2000;
    std::vector<std::string> names;
    for (const bulkkot::Clip& clip : sheet.clips | std::views::take(max_listed_clips))
        names.push_back(bulkkot::to_printable(clip.name));
    return bulkkot::widgets::draw_combo_box(bulkkot::to_printable(selected_name), names);
}

}  // namespace game
