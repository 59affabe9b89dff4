#include "tools/recording/signal_guard.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

#include "platform/system.hpp"

namespace bulkkot {
namespace {

using Clock = std::chrono::steady_clock;

// Global, because a signal handler has no context argument.
std::atomic<Clock::rep> interrupted_at = 0;

void record_signal(int signal) {
    const Clock::rep now = Clock::now().time_since_epoch().count();
    Clock::rep first = 0;
    // Some programs send two signals at once. A second one after 2 s forces termination.
    if (interrupted_at.compare_exchange_strong(first, now) ||
        Clock::duration(now - first) < std::chrono::seconds(2))
        return;
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
}

// Unlike SIG_IGN, a handler is not inherited by child processes.
void ignore_signal(int /*signal*/) {}

}  // namespace

SignalGuard::SignalGuard() {
    using SignalKind = platform::Signal::Kind;
    for (const auto [number, kind] : platform::get_fatal_signals()) {
        previous_handlers_[number] =
            std::signal(number, kind == SignalKind::broken_pipe ? ignore_signal : record_signal);
        // Under nohup, SIGHUP must stay ignored.
        if (kind == SignalKind::hang_up && previous_handlers_[number] == SIG_IGN)
            static_cast<void>(std::signal(number, SIG_IGN));
    }
}

SignalGuard::~SignalGuard() {
    for (const auto& [number, handler] : previous_handlers_) static_cast<void>(std::signal(number, handler));
}

bool SignalGuard::is_interrupted() {
    return interrupted_at != 0;
}

}  // namespace bulkkot
