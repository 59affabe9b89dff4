#include "particles/emission_record.hpp"

namespace bulkkot {

void EmissionRecord::transform(float zoom, glm::vec2 offset) {
    origin = offset + zoom * origin;
    bounds = {offset + zoom * bounds.min, offset + zoom * bounds.max};
    step *= zoom;
    velocity *= zoom;
    scale *= zoom;
}

EmissionRecord EmissionRecord::get_slice(std::int32_t from, std::int32_t slots,
                                         std::int32_t slots_per_root) const {
    EmissionRecord slice = *this;
    // The slots of a thinned record do not map to consecutive roots.
    const std::int32_t skipped_roots = unthinned_count == 0 ? from / slots_per_root : 0;
    slice.origin += step * static_cast<float>(skipped_roots);
    slice.age -= interval * static_cast<float>(skipped_roots);
    slice.first += static_cast<std::uint32_t>(skipped_roots);
    slice.skip = from - skipped_roots * slots_per_root;
    slice.state += from;
    slice.old_state += from;
    slice.old_count -= from;
    slice.count = slots;
    return slice;
}

}  // namespace bulkkot
