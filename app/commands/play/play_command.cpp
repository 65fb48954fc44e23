#include <spawn.h>
#include <unistd.h>

#include <array>

#include "app/analysis/confined/confined.hpp"
#include "app/analysis/lessons/course.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/play/server.hpp"
#include "app/viewer/page.hpp"

namespace phaseloop::app {
namespace {

// The usual hosts, and any other that the command line or a lesson starts on.
Json host_menu(const std::string& first, const std::vector<Lesson>& lessons, const Options& options) {
  std::vector<std::string> names = {"node26", "node",     "node20",  "node18", "node11",
                                    "node10", "chromium", "firefox", "browser"};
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
  Json json = {{"file", script.is_file() ? script.path : "script.js"}, {"source", script.source}};
  if (script.input_type != js::InputType::detect) {
    json["inputType"] = script.input_type == js::InputType::module ? "module" : "commonjs";
  }
  return json;
}

// Only the user's own file gets its folder.
Site::Action confined_action(ConfinedRun::Goal goal, const std::optional<js::Script>& own, const Options& options) {
  return [goal, &own, &options](const std::string& body,
                                const Site::Abandoned& abandoned) -> std::expected<std::string, std::string> {
    ConfinedRun run{.goal = goal, .abandoned = abandoned};
    try {
      const Json request = Json::parse(body);
      run.file = request.at("file");
      run.source = request.at("source");
      run.host = request.at("host");
      run.input_type = request.value("inputType", "");
    } catch (const Json::exception& error) {
      return std::unexpected(std::string("The request is malformed: ") + error.what());
    }
    if (own && own->is_file() && run.file == own->path) run.folder = own->path.substr(0, own->path.rfind('/') + 1);
    return run_confined(run, options);
  };
}

// Where there is no desktop to ask, the printed address has to do.
void open_in_browser(std::string url) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  const std::array<char*, 3> argv = {opener.data(), url.data(), nullptr};
  posix_spawnp(nullptr, opener.c_str(), nullptr, nullptr, argv.data(), environ);
}

}  // namespace

int play_command(const Options& options) {
  if (!options.play.worker.empty()) return serve_as_confined_worker(options);

  std::optional<js::Script> own;
  if (options.code || !options.files.empty()) own = load_script(options);
  const std::string host = choose_single_host(options).name;
  const std::vector<Lesson> lessons = load_lessons(options.play.lessons, options);
  const std::string page = viewer_page(dump_json({{"view", "play"},
                                                  {"script", own ? script_json(*own) : Json()},
                                                  {"host", host},
                                                  {"hosts", host_menu(host, lessons, options)},
                                                  {"lessons", lessons_json(lessons)}}));

  const Site site = {.page = page,
                     .actions = {{"/trace", confined_action(ConfinedRun::Goal::trace, own, options)},
                                 {"/races", confined_action(ConfinedRun::Goal::races, own, options)}}};
  throw UsageError(serve(site, options.play.port, [&options](const std::string& url) {
    print("The playground is at " + url + "\nPress Ctrl-C to stop it.\n");
    flush_printed();
    if (options.play.open) open_in_browser(url);
  }));
}

}  // namespace phaseloop::app
