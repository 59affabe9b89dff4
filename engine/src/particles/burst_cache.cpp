#include "particles/burst_cache.hpp"

#include <algorithm>

namespace bulkkot {

void BurstCache::append(EmissionRecord record, Duration birth_time) {
    // Within this distance of the epoch, a float holds an age to a microsecond.
    constexpr Duration max_page_duration = std::chrono::seconds(16);
    if (pages_.empty() || pages_.back()->records.size() == BurstPage::capacity ||
        std::chrono::abs(birth_time - pages_.back()->epoch) > max_page_duration) {
        BurstPage& page = *pages_.emplace_back(std::make_shared<BurstPage>(birth_time));
        page.records.reserve(BurstPage::capacity);
        page.birth_times.reserve(BurstPage::capacity);
    }
    BurstPage& page = *pages_.back();
    record.age = static_cast<float>(to_seconds(page.epoch - birth_time));
    page.records.push_back(record);
    page.birth_times.push_back(birth_time);
    page.min_birth_time = std::min(page.min_birth_time, birth_time);
    page.max_birth_time = std::max(page.max_birth_time, birth_time);
    page.max_velocity = glm::max(page.max_velocity, glm::abs(record.velocity));
    page.max_scale = std::max(page.max_scale, record.scale);
    page.max_rotation = std::max(page.max_rotation, std::abs(record.rotation));
}

void BurstCache::drop_pages_before(Duration time) {
    while (!pages_.empty() && pages_.front()->max_birth_time < time) pages_.pop_front();
}

}  // namespace bulkkot
