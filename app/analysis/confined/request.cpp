#include "app/analysis/confined/request.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "app/cli/hosts.hpp"
#include "app/cli/json.hpp"
#include "app/cli/pasted.hpp"
#include "app/cli/text.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {
namespace {

std::string enter_folder_of(const std::string& file) {
  RealFileSystem files;
  if (const Status status = file.empty() ? 0 : files.change_directory(file.substr(0, file.rfind('/') + 1));
      status != 0) {
    throw UsageError("cannot enter the folder of " + escape_controls(file) + ": " + uv_strerror(status));
  }
  return files.working_directory().value();
}

// What is in the editor need not be in the language that the file's name says.
std::string name_for(const std::string& name, const PastedCode& code) {
  const bool is_typescript = name.ends_with("ts") || name.ends_with(".tsx") || name.ends_with(".jsx");
  if (js::names_markup(name) && (code.extension == ".html" || code.source.contains("</"))) return name;
  if (!js::names_markup(name) && (code.extension.empty() || (code.extension == ".ts" && is_typescript))) return name;
  const std::string stem = name.substr(0, name.rfind('.'));
  if (code.extension == ".ts" && name.ends_with(".mjs")) return stem + ".mts";
  return stem + std::string(code.extension.empty() ? ".js" : code.extension);
}

void take_input_type(PlayRequest& request, std::string type) {
  js::Script& script = request.script;
  if (!type.empty() && type != "module" && type != "commonjs") throw UsageError("inputType must be commonjs or module");
  script.input_type = request.options.input_type;
  if (!type.empty()) script.input_type = type == "module" ? js::InputType::module : js::InputType::commonjs;
  // A replay through -e has no file name to say it.
  if (type.empty() && script.pasted && (script.name.ends_with(".mjs") || script.name.ends_with(".mts")))
    type = "module";
  if (!type.empty()) request.options.run_flags.append_range(std::array<std::string, 2>{"--input-type", type});
}

void take_script(PlayRequest& request, const Json& body) {
  const std::string file = body.at("file");
  const std::string text = body.at("source");
  const std::size_t largest = request.options.limits.source_bytes;
  if (text.size() > largest) {
    throw UsageError("the script is larger than the limit of " + std::to_string(largest) + " bytes");
  }
  const std::vector<std::string> own = std::exchange(request.options.files, {});
  const bool is_own = !own.empty() && file == own.front() && file.starts_with('/');
  const std::string folder = enter_folder_of(is_own ? file : "");
  request.options.play.confined_to = folder;

  js::Script& script = request.script;
  script.name = file.substr(file.rfind('/') + 1);
  script.source = text;
  if (!is_own || RealFileSystem().read_file(file, largest) != text) {
    PastedCode code = understand_pasted(text);
    script.name = name_for(script.name, code);
    script.source = std::move(code.source);
    script.pasted = text;
  }
  script.path = (folder == "/" ? "" : folder) + "/" + script.name;
  take_input_type(request, body.value("inputType", ""));
  request.to_replay = {.path = script.path, .name = script.path, .pasted = script.pasted};
}

void take_hosts(PlayRequest& request, const Json& body) {
  Options& options = request.options;
  const std::vector<std::string> names = body.contains("hosts") ? body.at("hosts").get<std::vector<std::string>>()
                                                                : std::vector{body.at("host").get<std::string>()};
  options.hosts.clear();
  bool has_page = request.script.is_markup();
  for (const std::string& name : names) {
    const bool is_browser = !choose_host(name, options).profiles.front().node;
    has_page = has_page || is_browser;
    // Markup means nothing to Node.
    if ((is_browser || !request.script.is_markup()) && !std::ranges::contains(options.hosts, name))
      options.hosts.push_back(name);
  }
  if (names.empty()) throw UsageError("the request names no host");
  if (options.hosts.empty()) options.hosts.emplace_back("browser");
  if (!has_page) return;

  const auto texts = body.value("inputs", std::vector<std::string>());
  auto inputs = browser::parse_inputs(texts);
  if (!inputs) throw UsageError(escape_controls(inputs.error()));
  options.page.inputs = std::move(*inputs);
  for (const std::string& text : texts) options.run_flags.append_range(std::array<std::string, 2>{"--input", text});
}

PlayRequest request_from(const Json& body, const Options& options) {
  PlayRequest request{.options = options};
  take_script(request, body);
  take_hosts(request, body);
  if (body.contains("schedule")) request.options.schedule = body.at("schedule").get<std::string>();
  return request;
}

}  // namespace

PlayRequest read_play_request(const Options& options) {
  try {
    return request_from(Json::parse(stdin), options);
  } catch (const Json::exception& error) {
    throw UsageError(std::string("the request is malformed: ") + error.what());
  }
}

}  // namespace phaseloop::app
