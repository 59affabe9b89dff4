#include "game/hide/best_score.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/toml.hpp"

namespace game {
namespace {

constexpr int score_format_version = 1;
constexpr std::size_t max_score_bytes = 4096;

int read_stored_score(const std::filesystem::path& file) {
    if (std::error_code error_code; !exists(file, error_code)) return 0;
    const bulkkot::TomlNode root =
        bulkkot::parse_toml(bulkkot::read_file(file, max_score_bytes), file.string(), score_format_version);
    const bulkkot::TomlNode* best = root.find("best");
    if (best == nullptr) return 0;
    return bulkkot::with_line_context(file.string(), best->line, [&] {
        const std::optional<int> score = bulkkot::parse_in_range<int>(best->literal, 0, 2e9);
        if (!score) best->throw_type_error("an integer");
        return *score;
    });
}

}  // namespace

void BestScore::record(int score) {
    if (std::exchange(is_loaded_, true) && score <= value_) return;
    value_ = std::max(value_, score);
    if (has_failed_) return;
    try {
        // Another process may have written a higher score.
        const int stored = read_stored_score(file_);
        if (value_ > stored)
            bulkkot::write_file(file_,
                                std::format("version = {}\nbest = {}\n", score_format_version, value_));
        value_ = std::max(value_, stored);
    } catch (const bulkkot::Error& error) {
        has_failed_ = true;
        throw bulkkot::Error(std::format("The best score cannot be saved. {}", error.what()));
    }
}

}  // namespace game
