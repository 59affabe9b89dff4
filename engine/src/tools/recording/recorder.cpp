#include "tools/recording/recorder.hpp"

namespace bulkkot {

std::filesystem::path Recorder::finish(bool is_complete) {
    submit_frame(reader_.take_last_frame());
    wait_for_writes(0);
    return writer_->finish(is_complete);
}

void Recorder::submit_frame(std::optional<Image> frame) {
    if (!frame) return;
    wait_for_writes(writer_->get_max_concurrency() - 1);
    writes_.push_back(std::async(
        std::launch::async,
        [this, number = next_frame_number_++, image = std::move(*frame)] { writer_->add(number, image); }));
}

void Recorder::wait_for_writes(std::size_t max_pending_count) {
    for (; writes_.size() > max_pending_count; writes_.pop_front()) writes_.front().get();
}

}  // namespace bulkkot
