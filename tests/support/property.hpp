#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace test {

/// Runs a RapidCheck property with a fixed seed, so that failures are reproducible.
testing::AssertionResult check_property(const auto& property) {
    rc::detail::TestParams params;
    params.seed = 1;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
    if (result.template is<rc::detail::SuccessResult>()) return testing::AssertionSuccess();
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    return testing::AssertionFailure() << message.str();
}

/// Returns an integer in [`min`, `max`].
inline int generate_int(int min, int max) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(min, max + 1));
}

}  // namespace test
