#pragma once

#include <functional>
#include <string>

namespace bulkkot {

/// Returns the name of the executable, without its extension.
std::string get_program_name();
/// Runs `action` and returns the exit status: 0, 2 after a UsageError, or 1 after another exception, whose
/// message it prints on standard error.
int run_and_report_errors(const std::function<void()>& action);
/// A terminate handler that reports an uncaught Error in the same way, so that `main` needs no `try` block.
[[noreturn]] void report_uncaught_error();

}  // namespace bulkkot
