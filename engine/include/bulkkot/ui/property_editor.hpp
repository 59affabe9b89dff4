#pragma once

#include <map>
#include <optional>
#include <string>

#include "bulkkot/io/parameters.hpp"

namespace bulkkot {

/// Widgets that edit a value. Typed text is committed by Enter or a loss of focus, and discarded by Escape.
class PropertyEditor {
public:
    using Edit = std::optional<std::string>;  ///< The new value as text, in the frame that commits it.

    /// Draws a one-line text field. `hint` is shown while it is empty.
    Edit edit_text(const char* id, const std::string& value, const char* hint = "");
    /// Draws a multiline text field that accepts tabs. Every keystroke is committed.
    static Edit edit_multiline(const char* id, const std::string& value, float width, int rows);
    /// Draws the checkbox, combo box, text field or slider of a type that `parse_value` supports. Ctrl+click
    /// turns a slider into a text field.
    Edit edit_property(const Property& property, const PropertyValue& current_value);

private:
    /// Uncommitted text by widget id. One field may gain the focus in the frame in which another loses it.
    std::map<unsigned, std::string> drafts_;
};

}  // namespace bulkkot
