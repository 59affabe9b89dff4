#include "app/exit_status.hpp"

#include <cstdio>
#include <cstdlib>
#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/io/files.hpp"
#include "platform/system.hpp"

namespace bulkkot {
namespace {

int report_error(const std::exception& error) {
    static_cast<void>(std::fputs(std::format("{}: {}\n", get_program_name(), error.what()).c_str(), stderr));
    return dynamic_cast<const UsageError*>(&error) != nullptr ? 2 : 1;
}

}  // namespace

std::string get_program_name() {
    return platform::get_executable_path().stem().string();
}

int run_and_report_errors(const std::function<void()>& action) try {
    ignore_file_size_signal();
    action();
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output. Check its redirection.");
    return 0;
} catch (const std::exception& error) {
    return report_error(error);
}

void report_uncaught_error() {
    static_cast<void>(std::fflush(nullptr));
    try {
        if (const std::exception_ptr exception = std::current_exception()) std::rethrow_exception(exception);
    } catch (const Error& error) {
        std::_Exit(report_error(error));
    } catch (const std::exception& error) {
        report_error(error);
    }
    std::abort();
}

}  // namespace bulkkot
