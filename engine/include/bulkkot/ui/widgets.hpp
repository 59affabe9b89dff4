#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "bulkkot/core/color.hpp"

/// Dear ImGui widgets in the overlay's style. Their text is UTF-8, and is never read as a format string.
namespace bulkkot::widgets {

/// Draws `text` in `color`.
void draw_text(std::string_view text, Color color);
/// Shows `text` while the pointer is over the last item.
void draw_tooltip(std::string_view text);
/// Draws a collapsing header. Returns true while it is open.
bool draw_section_header(const char* title, bool starts_open = true);
/// Draws `FileWatcher::get_error` at the top of the scene. An empty `error` draws nothing.
void draw_reload_banner(std::string_view error, float scene_width);

/// Starts a row with a label, and gives the next widget the remaining width.
void draw_label(std::string_view text);
/// Draws a row with a read-only value.
void draw_readout(std::string_view name, std::string_view value);

/// Returns the width of each of `count` widgets that divide the rest of the row.
float get_item_width(int count);
/// Draws a button that is highlighted if it `is_selected`. Returns true when it is pressed.
bool draw_toggle_button(const std::string& text, bool is_selected, float width);
/// Draws a button with the tooltip `help`. Returns true when it is pressed.
bool draw_button(const std::string& text, std::string_view help, float width, bool enabled = true);
/// Draws a drop-down list. Returns the index of an item when it is selected.
std::optional<std::size_t> draw_combo_box(const std::string& current_item,
                                          std::span<const std::string> items);

/// Whether Escape was pressed in this frame.
bool is_escape_pressed();
/// Closes the current popup if Escape was pressed. Call it inside the popup.
void close_popup_on_escape();
/// Deactivates the active widget, which commits its text or ends its drag.
void commit_text_input();
/// Converts text for direct Dear ImGui calls, which cannot shape emoji or complex scripts themselves.
std::string encode_text(std::string_view text);
/// Puts `text` on the system clipboard.
void copy_to_clipboard(const std::string& text);

}  // namespace bulkkot::widgets
