#pragma once

#include <cstdint>

#include "bulkkot/core/error.hpp"
#include "bulkkot/particles/emitter.hpp"

namespace bulkkot {

/// The contents of an effect file.
struct Effect {
    static constexpr std::size_t max_emitters = 64;  ///< The maximum size of `emitters`.
    static constexpr std::size_t max_depth = 3;  ///< The maximum number of generations below a root emitter.
    static constexpr float max_bloom = 4;        ///< The upper limit of `bloom`.

    std::vector<Emitter> emitters{};  ///< The emitters, in drawing order.
    float bloom = 0;                  ///< Bloom strength when the effect is shown alone; 0 disables HDR.
    Comments comments{};              ///< The top-level comments of the file.

    bool operator==(const Effect&) const = default;  ///< Compares all members.
};

/// A validation error in one property of one emitter.
class PropertyError : public Error {
public:
    /// Takes its message from `cause`.
    PropertyError(std::size_t index, std::string_view property_name, const Error& cause)
        : Error(cause), emitter_index(index), key(property_name) {}

    std::size_t emitter_index;  ///< The index of the invalid emitter.
    std::string_view key;       ///< The name of the invalid property.
};

/// Throws PropertyError for an invalid emitter, and Error for an invalid effect-level value.
void validate(const Effect& effect);

/// Returns the parent emitter of `child`, which must exist in `effect`.
const Emitter& get_parent(const Effect& effect, const Emitter& child);

/// Returns the paths of all `picture` and `texture` images.
std::vector<std::filesystem::path> list_image_files(const Effect& effect);

}  // namespace bulkkot
