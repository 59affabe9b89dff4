#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace test {

/// Sets an environment variable. The destructor restores the previous value.
class ScopedEnvironmentVariable {
public:
    ScopedEnvironmentVariable(const char* name, const std::string& value) : name_(name) {
        if (const char* previous_value = std::getenv(name)) previous_value_ = previous_value;
        setenv(name, value.c_str(), 1);
    }
    ScopedEnvironmentVariable(const ScopedEnvironmentVariable&) = delete;
    ScopedEnvironmentVariable& operator=(const ScopedEnvironmentVariable&) = delete;
    ~ScopedEnvironmentVariable() {
        previous_value_ ? setenv(name_, previous_value_->c_str(), 1) : unsetenv(name_);
    }

private:
    const char* name_;
    std::optional<std::string> previous_value_;
};

}  // namespace test
