#include "ui/quit_confirmation.hpp"

#include <utility>

namespace bulkkot {

void QuitConfirmation::update(OverlayState& state, Window& window) {
    if (std::exchange(is_requested_, false)) {
        remaining_count_ = state.scenes.get_scenes().size();
        asked_indices_.clear();
    }
    while (const std::optional<std::size_t> count = std::exchange(remaining_count_, {})) {
        if (*count == 0) return window.close();
        const std::size_t index = *count - 1;
        state.scenes.get_scenes()[index].loop.get_scene().confirm_close(
            state.ui, [this, index] { remaining_count_ = index; });
        if (remaining_count_) continue;
        asked_indices_.insert(index);
        state.scenes.activate(index);
        window.show();
    }
}

}  // namespace bulkkot
