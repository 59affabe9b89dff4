#include "gl/storage.hpp"

#include <bulkkot/opengl.hpp>

#include <format>

#include "bulkkot/core/error.hpp"

namespace bulkkot::gl {
namespace {

void set_attribute_pointer(GLuint location, const Attribute& attribute, GLsizei stride) {
    const void* offset = to_buffer_offset(attribute.offset);
    const GLint count = attribute.count;
    switch (attribute.type) {
        case AttributeType::floats:
            return glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, stride, offset);
        case AttributeType::ints: return glVertexAttribIPointer(location, count, GL_INT, stride, offset);
        case AttributeType::shorts_as_floats:
            return glVertexAttribPointer(location, count, GL_UNSIGNED_SHORT, GL_FALSE, stride, offset);
        case AttributeType::normalized_bytes:
            return glVertexAttribPointer(location, count, GL_UNSIGNED_BYTE, GL_TRUE, stride, offset);
    }
}

}  // namespace

std::int64_t stream_buffer(const Buffer& buffer, std::span<const std::byte> bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
    // glGetError stalls a threaded driver, so only large uploads are checked.
    if (constexpr std::size_t checked_size = std::size_t{16} << 20U; bytes.size() > checked_size)
        require_no_error("uploading a frame");
    return std::ssize(bytes);
}

void allocate_buffer(const Buffer& buffer, std::int64_t bytes, std::string_view operation, Writer writer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, writer == Writer::gpu ? GL_DYNAMIC_COPY : GL_DYNAMIC_DRAW);
    require_no_error(operation);
}

std::int64_t write_bytes(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
    return std::ssize(bytes);
}

void clear_buffer(const Buffer& buffer, std::int64_t bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    glClearBufferSubData(GL_ARRAY_BUFFER, GL_R32UI, 0, bytes, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

void bind_as_texture(const Buffer& buffer, const Texture& texture, int unit, unsigned format) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_BUFFER, texture.name());
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.name());
    glActiveTexture(GL_TEXTURE0);
}

Texture create_texture(glm::ivec2 size, unsigned internal_format) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (size.x < 1 || size.y < 1 || size.x > limit || size.y > limit) {
        throw Error(std::format(
            "this OpenGL driver supports textures of 1 to {} pixels per side, not {}x{}. Use another size.",
            limit, size.x, size.y));
    }
    Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internal_format), size.x, size.y, 0, GL_BGRA,
                 GL_UNSIGNED_BYTE, nullptr);
    require_no_error(std::format("allocating a texture of {}x{}", size.x, size.y));
    return texture;
}

void require_no_error(std::string_view operation) {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        throw Error(std::format("OpenGL ran out of memory while {}. Use a smaller size.", operation));
    if (error != GL_NO_ERROR)
        throw Error(std::format("OpenGL reported error {:#x} while {}.", error, operation));
}

VertexArray create_vertex_array(const Buffer& buffer, std::size_t stride,
                                std::span<const Attribute> attributes) {
    VertexArray vertex_array;
    glBindVertexArray(vertex_array.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    GLuint location = 0;
    for (const Attribute& attribute : attributes) {
        set_attribute_pointer(location, attribute, static_cast<GLsizei>(stride));
        glEnableVertexAttribArray(location++);
    }
    return vertex_array;
}

VertexArray create_instanced_vertex_array(const Buffer& buffer, std::size_t stride,
                                          std::span<const Attribute> attributes) {
    VertexArray vertex_array = create_vertex_array(buffer, stride, attributes);
    for (GLuint location = 0; location < attributes.size(); ++location) glVertexAttribDivisor(location, 1);
    return vertex_array;
}

}  // namespace bulkkot::gl
