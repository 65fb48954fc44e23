#include "app/analysis/confined/confined.hpp"

#include <uv.h>

#include <array>

#include "app/analysis/confined/child.hpp"
#include "app/analysis/exploration.hpp"
#include "app/analysis/traces/documents.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/requests.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {
namespace {

std::expected<std::string, std::string> run_in_folder(const ConfinedRun& run, const std::string& folder,
                                                      const Options& options) {
  std::vector<std::string> arguments = {"play", "--worker", run.goal == ConfinedRun::Goal::trace ? "trace" : "races"};
  arguments.push_back("--host=" + run.host);
  if (!run.input_type.empty()) arguments.push_back("--input-type=" + run.input_type);
  arguments.append_range(options.run_flags);
  arguments.push_back("./" + run.file.substr(run.file.rfind('/') + 1));

  // A run and a search stop by themselves. This is for native code that never looks at their limits.
  const double seconds = options.bounds.timeout_seconds + (5 * options.limits.seconds);
  return output_of({.arguments = std::move(arguments),
                    .directory = folder,
                    .input = run.source,
                    .time_limit = std::chrono::seconds(static_cast<std::int64_t>(seconds)),
                    .abandoned = run.abandoned});
}

Result<std::string> make_empty_folder(FileSystem& files) {
  std::array<char, 4096> parent{};
  std::size_t size = parent.size();
  if (const int status = uv_os_tmpdir(parent.data(), &size); status != 0) return std::unexpected(status);
  return files.make_temporary_directory(std::string(parent.data()) + "/phaseloop-");
}

}  // namespace

std::expected<std::string, std::string> run_confined(const ConfinedRun& run, const Options& options) {
  if (run.folder) return run_in_folder(run, *run.folder, options);

  RealFileSystem files;
  const auto folder = make_empty_folder(files);
  if (!folder) return std::unexpected(std::string("Cannot make a temporary folder: ") + uv_strerror(folder.error()));
  auto document = run_in_folder(run, *folder, options);
  std::ignore = files.remove_directory(*folder);
  return document;
}

int serve_as_confined_worker(const Options& options) {
  if (options.files.empty()) throw UsageError("--worker needs a FILE");
  const std::string folder = RealFileSystem().working_directory().value();
  js::Script script = load_script_file("-", options);
  script.name = options.files.front().substr(options.files.front().rfind('/') + 1);
  script.path = (folder == "/" ? "" : folder) + "/" + script.name;

  const HostChoice host = choose_single_host(options);
  std::vector<js::RunRequest> requests;
  for (const js::HostProfile& profile : host.profiles) {
    requests.push_back(make_request(options, script, profile));
    requests.back().confined_to = folder;
  }
  if (options.play.worker == "trace") {
    print(trace_document(trace_run(requests.front())));
  } else {
    print(races_view(explore(host, std::move(requests), options.bounds)));
  }
  return 0;
}

}  // namespace phaseloop::app
