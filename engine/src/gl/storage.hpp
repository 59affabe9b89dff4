#pragma once

#include <glm/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "gl/object.hpp"

namespace bulkkot::gl {

/// Orphans the storage of `buffer` and uploads `bytes`, so that the driver need not wait for pending draws.
/// Returns the byte count.
std::int64_t stream_buffer(const Buffer& buffer, std::span<const std::byte> bytes);

enum class Writer { gpu, cpu };

/// Reallocates the storage of `buffer`. Throws Error, naming `operation`, if memory is exhausted.
void allocate_buffer(const Buffer& buffer, std::int64_t bytes, std::string_view operation,
                     Writer writer = Writer::gpu);
/// Overwrites `buffer` from `offset`, and returns the byte count.
std::int64_t write_bytes(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes);
/// Sets the first `bytes` of `buffer` to zero. Requires OpenGL 4.3.
void clear_buffer(const Buffer& buffer, std::int64_t bytes);
/// Binds `buffer` as a buffer texture on texture unit `unit`.
void bind_as_texture(const Buffer& buffer, const Texture& texture, int unit, unsigned format);

/// Converts an offset to the pointer argument that OpenGL takes while a buffer is bound.
inline const void* to_buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

/// Creates and binds a texture without mipmaps. Throws Error if the driver cannot allocate it. The unsized
/// format GL_RGBA gives BGRA bytes, the channel order of most windows.
Texture create_texture(glm::ivec2 size, unsigned internal_format);

/// Throws Error, naming `operation`, if OpenGL has reported an error since the last check.
void require_no_error(std::string_view operation);

enum class AttributeType { floats, ints, shorts_as_floats, normalized_bytes };

struct Attribute {
    AttributeType type;
    int count;
    std::size_t offset;
};

/// Creates and binds a vertex array whose attributes, from location 0, advance through `buffer` per vertex.
VertexArray create_vertex_array(const Buffer& buffer, std::size_t stride,
                                std::span<const Attribute> attributes);
/// The same with attributes that advance per instance.
VertexArray create_instanced_vertex_array(const Buffer& buffer, std::size_t stride,
                                          std::span<const Attribute> attributes);

}  // namespace bulkkot::gl
