#include "render/particles/burst_pool.hpp"

#include <algorithm>
#include <numeric>

#include "gl/storage.hpp"

namespace bulkkot {
namespace {

constexpr std::size_t page_bytes = BurstPage::capacity * sizeof(EmissionRecord);

}  // namespace

std::size_t BurstPool::get_max_page_count(const Device& device) {
    return static_cast<std::size_t>(device.max_storage_bytes) / page_bytes;
}

void BurstPool::upload_pages(std::span<const BurstRun> runs, RenderContext& context) {
    const auto missing_count = static_cast<std::size_t>(std::ranges::count_if(
        runs, [&](const BurstRun& run) { return !resident_pages_.contains(run.page); }));
    if (missing_count > free_indices_.size())
        reallocate(
            std::min(2 * (resident_pages_.size() + missing_count), get_max_page_count(context.device)));

    for (const BurstRun& run : runs) {
        auto found = resident_pages_.find(run.page);
        if (found == resident_pages_.end()) {
            found = resident_pages_.emplace(run.page, ResidentPage{free_indices_.back(), 0}).first;
            free_indices_.pop_back();
        }
        auto& [page_index, uploaded_count] = found->second;
        if (uploaded_count == run.page->records.size()) continue;
        context.stats.uploaded_bytes +=
            gl::write_bytes(buffer_, page_index * page_bytes + uploaded_count * sizeof(EmissionRecord),
                            std::as_bytes(std::span(run.page->records).subspan(uploaded_count)));
        uploaded_count = run.page->records.size();
    }
}

std::int32_t BurstPool::get_burst_index(const BurstRun& run) const {
    return static_cast<std::int32_t>(resident_pages_.at(run.page).page_index * BurstPage::capacity) +
           run.first_burst;
}

void BurstPool::release_unused() {
    std::erase_if(resident_pages_, [&](const auto& entry) {
        if (entry.first.expired()) free_indices_.push_back(entry.second.page_index);
        return entry.first.expired();
    });
    if (resident_pages_.empty() && !free_indices_.empty()) reallocate(0);
}

std::int64_t BurstPool::get_allocated_bytes() const {
    return static_cast<std::int64_t>((resident_pages_.size() + free_indices_.size()) * page_bytes);
}

void BurstPool::reallocate(std::size_t page_count) {
    resident_pages_.clear();
    free_indices_.resize(page_count);
    std::ranges::iota(free_indices_, 0);
    gl::allocate_buffer(buffer_, get_allocated_bytes(), "allocating the bursts of particle systems",
                        gl::Writer::cpu);
}

}  // namespace bulkkot
