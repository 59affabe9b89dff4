#include "bulkkot/core/error.hpp"

#include <algorithm>

namespace bulkkot {
namespace {

std::string truncate_message(const std::string& message) {
    constexpr std::size_t kept_byte_count = 700;
    if (message.size() <= 2 * kept_byte_count) return message;
    const auto find_code_point_start = [&](std::size_t offset) {
        while (offset > 0 && (static_cast<unsigned char>(message[offset]) & 0xC0U) == 0x80U) --offset;
        return offset;
    };
    const std::size_t tail_offset = std::max(find_code_point_start(message.size() - kept_byte_count),
                                             message.size() - kept_byte_count - 3);
    return message.substr(0, find_code_point_start(kept_byte_count)) + "…" + message.substr(tail_offset);
}

}  // namespace

Error::Error(const std::string& message) : std::runtime_error(truncate_message(message)) {}

}  // namespace bulkkot
