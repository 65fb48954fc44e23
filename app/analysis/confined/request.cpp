#include "app/analysis/confined/request.hpp"

#include <cstdio>

#include "app/cli/json.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {
namespace {

std::string enter_folder_for(const std::string& file, const Options& options) {
  RealFileSystem files;
  const bool is_own = !options.files.empty() && file == options.files.front() && file.starts_with('/');
  if (const Status status = is_own ? files.change_directory(file.substr(0, file.rfind('/') + 1)) : 0; status != 0) {
    throw UsageError("cannot enter the folder of " + escape_controls(file) + ": " + uv_strerror(status));
  }
  return files.working_directory().value();
}

js::InputType input_type_named(const std::string& name, js::InputType otherwise) {
  if (name.empty()) return otherwise;
  if (name == "module") return js::InputType::module;
  if (name == "commonjs") return js::InputType::commonjs;
  throw UsageError("inputType must be commonjs or module");
}

PlayRequest request_from(const Json& body, const Options& options) {
  const std::string file = body.at("file");
  PlayRequest request{.options = options, .folder = enter_folder_for(file, options)};
  js::Script& script = request.script;
  script.name = file.substr(file.rfind('/') + 1);
  script.path = (request.folder == "/" ? "" : request.folder) + "/" + script.name;
  script.source = body.at("source");
  script.input_type = input_type_named(body.value("inputType", ""), options.input_type);
  if (script.source.size() > options.limits.source_bytes) {
    throw UsageError("the script is larger than the limit of " + std::to_string(options.limits.source_bytes) +
                     " bytes");
  }
  request.hosts.push_back(choose_host(body.at("host").get<std::string>(), options));
  return request;
}

}  // namespace

std::vector<js::RunRequest> PlayRequest::runs_on(const HostChoice& host) const {
  std::vector<js::RunRequest> runs;
  for (const js::HostProfile& profile : host.profiles) {
    runs.push_back(make_request(options, script, profile));
    runs.back().confined_to = folder;
  }
  return runs;
}

PlayRequest read_play_request(const Options& options) {
  try {
    return request_from(Json::parse(stdin), options);
  } catch (const Json::exception& error) {
    throw UsageError(std::string("the request is malformed: ") + error.what());
  }
}

}  // namespace phaseloop::app
