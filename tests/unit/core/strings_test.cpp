#include "bulkkot/core/strings.hpp"

#include <gtest/gtest.h>

namespace bulkkot {
namespace {

TEST(TextFormat, NumbersHaveNoExponentInTheCommonRange) {
    EXPECT_EQ(format_number(100000.0), "100000");
    EXPECT_EQ(format_number(-1e15), "-1000000000000000");
    EXPECT_EQ(format_number(0.0001F), "0.0001");
    EXPECT_EQ(format_number(0.1F), "0.1");
    EXPECT_EQ(format_number(0.0), "0");
    EXPECT_EQ(format_number(1e16), "1e+16");
    EXPECT_EQ(format_number(1e-5), "1e-05");
}

TEST(TextFormat, IntegersHaveThousandsSeparators) {
    EXPECT_EQ(format_thousands(999), "999");
    EXPECT_EQ(format_thousands(-100'000), "-100,000");
    EXPECT_EQ(format_thousands(1'234'567), "1,234,567");
}

TEST(TextFormat, TruncationCountsCodePoints) {
    EXPECT_EQ(truncate_utf8("불꽃놀이", 2), "불꽃");
    EXPECT_EQ(truncate_utf8("fox", 5), "fox");
    EXPECT_EQ(truncate_utf8("fox", 0), "");
}

}  // namespace
}  // namespace bulkkot
