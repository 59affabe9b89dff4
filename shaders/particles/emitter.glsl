// An emitter and its ancestors, in the layout of EmitterBlock. Angles are in radians.
//
// Upper-case names are constants that particle_program.cpp defines, so that a variant contains only the features that
// its emitter uses.

const int line_shape = 1, rectangle_shape = 2, ring_shape = 3, disc_shape = 4, sphere_shape = 5;
const int path_trigger = 1, death_trigger = 2;
const int together = 0, clamped_channels = 2;

// The spawn and motion parameters of one generation of particles.
struct Level {
    vec2 life;
    vec2 speed;
    vec2 direction;
    vec2 expand;
    vec2 offset;
    vec2 extent;
    vec2 turn;
    vec2 tilt;
    vec2 acceleration;
    vec2 orbit;
    vec2 orbit_radius;
    vec2 end_radius;
    // A sample of the shape is number * sample_step, plus `scatter` times a random offset.
    uvec2 sample_step;
    float scatter;
    float radius_changes;
    float drag;
    float inherit;
    float delay;
    float duration;
    float rate;
    int slots;
    int shape;
    int trigger;
    uint salt;
};

// A linear segment of the curves. It adds its changes as progress * scale + bias goes from 0 to 1.
struct Ramp {
    vec4 color_change;
    float size_change;
    float scale;
    float bias;
};

struct Emitter {
    Level levels[4];

    vec4 color[2];
    vec4 end_color[2];
    vec4 first_gradient;
    vec2 size;
    vec2 end_size;
    vec2 angle;
    vec2 end_angle;
    vec2 spin;
    vec2 hue;
    vec2 flicker_rate;
    vec2 frames;
    // 1 for each of color, size and angle that has an end value.
    vec3 has_end;
    float first_size;
    float brightness;
    float flicker;
    float flicker_duty;
    float recolor;
    float stretch;
    float frame_rate;
    float random_frame;
    // 0 in a custom blend, whose factors apply alpha themselves.
    float premultiplies;
    int color_mix;
    float turbulence;
    float turbulence_size;
    float floor_level;

    vec2 radial;
    vec2 tangential;
    float bounce;
    float friction;
    // Steps lie on a fixed time grid that is independent of frames. These are the time since the last step, and that
    // step's index in the turbulence period.
    float since_step;
    int turbulence_step;
    // From the scene's units, y down, to OpenGL's window coordinates: scale in xy, offset in zw.
    vec4 to_pixels;
    // In texture coordinates: the corner of the first frame in xy, the size of a frame in zw.
    vec4 first_frame;
    // The largest offset from the center of a frame that samples no adjacent frame.
    vec2 frame_extent;
    // 0 in the additive blend, and otherwise 1.
    float occlusion;
    float aspect;
    // 1 if the launch direction is added to the angle.
    float align;
    // As in ParticleBatch.
    int thinning_shift;
    float kept_block_fraction;
    int slots_per_root;
    vec4 attractors[4];
    vec4 boxes[4];
    Ramp ramps[21];
    int ramp_count;
};

#ifdef SLOT_RANGES
// One dispatch may serve several emitters. A GPU loads only the members that a variant uses.
layout(std140, binding = 4) restrict readonly buffer EmitterBlocks { Emitter emitters[]; };
int emitter_index = 0;
#define emitter emitters[emitter_index]
#else
// `main` first copies u_emitter to `emitter`. In a loop, llvmpipe reloads a value for each thread and iteration, and
// from a uniform block it would do so despite the copy.
#if __VERSION__ >= 430
layout(std140, binding = 4) buffer EmitterBlock { Emitter u_emitter; };
#else
layout(std140) uniform EmitterBlock { Emitter u_emitter; };
#endif
Emitter emitter;
#endif
