// The fraction of a pixel that a box covers. `offset` is from its center to the pixel's, and `shape` is half its
// size and the radius of its corners.
float get_box_coverage(vec2 offset, vec3 shape) {
    vec2 beyond = abs(offset) - shape.xy + shape.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    // A shape thinner than a pixel covers no more than its width.
    return clamp(0.5 - outside, 0.0, min(2.0 * min(shape.x, shape.y), 1.0));
}
