#pragma once

#include <map>

namespace bulkkot {

/// While one exists, termination signals only set a flag, so that work can be saved and a recording finished,
/// and a write to a broken pipe returns an error. A second signal, at least 2 s after the first, terminates
/// the process.
class SignalGuard {
public:
    SignalGuard();
    SignalGuard(const SignalGuard&) = delete;
    SignalGuard& operator=(const SignalGuard&) = delete;
    ~SignalGuard();

    static bool is_interrupted();

private:
    std::map<int, void (*)(int)> previous_handlers_;
};

}  // namespace bulkkot
