#pragma once

#include <filesystem>

namespace game {

/// The best score of hide, persisted in a file.
class BestScore {
public:
    explicit BestScore(std::filesystem::path file) : file_(std::move(file)) {}

    [[nodiscard]] int get_value() const { return value_; }
    /// Reads the file on the first call, and writes it when `score` is higher. Throws Error if it cannot be
    /// read or written; the file is then no longer accessed and the score is kept in memory.
    void record(int score);

private:
    std::filesystem::path file_;
    int value_ = 0;
    bool is_loaded_ = false;
    bool has_failed_ = false;
};

}  // namespace game
