#include "app/analysis/confined/confined.hpp"

#include <uv.h>

#include <array>

#include "app/analysis/confined/child.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {
namespace {

Result<std::string> make_empty_folder(FileSystem& files) {
  std::array<char, 4096> parent{};
  std::size_t size = parent.size();
  if (const int status = uv_os_tmpdir(parent.data(), &size); status != 0) return std::unexpected(status);
  return files.make_temporary_directory(std::string(parent.data()) + "/phaseloop-");
}

}  // namespace

std::expected<std::string, std::string> run_confined(const ConfinedRun& run, const Options& options) {
  RealFileSystem files;
  const auto folder = make_empty_folder(files);
  if (!folder) return std::unexpected(std::string("Cannot make a temporary folder: ") + uv_strerror(folder.error()));

  std::vector<std::string> arguments = {"play", "--worker", run.route};
  arguments.append_range(options.run_flags);
  if (!run.own_file.empty()) arguments.push_back(run.own_file);
  // A run and a search stop by themselves. This is for native code that never looks at their limits.
  const double seconds = options.bounds.timeout_seconds + (5 * options.limits.seconds);
  auto reply = output_of({.arguments = std::move(arguments),
                          .directory = *folder,
                          .input = run.body,
                          .time_limit = std::chrono::seconds(static_cast<std::int64_t>(seconds)),
                          .abandoned = run.abandoned});
  std::ignore = files.remove_directory(*folder);
  return reply;
}

}  // namespace phaseloop::app
