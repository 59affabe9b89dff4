#include "particles/particle_batch.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "particles/particle_bounds.hpp"
#include "particles/particle_system_state.hpp"

namespace bulkkot {
namespace {

/// Keeps a record's slot count within int32 for any flow.
constexpr std::int64_t max_record_slots = std::int64_t{1} << 30U;

/// Drawing a record with fewer slots is cheaper than culling or sorting it.
constexpr std::int64_t min_culled_slots = 8;

class BatchBuilder {
public:
    BatchBuilder(ParticleBatch& batch, const Rect& view)
        : batch_(batch),
          view_(view),
          chain_(batch.get_chain()),
          ages_(chain_.get_active_ages()),
          slots_(batch.get_slots_per_root()),
          size_(get_max_size(batch.get_emitter())) {}

    void add_system(const ParticleSystemState& system) {
        if (slots_ == 0 || size_ <= 0) return;
        const auto root =
            static_cast<std::size_t>(&chain_.get_root() - system.prepared->effect.emitters.data());
        if (root < system.burst_caches.size()) {
            for (const auto& page : system.burst_caches[root].get_pages()) add_run(page);
        }
        for (const PlayState& state : system.plays | std::views::drop(system.cached_play_count)) {
            if (root >= state.schedulers.size() || batch_.time < *state.play.start) continue;
            for (const Emission& emission : state.schedulers[root].get_emissions())
                add_emission(state, emission);
        }
    }

    /// Adds the active bursts of a run, whose record is `run_record`.
    void add_bursts(const BurstRun& run, const EmissionRecord& run_record) {
        const auto first = static_cast<std::size_t>(run.first_burst);
        const auto count = static_cast<std::size_t>(run_record.count / run.slots_per_burst);
        for (std::size_t i = first; i < first + count; ++i) {
            const double age = to_seconds(batch_.time - run.page->birth_times[i]);
            if (!is_active(age)) continue;
            EmissionRecord record = run.page->records[i];
            record.transform(run_record.scale, run_record.origin);
            record.age = static_cast<float>(age);
            record.count = run.slots_per_burst;
            add_if_visible(record);
        }
    }

    void add_record(const EmissionRecord& record, glm::vec2 max_velocity, float max_scale) {
        batch_.records.push_back(record);
        batch_.slot_count += record.count;
        batch_.bounds = batch_.bounds.get_union(record.bounds);
        batch_.max_width = std::max(batch_.max_width, size_ * max_scale);
        fastest_record_.velocity = glm::max(fastest_record_.velocity, glm::abs(max_velocity));
        fastest_record_.scale = std::max(fastest_record_.scale, max_scale);
        fastest_record_.age = std::max(fastest_record_.age, record.age);
    }

    [[nodiscard]] float get_stretch_length() const { return get_max_stretch_length(chain_, fastest_record_); }

private:
    [[nodiscard]] bool is_active(double age) const { return age >= ages_.min && age < ages_.max; }

    /// Returns the half-open index range of the active root particles.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> get_active_indices(const Emission& emission,
                                                                           double age) const {
        if (emission.is_burst()) return {0, is_active(age) ? chain_.get_root().burst : 0};
        const auto count_older_than = [&](double seconds) {
            const double count = std::floor((age - seconds) / emission.interval) + 1;
            return static_cast<std::int64_t>(std::clamp(count, 0.0, static_cast<double>(emission.count)));
        };
        return {count_older_than(ages_.max), count_older_than(ages_.min)};
    }

    void add_run(const std::shared_ptr<const BurstPage>& page) {
        const auto is_active_birth = [&](Duration time) { return is_active(to_seconds(batch_.time - time)); };
        const std::vector<Duration>& birth_times = page->birth_times;
        const auto first = std::ranges::find_if(birth_times, is_active_birth);
        const std::int32_t slots_per_burst = chain_.get_root().burst * slots_;
        if (first == birth_times.end() || slots_per_burst == 0) return;
        const auto last = std::ranges::find_last_if(birth_times, is_active_birth).begin();

        const auto first_burst = static_cast<std::int32_t>(first - birth_times.begin());
        const auto max_age =
            static_cast<float>(std::min<double>(to_seconds(batch_.time - page->min_birth_time), ages_.max));
        // No burst's serial number reaches this bit.
        constexpr std::uint64_t run_id_bit = std::uint64_t{1} << 31U;
        batch_.runs.push_back({page, first_burst, slots_per_burst});
        add_record({.origin = {},
                    .step = {},
                    .velocity = {},
                    .scale = 1,
                    .rotation = page->max_rotation,
                    .color = {},
                    .age = max_age,
                    .interval = 0,
                    .seed = 0,
                    .first = static_cast<std::uint32_t>(first_burst * slots_per_burst),
                    .skip = 0,
                    .count = static_cast<std::int32_t>(last + 1 - first) * slots_per_burst,
                    .id = page->records.front().id | run_id_bit,
                    .bounds = view_},
                   page->max_velocity, page->max_scale);
    }

    void add_emission(const PlayState& state, const Emission& emission) {
        const auto [first, end] =
            get_active_indices(emission, to_seconds(batch_.time - *state.play.start - emission.birth_time));
        if (first >= end) return;
        EmissionRecord record = state.create_record(emission, chain_.get_root(), batch_.time, first);
        record.count = static_cast<std::int32_t>(std::min(end - first, max_record_slots / slots_) * slots_);
        add_if_visible(record);
    }

