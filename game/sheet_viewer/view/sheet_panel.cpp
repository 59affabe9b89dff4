#include "game/sheet_viewer/view/sheet_panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/character/view/clip_menu.hpp"
#include "game/sheet_viewer/sheet_description.hpp"

namespace game {
namespace {

namespace widgets = bulkkot::widgets;
using bulkkot::Clip;
using bulkkot::Direction;
using bulkkot::Frame;
using bulkkot::UiContext;

/// Returns whether `value` changed.
template <class Value>
bool draw_slider_row(UiContext& ui, const std::string& name, Value& value,
                     const bulkkot::PropertyInfo& info) {
    widgets::draw_label(name);
    const Value previous = std::exchange(value, ui.draw_slider<Value>({"sheet", name, info, value}));
    widgets::draw_tooltip(info.help);
    return value != previous;
}

/// Draws two sliders side by side. Returns whether `value` changed.
template <class Number>
bool draw_vector_row(UiContext& ui, const std::string& name, glm::vec<2, Number>& value,
                     const bulkkot::BasicRect<Number>& range, const std::string& unit,
                     std::string_view help) {
    widgets::draw_label(name);
    const glm::vec<2, Number> previous = value;
    const float width = widgets::get_item_width(2);
    for (const int axis : {0, 1}) {
        if (axis > 0) ImGui::SameLine();
        ImGui::SetNextItemWidth(width);
        const bulkkot::PropertyInfo info{static_cast<double>(range.min[axis]),
                                         static_cast<double>(range.max[axis]), unit};
        value[axis] = ui.draw_slider<Number>({name, axis == 0 ? "x" : "y", info, value[axis]});
        widgets::draw_tooltip(help);
    }
    return value != previous;
}

void draw_timing_rows(const SheetDocument& document, std::size_t clip_index, SheetEdits& edits,
                      UiContext& ui) {
    const bulkkot::Sheet& sheet = document.get_sheet();
    const Clip& clip = sheet.clips[clip_index];
    const std::array<Clip, 4> modes{Clip{}, Clip{.passes = 1}, Clip{.direction = Direction::reverse},
                                    Clip{.direction = Direction::ping_pong}};
    std::array<std::string, modes.size()> labels;
    std::ranges::transform(modes, labels.begin(), describe_playback);
    widgets::draw_label("Plays");
    ImGui::PushID("plays");
    if (const auto selected = widgets::draw_combo_box(describe_playback(clip), labels))
        edits.playback[document.get_clip_key(clip_index)] = {modes.at(*selected).direction,
                                                             modes.at(*selected).passes};
    ImGui::PopID();

    constexpr double min_frame_rate = 0.5;
    constexpr double max_frame_rate = 120;
    const bulkkot::Animation animation(sheet, clip);
    const auto steps = static_cast<double>(animation.get_cycle_step_count());
    const auto round_to_hundredths = [](double number) {
        return static_cast<float>(std::round(100 * number) / 100);
    };
    float rate = round_to_hundredths(animation.get_frame_rate());
    float seconds = round_to_hundredths(bulkkot::to_seconds(animation.get_cycle_duration()));
    const bool rate_changed =
        draw_slider_row(ui, "Fps", rate, {min_frame_rate, max_frame_rate, "/s", "Mean frames per second."});
    const bool duration_changed = draw_slider_row(ui, "Duration", seconds,
                                                  {steps / max_frame_rate, steps / min_frame_rate, "s",
                                                   "Duration of one cycle: frame count divided by fps."});
    if (!rate_changed && !duration_changed) return;
    const double time_scale = animation.get_frame_rate() / (rate_changed ? rate : steps / seconds);
    for (const std::size_t index : clip.frames) {
        const Frame& frame = sheet.frames[index];
        edits.durations[document.get_frame_key(index)] =
            bulkkot::from_seconds(std::clamp(bulkkot::to_seconds(frame.duration) * time_scale, 0.001, 600.0));
    }
}

void draw_frame_rows(const SheetDocument& document, SheetViewState& state, std::size_t index,
                     SheetEdits& edits, UiContext& ui) {
    const Frame& stored = document.get_source_frames()[index];
    auto number = static_cast<int>(index);
    const auto last = static_cast<double>(document.get_source_frames().size() - 1);
    if (draw_slider_row(ui, "Frame", number,
                        {0, last, "", "Holds one frame, as does a click on its outline."}))
        state.held_frame = static_cast<std::size_t>(number);

    const glm::ivec2 max_offset = glm::clamp(stored.size / 2, 8, 512);
    const auto entry = edits.offsets.find(document.get_frame_key(index));
    glm::ivec2 offset = entry != edits.offsets.end() ? entry->second : glm::ivec2(0);
    if (draw_vector_row(ui, "Offset", offset, {-max_offset, max_offset}, "px",
                        "Moves this frame right and down. Onion skin shows the adjacent frames."))
        edits.offsets[document.get_frame_key(index)] = offset;
    if (edits.offsets != document.get_edits().offsets) state.held_frame = index;

    glm::ivec2 pivot(glm::round(stored.get_pivot_pixel() + edits.pivot_shift));
    if (draw_vector_row(ui, "Pivot", pivot, {{0, 0}, stored.size}, "px",
                        "The origin for positioning and mirroring. It moves in every frame."))
        edits.pivot_shift = glm::vec2(pivot) - stored.get_pivot_pixel();
}

void draw_grid_rows(SheetDocument& document, UiContext& ui) {
    const bulkkot::Sheet& sheet = document.get_sheet();
    const glm::ivec2 max_cells = glm::clamp(sheet.pages.front().size() / 4, 1, 99);
    // Detected frames are displayed as the closest grid.
    int rows = 0;
    int columns = 0;
    for (const Clip& clip : sheet.clips) {
        if (!clip.name.starts_with("row ")) continue;
        ++rows;
        columns = std::max(columns, static_cast<int>(clip.frames.size()));
    }
    if (rows == 0) columns = static_cast<int>(sheet.frames.size());
    rows = std::max(rows, bulkkot::divide_round_up(static_cast<int>(sheet.frames.size()), columns));
    const bulkkot::Grid grid = document.get_grid().value_or(bulkkot::Grid{columns, rows});

    bool detects_frames = !document.get_grid();
    bool changed = draw_slider_row(ui, "Find frames", detects_frames,
                                   {.help = "Detects and aligns the frames. When off, the grid is used."});
    glm::ivec2 cells(grid.columns, grid.rows);
    if (draw_vector_row(ui, "Grid", cells, {{1, 1}, glm::max(max_cells, cells)}, "",
                        "Columns and rows of a fixed grid that replaces the detected frames.")) {
        detects_frames = false;
        changed = true;
    }
    if (!changed) return;
    ui.post([&document, detects_frames, cells] {
        document.set_grid(detects_frames ? std::nullopt : std::optional(bulkkot::Grid{cells.x, cells.y}));
    });
}

void draw_export_rows(SheetDocument& document, std::size_t clip_index,
                      const std::shared_ptr<CharacterProvider>& characters, UiContext& ui) {
    widgets::draw_label("Export as");
    if (const auto typed = ui.fields.edit_text("##file", document.destination.filename().string());
        typed && !typed->empty()) {
        std::filesystem::path path = document.destination.parent_path() / bulkkot::expand_home(*typed);
        if (bulkkot::get_extension(path) != ".json") path += ".json";
        ui.post([&document, path] { document.destination = path; });
    }
    widgets::draw_tooltip(std::format("{}\nType another name, or a full path.",
                                      bulkkot::abbreviate_home(document.destination)));

    const float width = widgets::get_item_width(3);
    if (widgets::draw_button(
            "Export", "Writes a packed atlas with your changes, as Aseprite's JSON and a PNG. Ctrl+S", width))
        ui.post([&document, &ui] { export_sheet(document, ui); });
    ImGui::SameLine();
    if (widgets::draw_button("Wander", "Uses this sheet and clip as the character of the wander scene.",
                             width)) {
        ui.post([&document, &ui, characters, clip_index, revision = document.get_revision()] {
            // A grid change in the same frame invalidates `clip_index`.
            const std::size_t clip = revision == document.get_revision() ? clip_index : 0;
            const auto set_character = [characters, sheet = document.get_sheet(), clip,
                                        grid = document.get_grid()](bulkkot::Parameters&) {
                characters->set_sheet(sheet, sheet.clips[clip].name, grid);
            };
            ui.scene_switch = {"wander", set_character};
        });
    }
    ImGui::SameLine();
    if (widgets::draw_button("Revert", "Discards all edits.", width,
                             document.get_edits() != SheetEdits() || document.get_grid())) {
        ui.post([&document] {
            document.set_edits({});
            if (document.get_grid()) document.set_grid({});
        });
    }
}

}  // namespace

void draw_sheet_controls(SheetDocument& document, SheetViewState& view_state, std::size_t frame,
                         const std::shared_ptr<CharacterProvider>& characters, UiContext& ui) {
    const bulkkot::Sheet& sheet = document.get_sheet();
    SheetViewState state = view_state;
    widgets::draw_text(describe_sheet(sheet), bulkkot::theme::text);
    widgets::draw_label("Clip");
    if (const auto selected = draw_clip_menu(sheet, sheet.clips[state.clip].name)) {
        state.clip = *selected;
        state.held_frame.reset();
    }
    SheetEdits edits = document.get_edits();
    draw_timing_rows(document, state.clip, edits, ui);

    const float width = widgets::get_item_width(3);
    if (widgets::draw_toggle_button("Hold frame", state.held_frame.has_value(), width))
        state.held_frame = state.held_frame ? std::nullopt : std::optional(frame);
    ImGui::SameLine();
    if (widgets::draw_toggle_button("Onion skin", state.onion_skin, width))
        state.onion_skin = !state.onion_skin;
    widgets::draw_tooltip("Shows the previous frame in red and the next in blue.");
    ImGui::SameLine();
    if (widgets::draw_toggle_button("Flip", state.flip, width)) state.flip = !state.flip;

    draw_frame_rows(document, state, frame, edits, ui);
    if (state != view_state) ui.post([&view_state, state] { view_state = state; });
    if (edits != document.get_edits()) ui.post([&document, edits] { document.set_edits(edits); });
    if (sheet.is_sliced) draw_grid_rows(document, ui);
    draw_export_rows(document, state.clip, characters, ui);
}

void export_sheet(SheetDocument& document, UiContext& ui, const std::function<void()>& on_exported) {
    const std::string name = bulkkot::abbreviate_home(document.destination);
    const bool is_page_edited = document.would_lose_page_edits();
    const auto write = [&document, &ui, name, on_exported, is_page_edited] {
        document.export_atlas(is_page_edited ? bulkkot::EditedPage::replace : bulkkot::EditedPage::keep);
        ui.toast.show_message("Exported " + name);
        on_exported();
    };
    if (!is_page_edited) return ui.confirm_and_write(name, document.would_overwrite(), write);
    ui.dialog.open(std::format("{} was edited, or not written by an export. Replace it and lose its pixels?",
                               bulkkot::abbreviate_home(bulkkot::get_page_file(document.destination))),
                   {{"Replace", write}});
}

}  // namespace game
