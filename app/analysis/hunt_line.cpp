#include "app/analysis/hunt_line.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <vector>

#include "app/cli/json.hpp"
#include "app/cli/text.hpp"
#include "bindings/flaky/test_file.hpp"

namespace phaseloop::app {
namespace {

using ShellWords = std::vector<std::string>;

struct TestRunner {
  // Its word in a script of package.json.
  std::string_view word;
  // What a file for it imports.
  std::string_view module;
  std::string_view command;
};

constexpr auto test_runners = std::to_array<TestRunner>({
    {.word = "vitest", .module = "vitest", .command = "npx vitest run"},
    {.word = "ava", .module = "ava", .command = "npx ava"},
    {.word = "jest", .module = "@jest/globals", .command = "npx jest"},
    {.word = "--test", .module = "node:test", .command = "node --test"},
    {.word = "tap", .module = "tap", .command = "npx tap"},
    {.word = "mocha", .module = "mocha", .command = "npx mocha"},
});

struct Project {
  std::filesystem::path folder;
  Json manifest;

  [[nodiscard]] std::string text_at(const std::string& pointer) const {
    const Json::json_pointer place(pointer);
    return manifest.contains(place) && manifest[place].is_string() ? manifest[place].get<std::string>() : "";
  }
};

Project project_around(const std::filesystem::path& file) {
  for (auto folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    const Json manifest = Json::parse(std::ifstream(folder / "package.json"), nullptr, false);
    // One that only sets "type" marks no project.
    if (manifest.contains("scripts") || manifest.contains("devDependencies")) return {folder, manifest};
  }
  return {};
}

const TestRunner* runner_imported_by(std::string_view source) {
  const auto* found = std::ranges::find_if(test_runners, [source](const TestRunner& runner) {
    return std::ranges::any_of(std::array{"from '", "from \"", "require('", "require(\""}, [&](std::string opening) {
      const char quote = opening.back();
      return source.contains(opening.append(runner.module) + quote);
    });
  });
  return found == test_runners.end() ? nullptr : found;
}

std::string usual_command(const js::Script& script, const Project& project) {
  if (const TestRunner* imported = runner_imported_by(script.source)) return std::string(imported->command);
  for (const char* name : {"vitest", "jest", "mocha"}) {
    if (project.text_at(std::string("/devDependencies/") + name).empty()) continue;
    return std::string(std::ranges::find(test_runners, name, &TestRunner::word)->command);
  }
  return script.source.contains("jest.") ? "npx jest" : "npx mocha";
}

// The steps of a script such as "eslint . && mocha test/".
std::vector<ShellWords> steps_of(const std::string& script) {
  std::vector<ShellWords> steps(1);
  std::istringstream words(script);
  for (std::string word; words >> word;) {
    if (word == "&&") steps.emplace_back();
    if (word != "&&") steps.back().push_back(word);
  }
  return steps;
}

// What starts the runner as the script `name` does, with room for one file at the end. Empty if it starts none.
std::string command_in_script(const Project& project, const std::string& name, int depth = 0) {
  const auto names_runner = [](const std::string& word) {
    return std::ranges::contains(test_runners, word, &TestRunner::word);
  };
  const auto names_files = [&](const std::string& word) {
    std::error_code absent;
    return !word.starts_with('-') && !names_runner(word) &&
           (word.contains('*') || std::filesystem::is_directory(project.folder / word, absent));
  };
  const std::vector<ShellWords> steps = steps_of(project.text_at("/scripts/" + name));
  for (ShellWords step : steps) {
    if (step.size() == 3 && step[1] == "run" && depth < 3 && !step[2].contains('~')) {
      if (std::string inner = command_in_script(project, step[2], depth + 1); !inner.empty()) return inner;
    }
    if (std::ranges::none_of(step, names_runner)) continue;
    if (steps.size() == 1 && !names_files(step.back())) {
      return name == "test" ? "npm test --" : "npm run " + shell_quote(name) + " --";
    }
    while (names_files(step.back())) step.pop_back();
    const auto program = std::ranges::find_if(step, [](const std::string& word) { return !word.contains('='); });
    const bool sets_variables = program != step.begin();
    if (*program != "node" && *program != "npx") step.insert(program, "npx");
    std::string command = sets_variables ? "env" : "";
    for (const std::string& word : step) command += (command.empty() ? "" : " ") + word;
    return command;
  }
  return "";
}

// A name that starts with a dash would be taken for a flag.
std::string path_word(const std::string& path) { return shell_quote(path.starts_with('-') ? "./" + path : path); }

}  // namespace

bool is_for_a_runner(const js::Script& script) {
  return js::looks_like_tests(script.source) || runner_imported_by(script.source) != nullptr;
}

std::string hunt_line_for(const js::Script& script) {
  const std::string hunt = "phaseloop hunt -- ";
  if (!is_for_a_runner(script)) {
    std::string line = hunt + "node " + path_word(script.name);
    for (const std::string& argument : script.arguments) line += " " + shell_quote(argument);
    return line;
  }
  const Project project = project_around(script.path);
  std::string command = command_in_script(project, "test");
  const std::string own_script = project.text_at("/scripts/test");
  const bool has_unknown_script = command.empty() && !own_script.empty() && !own_script.contains("no test specified") &&
                                  runner_imported_by(script.source) == nullptr;
  if (command.empty()) command = usual_command(script, project);

  std::error_code error;
  const std::filesystem::path here = std::filesystem::current_path(error);
  const std::filesystem::path folder = project.folder.empty() ? here : project.folder;
  const std::string move = folder == here ? "" : "cd " + path_word(folder.lexically_relative(here)) + " && ";
  if (has_unknown_script) return move + hunt + "npm test";
  return move + hunt + command + " " + path_word(std::filesystem::path(script.path).lexically_relative(folder));
}

}  // namespace phaseloop::app
