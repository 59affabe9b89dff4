#pragma once

#include <memory>

#include "gl/device.hpp"

namespace bulkkot {

/// A current OpenGL context with no visible surface. On Linux it needs no display.
class HeadlessContext {
public:
    /// Throws Error if there is no OpenGL 3.3.
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    [[nodiscard]] const Device& get_device() const { return device_; }

private:
    /// The platform object that owns the context.
    std::shared_ptr<void> native_handle_;
    Device device_;
};

}  // namespace bulkkot
