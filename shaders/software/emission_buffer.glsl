// The emission records of a software compute shader. 2^u_team_shift threads share each record.

layout(local_size_x = GROUP_THREADS) in;

layout(std430, binding = 0) readonly buffer Emissions { Emission emissions[]; };

uniform int u_emission_count;
uniform int u_team_shift;

// The slots of one thread: `first`, `first + stride` and so on.
struct SlotStride {
    Emission emission;
    int first;
    int stride;
};

// The calling thread's slots of record `team`. They are empty if `team` is `end` or more.
SlotStride get_slot_stride(int team, int end, int team_shift) {
    Emission emission = emissions[team < end ? team : 0];
    if (team >= end) emission.count = 0;
    return SlotStride(emission, int(gl_LocalInvocationID.x) & ((1 << team_shift) - 1), 1 << team_shift);
}

// For a dispatch in which each team has one record.
SlotStride get_thread_slots() {
    return get_slot_stride(int(gl_GlobalInvocationID.x) >> u_team_shift, u_emission_count, u_team_shift);
}
