#pragma once

#include "game/ladder/ladder_camera.hpp"
#include "game/ladder/roster.hpp"

namespace game {

/// The screen areas of the ladder scene. It measures no text, so the rules need no font.
struct LadderLayout {
    static constexpr float button_height = 32;

    /// The players or the results, along one edge of the ladder.
    struct LabelStrip {
        bulkkot::Rect area;
        /// The labels are rotated by 90 degrees, because they are too long for their columns.
        bool is_vertical;
    };

    /// Without `has_buttons`, the ladder also uses the button area.
    LadderLayout(const Roster& roster, const LadderCamera& camera, const bulkkot::Rect& scene,
                 bool has_buttons);

    /// Returns the column whose label in `strip` contains `point`.
    [[nodiscard]] std::optional<std::size_t> find_column(glm::vec2 point, const LabelStrip& strip) const;

    bulkkot::Rect heading;
    LabelStrip players;
    bulkkot::Rect rails;
    LabelStrip results;
    bulkkot::Rect buttons;
    Projection projection;
    int column_count;
};

/// The results as rows of a player and a result, in columns that scroll together.
struct TableLayout {
    static constexpr float min_row_height = 28;

    TableLayout(std::size_t count, const bulkkot::Rect& bounds);

    [[nodiscard]] bulkkot::Rect get_row_area(std::size_t index) const;
    /// The content height that does not fit in `area`.
    [[nodiscard]] float get_overflow_height() const;

    bulkkot::Rect area;
    std::size_t column_count;
    std::size_t row_count;
    glm::vec2 cell_size;
};

/// In ems.
float estimate_text_width(std::string_view name);

}  // namespace game
