#include "app/analysis/flaky/test_files.hpp"

#include <algorithm>
#include <array>
#include <regex>

#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "bindings/flaky/test_file.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {
namespace {

bool has_script_extension(std::string_view name) {
  static constexpr std::array extensions{".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"};
  return !name.ends_with(".d.ts") &&
         std::ranges::any_of(extensions, [name](const char* end) { return name.ends_with(end); });
}

// By its own name or a folder's, as the runners' default patterns have it.
bool is_named_like_a_test(std::string_view path) { return path.contains("test") || path.contains("spec"); }

void add_test_files(const std::string& folder, const Options& options, std::vector<js::Script>& scripts) {
  RealFileSystem files;
  const auto entries = files.list(folder);
  if (!entries) throw UsageError("cannot read " + escape_controls(folder) + ": " + uv_strerror(entries.error()));
  for (const DirectoryEntry& entry : *entries) {
    if (entry.name.starts_with('.') || entry.name == "node_modules") continue;
    const std::string path = (folder == "." ? "" : folder.ends_with('/') ? folder : folder + "/") + entry.name;
    if (entry.type == UV_DIRENT_DIR) {
      add_test_files(path, options, scripts);
    } else if (has_script_extension(entry.name) && is_named_like_a_test(files.real_path(path).value_or(path))) {
      js::Script script = load_script_file(path, options);
      if (js::looks_like_tests(script.source)) scripts.push_back(std::move(script));
    }
  }
}

}  // namespace

std::vector<js::Script> load_scripts(const Options& options) {
  if (options.code || options.files.empty()) return {load_script(options)};
  std::vector<js::Script> scripts;
  for (const std::string& name : options.files) {
    const auto status = RealFileSystem().status(name, Links::follow);
    if (!status || !S_ISDIR(status->st_mode)) {
      scripts.push_back(load_script_file(name, options));
      continue;
    }
    const std::size_t before = scripts.size();
    add_test_files(name, options, scripts);
    if (scripts.size() == before) throw UsageError("there is no test file in the folder " + escape_controls(name));
  }
  return scripts;
}

NameFilter::NameFilter(const std::optional<std::string>& pattern) {
  if (!pattern) return;
  try {
    matcher_ = [expression = std::regex(*pattern)](const std::string& name) {
      return std::regex_search(name, expression);
    };
  } catch (const std::regex_error& error) {
    throw UsageError("--grep '" + escape_controls(*pattern) + "' is not a regular expression: " + error.what());
  }
}

}  // namespace phaseloop::app
