// One instance is an emission. Each of its particles is a point, or two triangles where POINTS is false.
#include "corner.glsl"
#include "disc.glsl"
#include "billboard.glsl"
#include "emission_attributes.glsl"

// In window coordinates: its corner in xy, its size in zw.
uniform vec4 u_viewport;

// On a quad, from -1 to 1.
out vec2 v_coordinates;
// Additive blending does not use alpha, so with DITHERS it carries the dither.
flat out vec4 v_color;
// In texture coordinates: the center of its frame in xy, half a frame in zw.
flat out vec4 v_frame;
// The largest offset from that center that samples no adjacent frame.
flat out vec2 v_frame_extent;
// Of PADDED_POINTS: the center in window coordinates in xy, and radii per pixel in z.
flat out vec3 v_point;

void main() {
    emitter = u_emitter;
    Emission emission = get_instance_emission();
    int index = POINTS ? gl_VertexID : int((float(gl_VertexID) + 0.5) / 6.0);
    Billboard billboard = evaluate_billboard(evaluate_shared_state(emission), index);
    bool is_visible = index < emission.count && billboard.radius > 1e-4;
    v_color = billboard.color;
    v_frame = billboard.frame;
    v_frame_extent = emitter.frame_extent;

    vec2 position = billboard.center;
    v_coordinates = 2.0 * get_quad_corner(gl_VertexID - 6 * index) - 1.0;
    if (POINTS) {
        gl_PointSize = max(2.0 * billboard.radius, 1.0) + (PADDED_POINTS ? 0.25 : 0.0);
        // A point covers at least one pixel, so a smaller particle is shaded here, for the pixel that contains it.
        if (billboard.radius < 0.5) {
            position = floor(position) + 0.5;
            vec2 local = (position - billboard.center) * vec2(1.0, -1.0) / max(billboard.radius, 1e-4);
            is_visible = is_visible && all(lessThanEqual(abs(local), vec2(1.0)));
            v_color *= TEXTURED ? 1.0 : get_disc_weight(local);
            v_frame.xy += clamp(local * v_frame.zw, -emitter.frame_extent, emitter.frame_extent);
        }
    } else {
        position += billboard.x_axis * v_coordinates.x + billboard.y_axis * v_coordinates.y;
    }
    v_point = vec3(position, 1.0 / max(billboard.radius, 0.5));
    // Just under half an 8-bit step in each direction, so that 0 still rounds to 0.
    if (DITHERS) v_color.a = (billboard.dither - 0.5) * (0.99 / 255.0);
    vec2 clip = 2.0 * (position - u_viewport.xy) / u_viewport.zw - 1.0;
    gl_Position = is_visible ? vec4(clip, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
