#include "app/analysis/confined/confined.hpp"
#include "app/analysis/confined/worker.hpp"
#include "app/analysis/lessons/course.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/platform.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/play/server.hpp"
#include "app/viewer/page.hpp"

namespace phaseloop::app {
namespace {

// The usual hosts, and any other that the command line or a lesson starts on.
Json host_menu(const std::string& first, const std::vector<Lesson>& lessons, const Options& options) {
  std::vector<std::string> names = {"node26", "node",   "node22", "node20",   "node18",  "node16", "node14",
                                    "node12", "node11", "node10", "chromium", "firefox", "browser"};
  const auto include = [&names](const std::string& name) {
    if (!std::ranges::contains(names, name)) names.push_back(name);
  };
  include(first);
  for (const Lesson& lesson : lessons) include(lesson.hosts.front());

  Json menu = Json::array();
  for (const std::string& name : names) {
    std::vector<std::string> labels;
    for (const js::HostProfile& profile : choose_host(name, options).profiles) labels.push_back(label_of(profile));
    menu.push_back({{"name", name}, {"label", list_in_words(labels)}});
  }
  return menu;
}

Json script_json(const js::Script& script) {
  Json json = {{"file", script.is_file() ? script.path : "script.js"},
               {"source", script.pasted.value_or(script.source)},
               {"isOnDisk", script.is_file()}};
  if (script.input_type != js::InputType::detect) {
    json["inputType"] = script.input_type == js::InputType::module ? "module" : "commonjs";
  }
  return json;
}

// A `PlayDocument` of app/viewer/page_format.ts.
std::string play_document(const std::optional<js::Script>& own, const Options& options) {
  const std::string host = choose_single_host(options).name;
  const std::vector<Lesson> lessons = load_lessons(options.play.lessons, options);
  return dump_json({{"view", "play"},
                    {"script", own ? script_json(*own) : Json()},
                    {"host", host},
                    {"hosts", host_menu(host, lessons, options)},
                    {"lessons", lessons_json(lessons)}});
}

}  // namespace

int play_command(const Options& options) {
  if (options.play.worker == "page") {
    print(play_document(std::nullopt, options));
    return 0;
  }
  if (!options.play.worker.empty()) return serve_as_confined_worker(options);

  std::optional<js::Script> own;
  if (options.code || !options.files.empty()) own = load_script(options);
  const std::string own_file = own && own->is_file() ? own->path : "";
  Site site = {.page = viewer_page(play_document(own, options))};
  for (const std::string_view route : worker_routes()) {
    site.actions["/" + std::string(route)] = [route, &own_file, &options](const std::string& body,
                                                                          const Site::Abandoned& abandoned) {
      return run_confined({.route = std::string(route), .body = body, .own_file = own_file, .abandoned = abandoned},
                          options);
    };
  }
  throw UsageError(serve(site, options.play.port, [&options](const std::string& url) {
    print("The playground is at " + url + "\nPress Ctrl-C to stop it.\n");
    flush_printed();
    if (options.play.open) open_in_browser(url);
  }));
}

}  // namespace phaseloop::app
