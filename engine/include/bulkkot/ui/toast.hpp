#pragma once

#include <exception>
#include <string>

namespace bulkkot {

/// A temporary message at the bottom of the scene.
class Toast {
public:
    /// Shows `text`, replacing the current message.
    void show_message(std::string text) { show(std::move(text), false); }

    /// Runs `action`. If it throws, shows the message as an error and returns false.
    bool try_run(const auto& action) {
        try {
            action();
            return true;
        } catch (const std::exception& error) {
            show_error(error);
            return false;
        }
    }
    /// Shows the message of `error`, for longer and in the error color.
    void show_error(const std::exception& error) { show(error.what(), true); }

    /// Whether a message is showing.
    [[nodiscard]] bool is_visible() const;
    /// Called by the overlay. `scene_width` is in screen coordinates.
    void draw(float scene_width) const;

private:
    void show(std::string text, bool is_error);

    std::string text_;
    bool is_error_ = false;
    double expiry_time_ = 0;
};

}  // namespace bulkkot
