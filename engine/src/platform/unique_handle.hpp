#pragma once

#include <memory>

namespace bulkkot {

template <auto destroy>
struct FunctionDeleter {
    void operator()(auto* object) const { static_cast<void>(destroy(object)); }
};

/// Owns an object of a C library, and frees it with `destroy`.
template <class T, auto destroy>
using UniqueHandle = std::unique_ptr<T, FunctionDeleter<destroy>>;

}  // namespace bulkkot
