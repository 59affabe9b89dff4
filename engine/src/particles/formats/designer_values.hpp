#pragma once

#include <map>
#include <string>
#include <string_view>

namespace bulkkot {

/// The values of a .pex or .plist file, by case-insensitive .plist key.
class DesignerValues {
public:
    /// Throws Error, prefixed with `file_name` and the line, if `bytes` is in neither format.
    DesignerValues(std::string_view bytes, std::string file_name);

    [[nodiscard]] bool is_plist() const { return is_plist_; }
    [[nodiscard]] bool contains(std::string_view key) const;
    /// Returns "" if `key` is missing.
    [[nodiscard]] std::string_view get_text(std::string_view key) const;
    /// Returns 0 if `key` is missing. Throws Error, with the line, if the value is not a finite number.
    [[nodiscard]] float get_number(std::string_view key) const;
    /// Returns 1 if `key` is missing.
    [[nodiscard]] int get_line(std::string_view key) const;

private:
    struct Value {
        std::string text;
        int line;
    };

    std::string file_name_;
    bool is_plist_ = false;
    std::map<std::string, Value> values_;
};

}  // namespace bulkkot
