#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bulkkot {

/// A centered dialog that blocks the UI until a button is pressed.
class ModalDialog {
public:
    /// A button that closes the dialog.
    struct Button {
        std::string label;             ///< Text of the button.
        std::function<void()> action;  ///< Posted with `UiContext::post` when it is pressed.
    };

    /// Opens the dialog. `cancel_button` is placed last, and Escape triggers it.
    void open(std::string text, std::vector<Button> buttons, Button cancel_button = {"Cancel", [] {}});
    /// Whether it is waiting for a button press.
    [[nodiscard]] bool is_open() const { return !buttons_.empty(); }
    /// Called by the overlay. Returns the action of the button that was pressed, or an empty function.
    std::function<void()> draw();

private:
    std::string text_;
    std::vector<Button> buttons_;
};

}  // namespace bulkkot
