// Averages four bilinear samples, to downsample or upsample one level of the bloom pyramid.

uniform sampler2D u_source;

in vec2 v_coordinates;
flat in vec3 v_parameters;

out vec4 o_color;

vec3 sample_source(vec2 side) {
    vec3 light = textureLod(u_source, v_coordinates + side * v_parameters.xy, 0.0).rgb;
    if (!FIRST) return light;
    // Half floats may have overflowed, or become negative in a subtractive blend.
    light = clamp(mix(light, vec3(0.0), isnan(light)), 0.0, 1000.0);
    // A soft threshold excludes dim pixels, and the upper limit keeps the core of a new burst from dominating.
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    return light * (min(peak * peak * peak / (peak * peak + 0.2), 6.0) / peak);
}

void main() {
    vec3 sum = sample_source(vec2(-1.0, -1.0)) + sample_source(vec2(1.0, -1.0)) + sample_source(vec2(-1.0, 1.0)) +
               sample_source(vec2(1.0, 1.0));
    o_color = vec4(sum * (v_parameters.z / 4.0), 0.0);
}
