// Selects the particle that a slot of a thinned record draws. Include it after spawn.glsl.

// The slot of the unthinned record that `index` represents. `is_kept` is false if it draws nothing.
int select_slot(Emission emission, int index, out bool is_kept) {
    uint first_slot = emission.first * uint(emitter.slots_per_root);
    uint block = (first_slot >> emitter.thinning_shift) + uint(emission.skip + index);
    uint block_start = block << emitter.thinning_shift;
    int slot =
        int(block_start + (hash(emission.seed + block_start) & ((1u << emitter.thinning_shift) - 1u)) - first_slot);
    // Multiples of sqrt(2) are evenly distributed, and uncorrelated with the sequence that `even` uses.
    float rank = float(int((hash(emission.seed) + block * 0x6a09e668u) >> 8)) / 16777216.0;
    is_kept = rank < emitter.kept_block_fraction && slot >= 0 && slot < emission.unthinned_count;
    return slot;
}
