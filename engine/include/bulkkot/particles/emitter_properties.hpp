#pragma once

#include <functional>
#include <span>

#include "bulkkot/particles/emitter.hpp"

namespace bulkkot {

/// A property that is stored in a member of Emitter. Its `name` is the key in an effect file.
struct EmitterProperty : Property {
    static constexpr std::size_t max_text_bytes = 200;  ///< The maximum length of a string member.
    static constexpr int max_image_side = 4096;         ///< The maximum width and height of an image.

    std::function<PropertyValue(const Emitter&)> get_value{};  ///< Reads the member.
    /// Writes the member without validating it. The value must have the property's type.
    std::function<void(Emitter&, const PropertyValue&)> set_value{};
    /// The member, if it is an image. The value is then its path, and `set_value` loads no pixels.
    EffectImage Emitter::*image = nullptr;
    /// If not null, returns false while the emitter's other members make this one irrelevant.
    bool (*is_relevant)(const Emitter&) = nullptr;
    bool is_root_only = false;  ///< Whether a child emitter must keep the default value.
};

/// Returns all properties of Emitter, in the order in which they are saved and shown.
std::span<const EmitterProperty> get_emitter_properties();

}  // namespace bulkkot
