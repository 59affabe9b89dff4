// Adds the bloom to the HDR image, and tone maps the sum.

uniform sampler2D u_scene;
uniform sampler2D u_bloom;

in vec2 v_coordinates;
flat in vec3 v_parameters;

out vec4 o_color;

// Values up to 1 are unchanged. Above 1 a color keeps its hue and desaturates toward white. A weak bloom mixes that
// with plain clipping, so the image is continuous with one that has no bloom.
vec3 tone_map(vec3 light, float strength) {
    float peak = max(max(light.r, light.g), max(light.b, 1.0));
    float excess = peak - 1.0;
    float desaturation = excess * excess / (excess * excess + 14.0);
    return mix(min(light, 1.0), mix(light / peak, vec3(1.0), desaturation), min(4.0 * strength, 1.0));
}

void main() {
    // Many particles in one pixel may have overflowed a half float.
    vec4 light = texelFetch(u_scene, ivec2(v_coordinates * v_parameters.xy), 0);
    light = clamp(mix(light, vec4(0.0), isnan(light)), 0.0, 1000.0);
    o_color = vec4(tone_map(light.rgb + textureLod(u_bloom, v_coordinates, 0.0).rgb * v_parameters.z, v_parameters.z),
                   light.a);
}
