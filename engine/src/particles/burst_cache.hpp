#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "bulkkot/core/time.hpp"
#include "particles/emission_record.hpp"

namespace bulkkot {

/// An append-only array of bursts, so that a renderer uploads each of them once.
struct BurstPage {
    static constexpr std::size_t capacity = 1024;

    /// The reference time of the ages in `records`.
    Duration epoch;
    /// Their `count` is left at 0, since it differs among the descendants of an emitter.
    std::vector<EmissionRecord> records{};
    std::vector<Duration> birth_times{};

    Duration min_birth_time = epoch;
    Duration max_birth_time = epoch;
    /// Maximum magnitudes over all records.
    glm::vec2 max_velocity{};
    float max_scale = 0;
    float max_rotation = 0;
};

/// Caches the bursts of one root emitter from plays that have stopped emitting. The CPU cost of a frame is
/// then proportional to the number of new bursts, not of live ones.
class BurstCache {
public:
    /// `record.age` is ignored.
    void append(EmissionRecord record, Duration birth_time);
    /// Frees the leading pages whose bursts were all born before `time`.
    void drop_pages_before(Duration time);

    [[nodiscard]] const std::deque<std::shared_ptr<BurstPage>>& get_pages() const { return pages_; }

private:
    std::deque<std::shared_ptr<BurstPage>> pages_;
};

}  // namespace bulkkot