    void add_if_visible(EmissionRecord record) {
        // Stepped particles have no bounds, and must be simulated even outside the view.
        const bool unbounded =
            chain_.get_root().is_stepped() || (record.interval > 0 && record.count < min_culled_slots);
        record.bounds = unbounded ? view_
                                  : compute_emission_bounds(chain_, record, record.count / slots_, size_)
                                        .get_intersection(view_);
        if (record.bounds.empty()) {
            batch_.culled_slot_count += record.count;
        } else {
            add_record(record, record.velocity, record.scale);
        }
    }

    ParticleBatch& batch_;
    Rect view_;
    const SubEmitterChain& chain_;
    Range ages_;
    std::int32_t slots_;
    float size_;
    /// Holds the maximum velocity, scale and age over all records.
    EmissionRecord fastest_record_{};
};

/// Records are collected by play and then by age, which is the blend order. Additive blending is
/// order-independent, and sorting by x reduces tile contention between the threads of a software renderer.
void sort_records(ParticleBatch& batch) {
    if (batch.get_emitter().blend != Blend::add ||
        batch.slot_count < min_culled_slots * std::ssize(batch.records))
        return;
    std::ranges::stable_sort(batch.records | std::views::drop(batch.runs.size()), {},
                             [](const EmissionRecord& record) { return record.origin.x; });
}

}  // namespace

double ParticleBatch::get_max_pixels_per_particle(glm::vec2 surface_size, float pixel_ratio) const {
    const double width = std::max(double{max_width} * pixel_ratio, 1.0);
    const double length =
        std::min<double>(width + double{max_stretch_length} * pixel_ratio, glm::length(surface_size));
    return std::min(width * length, double{surface_size.x} * surface_size.y);
}

std::vector<ParticleBatch> collect_batches(const ParticleSystem& system, Duration time, const Rect& view) {
    const ParticleSystemState& state = ParticleSystemState::get(system);
    if (!state.advanced_to && !state.plays.empty() &&
        time - *state.plays.front().play.start > std::chrono::seconds(1))
        throw Error(
            "Canvas::draw: the particle system has never been advanced. Call its advance(tick.start, "
            "tick.end()) in each tick.");
    std::vector<ParticleBatch> batches;
    for (std::size_t i = 0; i < system.effect().emitters.size() && !state.plays.empty(); ++i) {
        ParticleBatch batch{state.prepared, i, state.next_id, time};
        batch.peak_intensity = get_peak_intensity(batch.get_emitter());
        BatchBuilder builder(batch, view);
        builder.add_system(state);
        batch.max_stretch_length = builder.get_stretch_length();
        sort_records(batch);
        if (batch.slot_count + batch.culled_slot_count > 0) batches.push_back(std::move(batch));
    }
    return batches;
}

void transform(ParticleBatch& batch, float zoom, glm::vec2 offset) {
    for (EmissionRecord& record : batch.records) record.transform(zoom, offset);
    batch.bounds = {offset + zoom * batch.bounds.min, offset + zoom * batch.bounds.max};
    batch.max_width *= zoom;
    batch.max_stretch_length *= zoom;
}

void expand_runs(ParticleBatch& batch) {
    if (batch.runs.empty()) return;
    const std::vector<BurstRun> runs = std::exchange(batch.runs, {});
    const std::vector<EmissionRecord> records = std::exchange(batch.records, {});
    batch.slot_count = 0;
    batch.max_width = 0;
    batch.bounds = {};
    // The bounds of a run are the view.
    BatchBuilder builder(batch, records.front().bounds);
    for (const auto& [run, record] : std::views::zip(runs, records)) builder.add_bursts(run, record);
    for (const EmissionRecord& record : records | std::views::drop(runs.size()))
        builder.add_record(record, record.velocity, record.scale);
    sort_records(batch);
}

void thin_batch(ParticleBatch& batch, double fraction) {
    // Keeps an effect with few particles visible.
    constexpr double min_particles = 4;
    fraction = std::max(fraction, min_particles / static_cast<double>(batch.slot_count));
    if (fraction >= 1) return;
    constexpr int max_shift = 30;
    batch.thinning_shift = std::min(std::ilogb(1 / fraction), max_shift);
    batch.kept_block_fraction = static_cast<float>(std::ldexp(fraction, batch.thinning_shift));
    batch.slot_count = std::llround(static_cast<double>(batch.slot_count) * fraction);

    const std::uint32_t block_mask = (1U << batch.thinning_shift) - 1;
    for (EmissionRecord& record : batch.records) {
        // Blocks are aligned to particle indices, so that a stream keeps the same particles in every frame.
        const std::uint32_t offset =
            (record.first * static_cast<std::uint32_t>(batch.get_slots_per_root())) & block_mask;
        record.unthinned_count = record.count;
        record.count = static_cast<std::int32_t>(
            (offset + static_cast<std::uint32_t>(record.count) + block_mask) >> batch.thinning_shift);
    }
}

std::vector<EmissionRecord> split_records(std::span<const EmissionRecord> records,
                                          std::int32_t max_slot_count, std::int32_t slots_per_root) {
    std::vector<EmissionRecord> chunks;
    chunks.reserve(records.size());
    for (const EmissionRecord& record : records) {
        for (std::int32_t offset = 0; offset < record.count; offset += max_slot_count)
            chunks.push_back(
                record.get_slice(offset, std::min(max_slot_count, record.count - offset), slots_per_root));
    }
    return chunks;
}

}  // namespace bulkkot
