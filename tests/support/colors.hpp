#pragma once

#include "bulkkot/image/image.hpp"

namespace test::colors {

inline constexpr bulkkot::Pixel black{0, 0, 0, 255};
inline constexpr bulkkot::Pixel red{255, 0, 0, 255};
inline constexpr bulkkot::Pixel green{0, 255, 0, 255};
inline constexpr bulkkot::Pixel blue{0, 0, 255, 255};
inline constexpr bulkkot::Pixel white{255, 255, 255, 255};

}  // namespace test::colors
