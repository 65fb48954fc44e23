#include <cstdio>
#include <exception>

#include "app/cli/options.hpp"
#include "app/cli/output_file.hpp"

int main(int argc, char** argv) {
  constexpr int internal_error_exit_code = 70;
  try {
    const phaseloop::app::Options options = phaseloop::app::parse_command_line(argc, argv);
    const int exit_code = options.command(options);
    phaseloop::app::flush_printed();
    return exit_code;
  } catch (const phaseloop::app::UsageError& error) {
    std::fprintf(stderr, "phaseloop: %s\n", error.what());
    return phaseloop::app::UsageError::exit_code;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "phaseloop: %s\n", error.what());
    return internal_error_exit_code;
  }
}
