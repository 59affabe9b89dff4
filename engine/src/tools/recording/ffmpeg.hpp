#pragma once

#include <span>
#include <string>
#include <vector>

#include "platform/system.hpp"

namespace bulkkot {

/// An ffmpeg process, started without a shell. Destroying this before `finish` kills it. Every member throws
/// Error with ffmpeg's diagnostic.
class Ffmpeg {
public:
    explicit Ffmpeg(std::vector<std::string> arguments);

    /// Writes `bytes` to its standard input.
    void write(std::span<const std::byte> bytes);
    /// Closes its standard input and waits for it to exit.
    void finish();

private:
    platform::File error_log_{std::tmpfile()};
    std::optional<platform::ChildProcess> process_;
};

}  // namespace bulkkot
