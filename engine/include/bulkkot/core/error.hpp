#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace bulkkot {

/// An error that the user can fix. Its message names the file or option, the cause and the fix.
class Error : public std::runtime_error {
public:
    /// Truncates the middle of a very long `message`.
    explicit Error(const std::string& message);
};

/// An invalid command line.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Calls `action`, and prefixes the message of any Error with `context`, such as a file name.
auto with_error_context(std::string_view context, const auto& action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error(std::string(context) + ": " + error.what());
    }
}

}  // namespace bulkkot
