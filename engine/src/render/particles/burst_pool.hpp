#pragma once

#include <map>
#include <span>
#include <vector>

#include "gl/object.hpp"
#include "particles/particle_batch.hpp"
#include "render/render_context.hpp"

namespace bulkkot {

/// Keeps a copy of each BurstPage in one GPU buffer, and uploads only the bursts that are new.
class BurstPool {
public:
    /// How many pages fit in the buffer.
    static std::size_t get_max_page_count(const Device& device);

    /// Makes the runs' pages resident. There must be no more of them than `get_max_page_count`.
    void upload_pages(std::span<const BurstRun> runs, RenderContext& context);
    /// The index in the buffer of the first burst of a run, after `upload_pages`.
    [[nodiscard]] std::int32_t get_burst_index(const BurstRun& run) const;
    [[nodiscard]] const gl::Buffer& get_buffer() const { return buffer_; }

    /// Frees the copies of pages that no longer exist.
    void release_unused();
    [[nodiscard]] std::int64_t get_allocated_bytes() const;

private:
    struct ResidentPage {
        std::size_t page_index;
        std::size_t uploaded_count;
    };

    /// Replaces the buffer, so that no page is resident.
    void reallocate(std::size_t page_count);

    gl::Buffer buffer_;
    std::map<std::weak_ptr<const BurstPage>, ResidentPage, std::owner_less<>> resident_pages_;
    std::vector<std::size_t> free_indices_;
};

}  // namespace bulkkot
