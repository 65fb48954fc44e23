// What the user is told of a real program, on any platform.
#include "app/cli/options.hpp"
#include "app/cli/text.hpp"
#include "app/real/process.hpp"

namespace phaseloop::app {

std::string Invocation::command_line() const {
  std::string line;
  for (const std::string_view setting : environment) {
    const std::size_t value = setting.find('=') + 1;
    line += std::string(setting.substr(0, value)) + shell_quote(setting.substr(value)) + " ";
  }
  for (const std::string& argument : arguments) line += shell_quote(argument) + " ";
  line.pop_back();
  return line;
}

int as_command(const std::function<int()>& work) {
  try {
    return work();
  } catch (const RealRunError& error) {
    throw UsageError(error.what());
  } catch (const Interrupted& interrupted) {
    std::signal(interrupted.signal, SIG_DFL);
    return std::raise(interrupted.signal);
  }
}

std::string last_lines(const std::string& text) {
  constexpr std::size_t most = 5;
  const std::vector<std::string_view> lines = split_lines(text);
  std::string shown;
  for (std::size_t i = lines.size() > most ? lines.size() - most : 0; i < lines.size(); ++i) {
    shown += "\n  " + escape_controls(lines[i].substr(0, 200));
  }
  return shown;
}

}  // namespace phaseloop::app
