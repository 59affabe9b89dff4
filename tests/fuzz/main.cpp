#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t length) {
    static const test::FuzzTargets targets;
    const char* reader = std::getenv("BULKKOT_READER");
    static_cast<void>(
        targets.run_reader(reader != nullptr ? reader : "", {reinterpret_cast<const char*>(bytes), length}));
    return 0;
}
