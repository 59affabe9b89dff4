#pragma once

#include <pugixml.hpp>

#include <algorithm>
#include <string_view>

namespace bulkkot {

/// Converts increasing pugixml offsets to line numbers. The offsets count UTF-8 bytes for any file encoding.
class LineCounter {
public:
    LineCounter(std::string_view bytes, pugi::xml_encoding encoding) : rest_(bytes) {
        if (encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be) code_unit_bytes_ = 2;
    }

    int advance_to_offset(std::ptrdiff_t offset) {
        const std::string_view consumed = rest_.substr(
            0, code_unit_bytes_ * static_cast<std::size_t>(std::max(offset - offset_, std::ptrdiff_t{})));
        rest_.remove_prefix(consumed.size());
        offset_ = std::max(offset_, offset);
        return line_ += static_cast<int>(std::ranges::count(consumed, '\n'));
    }

private:
    std::string_view rest_;
    std::size_t code_unit_bytes_ = 1;
    std::ptrdiff_t offset_ = 0;
    int line_ = 1;
};

}  // namespace bulkkot
