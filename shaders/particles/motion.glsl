// The closed-form motion of a particle, and its descendants.
#include "spawn.glsl"
#include "thinning.glsl"

// After `seconds` under drag, a particle has moved by velocity * x + acceleration * y.
vec2 get_displacement_factors(float drag, float seconds) {
    float decay = drag * seconds;
    float per_drag = 1.0 / max(drag, 1e-9);
    float velocity_factor = (1.0 - exp(-decay)) * per_drag;
    vec2 exact = vec2(velocity_factor, (seconds - velocity_factor) * per_drag);
    // With weak drag the subtractions above suffer catastrophic cancellation, and the series does not.
    float series_sum = 1.0 / 2.0 - decay * (1.0 / 6.0 - decay * (1.0 / 24.0 - decay * (1.0 / 120.0)));
    vec2 series = vec2(1.0 - decay * series_sum, series_sum * seconds) * seconds;
    return decay < 0.2 ? series : exact;
}

// The position (xy) and the velocity (zw) of `body` at age `seconds`, whose displacement factors are `factors`.
vec4 evaluate_motion(Level level, Body body, float seconds, vec2 factors, float scale) {
    float velocity_fraction = 1.0 - level.drag * factors.x;
    vec4 local_motion = vec4(body.offset + body.velocity * factors.x, body.velocity * velocity_fraction);
    if (ORBITS) {
        vec2 orbit = get_random_pair(body.bits, orbit_stream);
        float radius = sample_range(level.orbit_radius, orbit.y);
        float end_radius = sample_range(level.end_radius, get_random_pair(body.bits, end_radius_stream).x);
        float radial_speed = level.radius_changes * (end_radius - radius) / max(body.life, 1e-6);
        local_motion += vec4(body.heading * (radius + radial_speed * seconds), body.heading * radial_speed);
        float spin = sample_range(level.orbit, orbit.x);
        vec2 rotation = get_direction(spin * seconds);
        local_motion = vec4(rotate(local_motion.xy, rotation),
                            rotate(local_motion.zw + spin * vec2(-local_motion.y, local_motion.x), rotation));
    }
    local_motion += level.acceleration.xyxy * factors.yyxx;
    return vec4(body.origin + body.inherited_velocity * factors.x, body.inherited_velocity * velocity_fraction) +
           local_motion * scale;
}

// The child in one of a parent's slots. A trail's slots hold its latest births, oldest first.
Body spawn_child(Level parent_level, Level level, Emission emission, Body parent, int slot) {
    uint group = hash(parent.bits ^ level.salt);
    bool is_trail = level.trigger == path_trigger;
    float end_time = min(parent.life, level.delay + level.duration);
    int latest = int(floor((min(parent.age, end_time) - level.delay) * level.rate));
    int number = is_trail ? latest - (level.slots - 1 - slot) : slot;

    // Jittered birth times keep a trail from looking like a dotted line.
    float jitter = level.scatter < 1.0 ? 0.5 : get_random_pair(group + uint(number), hue_and_jitter_stream).y;
    float trail_time = (float(number) + jitter) / max(level.rate, 1e-9);
    float birth_time = level.delay + (is_trail ? trail_time : level.trigger == death_trigger ? parent.life : 0.0);
    bool exists = parent.life > 0.0 && (!is_trail || (number >= 0 && birth_time < end_time));

    float parent_age = clamp(birth_time, 0.0, max(parent.life, 0.0));
    vec4 source = evaluate_motion(parent_level, parent, parent_age,
                                  get_displacement_factors(parent_level.drag, parent_age), emission.scale);
    Body body = spawn_particle(level, emission, group, uint(number), source, parent.age - birth_time, parent.tint);
    if (!exists) body.life = 0.0;
    return body;
}

// Removes and returns the last digit of `number` in base `slots`.
int take_slot(inout int number, int slots) {
#ifdef SLOT_RANGES
    int quotient = number / slots;
#else
    // Exact for the chunks of EmissionDispatcher, and on llvmpipe far cheaper than integer division.
    int quotient = THINNED || MANY_SLOTS ? number / slots : int((float(number) + 0.5) / float(slots));
#endif
    int slot = number - quotient * slots;
    number = quotient;
    return slot;
}

// The particle of the drawn emitter in slot `index` of an emission.
Body spawn_leaf(Emission emission, int index) {
    int number = DEPTH > 0 ? emission.skip + index : index;
    bool is_kept = true;
    if (THINNED) number = max(select_slot(emission, index, is_kept), 0);
    int third = DEPTH > 2 ? take_slot(number, emitter.levels[3].slots) : 0;
    int second = DEPTH > 1 ? take_slot(number, emitter.levels[2].slots) : 0;
    int first = DEPTH > 0 ? take_slot(number, emitter.levels[1].slots) : 0;
    Body body = spawn_root(emission, number);
    if (DEPTH > 0) body = spawn_child(emitter.levels[0], emitter.levels[1], emission, body, first);
    if (DEPTH > 1) body = spawn_child(emitter.levels[1], emitter.levels[2], emission, body, second);
    if (DEPTH > 2) body = spawn_child(emitter.levels[2], emitter.levels[3], emission, body, third);
    if (!is_kept) body.life = 0.0;
    return body;
}
