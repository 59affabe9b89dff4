// What the passes of TileRasterizer share. Lengths are in window coordinates.

const int disc_primitive = 0, texture_primitive = 1, box_primitive = 2;

// A parallelogram, whose local coordinates go from -1 to 1.
struct Primitive {
    vec2 center;
    int kind;
    // Local coordinates beyond this are outside. An axis-aligned primitive is clipped by its bounds alone.
    float max_local;
    // The rows of the matrix from an offset to local coordinates.
    vec4 to_local;
    // Of a texture: the center of its frame and half its size, in texture coordinates. Of a box: half its size and
    // the radius of its corners.
    vec4 parameters;
    // Premultiplied. An additive primitive has an alpha of 0.
    vec4 color;
};

layout(std430, binding = 1) restrict buffer Primitives { Primitive primitives[]; };
// The first pixel and the one past the last, as pairs of 16 bits.
layout(std430, binding = 2) restrict buffer PrimitiveBounds { uvec2 primitive_bounds[]; };

uniform ivec2 u_target_size;
uniform int u_first_primitive;

ivec4 load_bounds(int index) {
    uvec2 bits = primitive_bounds[index];
    return ivec4((bits.xxyy >> uvec4(0, 16, 0, 16)) & 0xffffu);
}

// The axes go from the center to the middle of two adjacent edges.
void store_primitive(int index, vec2 center, vec2 x_axis, vec2 y_axis, int kind, vec4 parameters, vec4 color) {
    float area = x_axis.x * y_axis.y - x_axis.y * y_axis.x;
    vec2 extent = abs(x_axis) + abs(y_axis);
    // Edges are snapped to 1/256 of a pixel as a hardware rasterizer's are, so that abutting sprites leave no gap.
    vec4 edges = roundEven(vec4(center - extent, center + extent) * 256.0) / 256.0;
    uvec4 bounds = uvec4(clamp(ceil(edges - 0.5), vec4(0.0), vec4(u_target_size.xyxy)));
    bool is_visible = abs(area) > 1e-8 && all(lessThan(edges.xy, edges.zw)) && all(lessThan(bounds.xy, bounds.zw));
    primitive_bounds[u_first_primitive + index] = is_visible ? bounds.xz | bounds.yw << 16 : uvec2(0);
    if (!is_visible) return;
    bool is_axis_aligned = x_axis.y == 0.0 && y_axis.x == 0.0;
    primitives[u_first_primitive + index] =
        Primitive(center, kind, is_axis_aligned ? 1e30 : 1.0, vec4(y_axis.y, -y_axis.x, -x_axis.y, x_axis.x) / area,
                  parameters, color);
}
