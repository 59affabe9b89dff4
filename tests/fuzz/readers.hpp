#pragma once

#include <string_view>

#include "tests/support/temporary_directory.hpp"

namespace test {

/// Passes bytes to a file reader, uses the result as the program does, and checks that it round-trips.
/// An Error from the reader is a valid rejection. Any other exception propagates.
class FuzzTargets {
public:
    /// Copies tests/data/samples beside the input file, so that an input can refer to them.
    FuzzTargets();

    /// `reader` is one of the names in tests/fuzz/run. Returns whether it accepted the input.
    [[nodiscard]] bool run_reader(std::string_view reader, std::string_view bytes) const;

private:
    TemporaryDirectory directory_;
};

}  // namespace test
