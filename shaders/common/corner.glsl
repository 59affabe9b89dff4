// Vertices 0 to 3 are a triangle strip over the unit square.
vec2 get_strip_corner(int vertex) {
    return vec2(vertex & 1, vertex >> 1);
}

// Vertices 0 to 5 are two triangles over it, wound alike.
vec2 get_quad_corner(int vertex) {
    return vec2(vertex == 1 || vertex == 4 || vertex == 5, vertex == 2 || vertex == 3 || vertex == 5);
}
