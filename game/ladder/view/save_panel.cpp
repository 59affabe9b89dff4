#include "game/ladder/view/save_panel.hpp"

#include <imgui.h>

#include <format>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/ladder/draw_export.hpp"
#include "game/ladder/draw_file.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;
namespace widgets = bulkkot::widgets;

fs::path get_default_stem(fs::path loaded_path) {
    if (!loaded_path.empty()) return absolute(loaded_path.replace_extension());
    return bulkkot::get_home_directory() / "Bulkkot" / ("draw-" + bulkkot::format_timestamp());
}

}  // namespace

SavePanel::SavePanel(std::shared_ptr<LadderSetup> setup, OpenFunction open_document)
    : setup_(std::move(setup)),
      open_document_(std::move(open_document)),
      stem_(get_default_stem(std::exchange(setup_->loaded_path, {}))) {}

void SavePanel::save(const LadderDraw& draw, std::string_view extension, bulkkot::UiContext& ui,
                     const WriteFunction& write) {
    const fs::path path = get_path(extension);
    // An image is written one frame later, when this panel may have been destroyed.
    const auto on_written = [path, &ui, setup = setup_, draw] {
        setup->mark_saved(draw);
        ui.toast.show_message("Saved " + bulkkot::abbreviate_home(path));
    };
    std::error_code ignored_error;
    ui.confirm_and_write(bulkkot::abbreviate_home(path), exists(path, ignored_error),
                         [=] { write(path, on_written); });
}

void SavePanel::save_ladder_file(const LadderDraw& draw, bulkkot::UiContext& ui,
                                 const std::function<void()>& on_saved) {
    save(draw, draw_extension, ui, [draw, on_saved](const fs::path& path, const auto& on_written) {
        save_draw(draw, path);
        on_written();
        on_saved();
    });
}

fs::path SavePanel::get_path(std::string_view extension) const {
    return fs::path(stem_) += extension;
}

void SavePanel::draw(const LadderDraw& draw, const LadderView& view, bulkkot::UiContext& ui) {
    widgets::draw_label("File");
    if (const auto edit = ui.fields.edit_text("##file", stem_.filename().string()); edit && !edit->empty()) {
        stem_ = stem_.parent_path() / bulkkot::expand_home(*edit);
        const std::string extension = bulkkot::get_extension(stem_);
        if (extension == draw_extension || extension == ".csv" || extension == ".png")
            stem_.replace_extension();
    }
    widgets::draw_tooltip(
        std::format("{}\nType another name, or a full path.", bulkkot::abbreviate_home(stem_)));

    const bool is_finished = draw.is_finished();
    const auto format_help = [&](std::string_view help) {
        return std::format("{}{}", help, is_finished ? "" : "  Reveal all players first.");
    };
    const float width = widgets::get_item_width(5);
    if (widgets::draw_button("Copy", format_help("Copies the results."), width, is_finished)) {
        widgets::copy_to_clipboard(format_draw_text(draw));
        was_copied_ = true;
        ui.toast.show_message("Copied the results");
    }
    ImGui::SameLine();
    if (widgets::draw_button("PNG", format_help("Saves an image of the ladder and the results."), width,
                             is_finished)) {
        save(draw, ".png", ui, [draw, view, &ui](const fs::path& path, const auto& on_written) {
            ui.image_export = {path, LadderView::get_export_size(draw),
                               [draw, view](bulkkot::Canvas& canvas) { view.draw_export(canvas, draw); },
                               on_written};
        });
    }
    ImGui::SameLine();
    if (widgets::draw_button("CSV", format_help("Saves the results for a spreadsheet."), width,
                             is_finished) &&
        ui.toast.try_run([&] { check_csv_destination(get_path(".csv"), setup_->name_files); }))
        save(draw, ".csv", ui, [text = format_draw_csv(draw)](const fs::path& path, const auto& on_written) {
            bulkkot::write_file(path, text);
            on_written();
        });
    ImGui::SameLine();
    if (widgets::draw_button(
            "Save", "Saves the draw. Before the start, only the names and results are saved.", width))
        save_ladder_file(draw, ui, [] {});
    ImGui::SameLine();
    if (widgets::draw_button(
            "Open", "Opens the saved draw that is named above. Dropping one on the window does too.", width))
        ui.toast.try_run([&] { ui.document = open_document_(get_path(draw_extension)); });
}

}  // namespace game
