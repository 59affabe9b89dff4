#pragma once

#include <memory>

#include "bulkkot/ui/ui_context.hpp"
#include "game/ladder/ladder_setup.hpp"
#include "game/ladder/view/ladder_view.hpp"

namespace game {

/// The overlay's buttons that copy and save a draw.
class SavePanel {
public:
    /// Loads a saved draw as a document.
    using OpenFunction = std::function<bulkkot::SceneEntry(const std::filesystem::path&)>;

    /// Consumes `setup->loaded_path` as the initial file name.
    SavePanel(std::shared_ptr<LadderSetup> setup, OpenFunction open_document);

    void draw(const LadderDraw& draw, const LadderView& view, bulkkot::UiContext& ui);
    /// Saves a .ladder file, after asking if it would replace one, and then calls `on_saved`.
    void save_ladder_file(const LadderDraw& draw, bulkkot::UiContext& ui,
                          const std::function<void()>& on_saved);
    [[nodiscard]] std::filesystem::path get_path(std::string_view extension) const;
    [[nodiscard]] bool was_copied() const { return was_copied_; }

private:
    /// Writes the file, and then calls `on_written`.
    using WriteFunction =
        std::function<void(const std::filesystem::path&, const std::function<void()>& on_written)>;

    void save(const LadderDraw& draw, std::string_view extension, bulkkot::UiContext& ui,
              const WriteFunction& write);

    std::shared_ptr<LadderSetup> setup_;
    OpenFunction open_document_;
    /// Without an extension.
    std::filesystem::path stem_;
    bool was_copied_ = false;
};

}  // namespace game
