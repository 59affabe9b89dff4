// The intensity of a soft disc at an offset of `radii` from its center.
float get_disc_weight(vec2 radii) {
    return max(1.0 - dot(radii, radii), 0.0);
}
