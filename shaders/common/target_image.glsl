// The render target, for a compute shader that writes it as an image. See bind_target_image().

layout(IMAGE_FORMAT, binding = 0) restrict uniform image2D u_target;

// Whether `u_background` replaces the target's pixels.
uniform bool u_clears;
uniform vec4 u_background;

vec4 load_target(ivec2 pixel) {
    return u_clears ? u_background : imageLoad(u_target, pixel);
}

void store_target(ivec2 pixel, vec4 color) {
    // An implementation may otherwise round either way.
    imageStore(u_target, pixel, CLAMPED ? roundEven(color * 255.0) / 255.0 : color);
}
