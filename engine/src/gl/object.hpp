#pragma once

#include <utility>

namespace bulkkot::gl {

enum class ObjectKind {
    buffer,
    texture,
    sampler,
    framebuffer,
    vertex_array,
    query,
    vertex_shader,
    fragment_shader,
    compute_shader,
    program
};

unsigned create_object(ObjectKind kind);
void destroy_object(ObjectKind kind, unsigned name);

/// The unique owner of an OpenGL object. It must be destroyed before another context is made current.
template <ObjectKind kind>
class Object {
public:
    Object() : id_(create_object(kind)) {}
    Object(Object&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Object() {
        if (id_ != 0) destroy_object(kind, id_);
    }

    [[nodiscard]] unsigned name() const { return id_; }

private:
    unsigned id_;
};

using Buffer = Object<ObjectKind::buffer>;
using Texture = Object<ObjectKind::texture>;
using Sampler = Object<ObjectKind::sampler>;
using Framebuffer = Object<ObjectKind::framebuffer>;
using Query = Object<ObjectKind::query>;
using VertexArray = Object<ObjectKind::vertex_array>;

}  // namespace bulkkot::gl
