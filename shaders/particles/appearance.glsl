// The appearance of a particle at its current age. Include it after spawn.glsl.

struct Appearance {
    // Premultiplied, except in a custom blend.
    vec4 color;
    float size;
    float angle;
    // The flip-book frame index.
    float frame;
};

// With a uniform appearance no random numbers are needed, and a vertex shader would compute them per particle.
vec2 get_variation(uint bits, uint stream) {
    return UNIFORM_APPEARANCE ? vec2(0.0) : get_random_pair(bits, stream);
}

vec4 sample_color(vec4 minimum, vec4 maximum, uint bits, uint stream) {
    vec2 first = get_variation(bits, stream);
    if (!END_VALUES) return mix(minimum, maximum, first.x);
    vec4 color = mix(minimum, maximum,
                     emitter.color_mix == together ? first.xxxx : vec4(first, get_variation(bits, stream + 1u)));
    return emitter.color_mix == clamped_channels ? clamp(color, 0.0, 1.0) : color;
}

// A rotation about the gray axis.
vec3 rotate_hue(vec3 color, float angle) {
    vec3 gray = vec3((color.r + color.g + color.b) / 3.0);
    vec2 rotation = get_direction(angle);
    return gray + (color - gray) * rotation.x + (color.brg - color.gbr) * (rotation.y * inversesqrt(3.0));
}

// A flash is a triangle wave, scaled by 1 / duty and clamped.
float flicker(vec2 noise, float age) {
    float phase = fract(noise.x + age * sample_range(emitter.flicker_rate, noise.y)) / emitter.flicker_duty;
    float flash = clamp((1.0 - abs(2.0 * phase - 1.0)) / emitter.flicker_duty, 0.0, 1.0);
    return mix(1.0, flash * flash, emitter.flicker);
}

Appearance evaluate_appearance(Emission emission, Body body) {
    uint bits = body.bits;
    float progress = clamp(body.age / max(body.life, 1e-9), 0.0, 1.0);
    vec2 sizes = get_variation(bits, size_stream);
    vec2 angles = get_variation(bits, angle_stream);
    vec2 spin_and_frame = get_variation(bits, spin_and_frame_stream);

    vec4 color = sample_color(emitter.color[0], emitter.color[1], bits, color_stream);
    float size = max(sample_range(emitter.size, sizes.x), 0.0);
    float angle = sample_range(emitter.angle, angles.x);
    if (END_VALUES) {
        vec3 end_weights = progress * emitter.has_end;
        color =
            mix(color, sample_color(emitter.end_color[0], emitter.end_color[1], bits, end_color_stream), end_weights.x);
        size = mix(size, max(sample_range(emitter.end_size, sizes.y), 0.0), end_weights.y);
        angle = mix(angle, sample_range(emitter.end_angle, angles.y), end_weights.z);
    }
    color.rgb = mix(color.rgb * body.tint, emission.color.rgb, emission.color.a * emitter.recolor);
    if (!UNIFORM_APPEARANCE)
        color.rgb = rotate_hue(color.rgb, sample_range(emitter.hue, get_variation(bits, hue_and_jitter_stream).x));

    vec4 gradient = emitter.first_gradient;
    float size_factor = emitter.first_size;
    for (int i = 0; i < RAMPS; ++i) {
        float weight = clamp(progress * emitter.ramps[i].scale + emitter.ramps[i].bias, 0.0, 1.0);
        gradient += emitter.ramps[i].color_change * weight;
        size_factor += emitter.ramps[i].size_change * weight;
    }
    color = clamp(color, 0.0, 1.0) * max(gradient, 0.0);
    if (!UNIFORM_APPEARANCE) color.a *= flicker(get_variation(bits, flicker_stream), body.age);
    color.rgb *= emitter.brightness * mix(1.0, color.a, emitter.premultiplies);

    float frames = emitter.frames.x * emitter.frames.y;
    float frame = emitter.frame_rate > 0.0 ? body.age * emitter.frame_rate : min(progress, 0.99999) * frames;
    frame = floor(frame) + floor(spin_and_frame.y * frames) * emitter.random_frame;
    bool is_aligned = !UNIFORM_APPEARANCE && emitter.align != 0.0 && body.velocity != vec2(0.0);
    angle += is_aligned ? atan(body.velocity.y, body.velocity.x) : emission.rotation;
    bool is_alive = body.age >= 0.0 && body.age < body.life;
    return Appearance(color, is_alive ? size * size_factor * emission.scale : 0.0,
                angle + sample_range(emitter.spin, spin_and_frame.x) * body.age,
                frame - frames * floor((frame + 0.5) / frames));
}
