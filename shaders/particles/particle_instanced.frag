// On llvmpipe it avoids uniforms and gl_FragCoord, which would be loaded for each pixel.
#include "disc.glsl"

uniform sampler2D u_page;

in vec2 v_coordinates;
flat in vec4 v_color;
flat in vec4 v_frame;
flat in vec2 v_frame_extent;
flat in vec3 v_point;

layout(location = 0, index = 0) out vec4 o_color;
#if MULTIPLIES
layout(location = 0, index = 1) out vec4 o_target_factor;
#endif

void main() {
    vec2 local = POINTS ? 2.0 * gl_PointCoord - 1.0 : v_coordinates;
    // A GPU rounds the size of a point, so gl_PointCoord would scale a small disc by several percent.
    if (PADDED_POINTS) {
        local = (gl_FragCoord.xy - v_point.xy) * vec2(v_point.z, -v_point.z);
        if (max(abs(local.x), abs(local.y)) > 1.0) discard;
    }
    vec4 coverage = vec4(get_disc_weight(local));
    if (TEXTURED) {
        vec2 from_center = local * v_frame.zw;
        // A whole picture needs no clamp, since it has the atlas gutter around it.
        if (FLIP_BOOK) from_center = clamp(from_center, -v_frame_extent, v_frame_extent);
        coverage = textureLod(u_page, v_frame.xy + from_center, 0.0);
    }
    o_color = v_color * coverage;
    if (CLAMPED) o_color = min(o_color, 1.0);
    if (DITHERS) o_color = vec4(o_color.rgb + v_color.a, 0.0);
    // NVIDIA's blending rounds up only well above half a step, which would lose the light of dim particles.
    if (DITHERS && QUANTIZES) o_color = roundEven(o_color * 255.0) * (1.0 / 255.0);
#if MULTIPLIES
    o_target_factor = o_color + (1.0 - o_color.a);
#endif
}
