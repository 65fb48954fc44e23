#include <cstdio>
#include <exception>

#include "app/cli/options.hpp"

int main(int argc, char** argv) {
  constexpr int usage_exit_code = 2;
  constexpr int internal_error_exit_code = 70;
  try {
    const phaseloop::app::Options options = phaseloop::app::parse_command_line(argc, argv);
    return options.command(options);
  } catch (const phaseloop::app::UsageError& error) {
    std::fprintf(stderr, "phaseloop: %s\n", error.what());
    return usage_exit_code;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "phaseloop: %s\n", error.what());
    return internal_error_exit_code;
  }
}
