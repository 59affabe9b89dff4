// The initial state of a particle: a function of its emitter, a seed and its number.
#include "emission.glsl"
#include "emitter.glsl"
#include "random.glsl"

// The points of a picture or text shape.
uniform samplerBuffer u_shape_points;
const int shape_point_count = 65536;

struct Body {
    // In scene units: the spawn position, and the velocity inherited from the emitter.
    vec2 origin;
    vec2 inherited_velocity;
    // In effect units, which the play scales.
    vec2 offset;
    vec2 velocity;
    vec2 heading;
    float age;
    // 0 or less in an unused slot.
    float life;
    uint bits;
    // The index among the particles of its emission, or the children of its parent.
    uint number;
    vec3 tint;
};

// Samples the emitter's shape, normalized so that its edge is at distance 1 from its center.
vec2 sample_shape(Level level, uint group, uint number, uint bits, inout vec3 tint) {
    vec2 noise = get_random_pair(bits, position_stream);
    bool outline = level.shape == line_shape || level.shape == ring_shape;
    uvec2 start = outline ? level.sample_step / 2u
                          : uvec2(group, level.shape >= disc_shape ? level.sample_step.y / 2u : group << 16);
    vec2 even = vec2(ivec2((start + number * level.sample_step) >> 8)) / 16777216.0;
    vec2 fractions = fract(even + noise * level.scatter);

    float depth = level.shape == disc_shape     ? fractions.y
                  : level.shape == sphere_shape ? 4.0 * fractions.y * (1.0 - fractions.y)
                                                : 1.0;
    vec2 round_point = get_direction(tau * fractions.x) * sqrt(depth);
    vec2 square_point = (2.0 * fractions - 1.0) * vec2(level.shape >= line_shape, level.shape == rectangle_shape);
    vec2 point = level.shape >= ring_shape ? round_point : square_point;
    if (SHAPE_POINTS) {
        vec4 texel = texelFetch(u_shape_points, int(fractions.x * float(shape_point_count)));
        if (level.shape > sphere_shape) {
            point = texel.xy + (get_random_pair(~bits, position_stream) - 0.5) * texel.w;
            tint = vec3((ivec3(int(texel.z)) >> ivec3(16, 8, 0)) & 255) / 255.0;
        }
    }
    return point;
}

// `source` is the position (xy) and the velocity (zw) of the emitter or the parent particle.
Body spawn_particle(Level level, Emission emission, uint group, uint number, vec4 source, float age, vec3 tint) {
    uint bits = hash(group + number);
    vec2 launch_random = to_unit_pair(bits);
    vec2 life_random = get_random_pair(bits, life_stream);
    vec2 heading = get_direction(sample_range(level.direction, launch_random.x) + emission.rotation);
    vec2 velocity = heading * sample_range(level.speed, launch_random.y);
    vec2 offset = vec2(0.0);
    if (SHAPES) {
        vec2 point = sample_shape(level, group, number, bits, tint);
        vec2 orientation_random = get_random_pair(group, orientation_stream);
        point.y *= get_direction(sample_range(level.tilt, orientation_random.y)).x;
        vec2 turn = get_direction(sample_range(level.turn, orientation_random.x) + emission.rotation);
        offset = rotate(level.offset, get_direction(emission.rotation)) + rotate(point * level.extent, turn);
        velocity += rotate(point, turn) * sample_range(level.expand, life_random.y);
    }
    return Body(source.xy, source.zw * level.inherit, offset, velocity, heading, age,
                sample_range(level.life, life_random.x), bits, number, tint);
}

Body spawn_root(Emission emission, int index) {
    float birth_index = UNIFORM_AGE ? 0.0 : float(index);
    return spawn_particle(emitter.levels[0], emission, emission.seed, emission.first + uint(index),
                vec4(emission.origin + emission.step * birth_index, emission.velocity),
                emission.age - emission.interval * birth_index, vec3(1.0));
}
