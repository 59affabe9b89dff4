#include "sprite/packer.hpp"

#include "bulkkot/core/geometry.hpp"
#include "tests/support/property.hpp"

namespace bulkkot {
namespace {

TEST(RectPacker, RectanglesStayInBoundsWithoutOverlap) {
    EXPECT_TRUE(test::check_property([] {
        const PixelRect page{{0, 0}, {128, 128}};
        RectPacker packer(page.size());
        std::vector<PixelRect> allocated;
        for (int i = 0; i < 40; ++i) {
            const glm::ivec2 size{test::generate_int(1, 40), test::generate_int(1, 40)};
            const std::optional<glm::ivec2> position = packer.allocate(size);
            if (!position) continue;
            const PixelRect rect{*position, *position + size};
            RC_ASSERT(page.contains(rect.min) && page.contains(rect.max - 1));
            for (const PixelRect& other : allocated) RC_ASSERT(rect.get_intersection(other).empty());
            allocated.push_back(rect);
        }
        RC_ASSERT(allocated.size() >= 9U);
    }));
}

}  // namespace
}  // namespace bulkkot
