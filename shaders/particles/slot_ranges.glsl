// Maps the slots of a dispatch to their emissions, for SlotDispatcher. The including file defines SLOT_RANGES
// first, and includes emission.glsl and emitter.glsl before this.

layout(local_size_x = GROUP_THREADS) in;

// A SlotRange of slot_dispatcher.hpp.
struct SlotRange {
    Emission emission;
    int first_slot;
    int emitter_block_index;
    // Of a run of bursts: its index in `bursts`. It is negative for any other record.
    int first_burst;
    int slots_per_burst;
    float epoch_age;
};

layout(std430, binding = 0) restrict readonly buffer SlotRanges { SlotRange ranges[]; };
layout(std430, binding = 5) restrict readonly buffer Bursts { Emission bursts[]; };

uniform int u_range_count;
uniform int u_slot_count;

// An emission, and the slot of the dispatch at which it starts.
struct SlotOwner {
    Emission emission;
    int first_slot;
    int emitter_block_index;
};

// The burst of a run that holds `slot`, transformed by the run's record.
SlotOwner find_burst(SlotRange range, int slot) {
    Emission run = range.emission;
    int burst_index = (slot - range.first_slot) / range.slots_per_burst;
    int skipped_slots = burst_index * range.slots_per_burst;
    Emission burst = bursts[range.first_burst + burst_index];
    burst.origin = run.origin + run.scale * burst.origin;
    burst.velocity *= run.scale;
    burst.scale *= run.scale;
    burst.age += range.epoch_age;
    burst.count = range.slots_per_burst;
    burst.state = run.state + skipped_slots;
    burst.old_state = run.old_state + skipped_slots;
    burst.old_count = run.old_count - skipped_slots;
    burst.from_step = run.from_step;
    burst.to_step = run.to_step;
    return SlotOwner(burst, range.first_slot + skipped_slots, range.emitter_block_index);
}

SlotOwner find_slot_owner(int slot) {
    int low = 0;
    for (int count = u_range_count; count > 1; count -= count / 2) {
        if (ranges[low + count / 2].first_slot <= slot) low += count / 2;
    }
    SlotRange range = ranges[low];
    if (range.first_burst >= 0) return find_burst(range, slot);
    return SlotOwner(range.emission, range.first_slot, range.emitter_block_index);
}
