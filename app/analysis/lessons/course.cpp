#include "app/analysis/lessons/course.hpp"

#include <algorithm>

#include "app/analysis/confined/confined.hpp"
#include "app/cli/embedded_files.hpp"
#include "app/cli/hosts.hpp"
#include "app/cli/text.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {
namespace {

[[noreturn]] void refuse_lesson(std::string_view name, std::string_view reason) {
  throw UsageError(escape_controls(name) + ": " + std::string(reason));
}

Lesson lesson_from(std::string_view path, std::string_view markdown, const Options& options) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  auto lesson = parse_lesson(name.substr(0, name.rfind('.')), markdown);
  if (!lesson) refuse_lesson(path, lesson.error());
  try {
    for (const std::string& host : lesson->hosts) choose_host(host, options);
  } catch (const UsageError& error) {
    refuse_lesson(path, error.what());
  }
  return std::move(*lesson);
}

std::vector<Lesson> built_in_lessons(const Options& options) {
  std::vector<Lesson> lessons;
  for (const auto& [path, contents] : embedded_files()) {
    if (path.starts_with("docs/lessons/")) lessons.push_back(lesson_from(path, contents, options));
  }
  return lessons;
}

Lesson read_lesson(const std::string& path, const Options& options) {
  const auto markdown = RealFileSystem().read_file(path, max_lesson_bytes);
  if (markdown) return lesson_from(path, *markdown, options);
  if (markdown.error() == UV_EFBIG) refuse_lesson(path, "a lesson may be at most 1 MB");
  if (markdown.error() != UV_ENOENT) refuse_lesson(path, uv_strerror(markdown.error()));
  throw UsageError("there is no lesson or file named '" + escape_controls(path) + "'\nSee: phaseloop learn --list");
}

std::vector<Lesson> lessons_named(const std::string& choice, const std::vector<Lesson>& built_in,
                                  const Options& options) {
  for (std::size_t index = 0; index < built_in.size(); ++index) {
    const Lesson& lesson = built_in[index];
    if (choice == std::to_string(index + 1) || choice == lesson.id || choice == short_name(lesson)) return {lesson};
  }
  const auto entries = RealFileSystem().list(choice);
  if (!entries) return {read_lesson(choice, options)};

  std::vector<Lesson> lessons;
  for (const DirectoryEntry& entry : *entries) {
    if (entry.name.ends_with(".md") && !entry.name.starts_with('.') && entry.name != "README.md") {
      lessons.push_back(read_lesson(choice + "/" + entry.name, options));
    }
  }
  if (lessons.empty()) refuse_lesson(choice, "this folder has no lessons, which are .md files");
  return lessons;
}

}  // namespace

std::vector<Lesson> load_lessons(const std::vector<std::string>& choices, const Options& options) {
  std::vector<Lesson> built_in = built_in_lessons(options);
  if (choices.empty()) return built_in;

  std::vector<Lesson> lessons;
  for (const std::string& choice : choices) {
    for (Lesson& lesson : lessons_named(choice, built_in, options)) {
      if (std::ranges::contains(lessons, lesson.id, &Lesson::id))
        refuse_lesson(lesson.id, "two lessons have this name");
      lessons.push_back(std::move(lesson));
    }
  }
  return lessons;
}

Json lessons_json(const std::vector<Lesson>& lessons) {
  Json list = Json::array();
  for (const Lesson& lesson : lessons) {
    list.push_back({{"id", lesson.id},
                    {"title", lesson.title},
                    {"introduction", lesson.introduction},
                    {"conclusion", lesson.conclusion},
                    {"file", lesson.script_name()},
                    {"source", lesson.source},
                    {"hosts", lesson.hosts}});
  }
  return list;
}

Json answers_to(const Lesson& lesson, const Options& options) {
  Json answers = Json::array();
  for (const std::string& host : lesson.hosts) {
    const Json request = {{"file", lesson.script_name()}, {"source", lesson.source}, {"host", host}};
    const auto document = run_confined({.route = "lesson", .body = dump_json(request)}, options);
    if (!document) refuse_lesson(lesson.id, document.error());
    answers.push_back(Json::parse(*document).at("races"));

    const Json& typical = answers.back().at("orders").at(0);
    if (typical.at("exitCode").is_null()) refuse_lesson(lesson.id, "its script never ends on " + host);
    if (typical.value("stdout", "").empty()) {
      std::string reason = "its script prints nothing on " + host;
      const std::string errors = typical.value("stderr", "");
      for (const std::string_view line : split_lines(errors)) reason += "\n" + escape_controls(line);
      refuse_lesson(lesson.id, reason);
    }
  }
  return answers;
}

std::string short_name(const Lesson& lesson) {
  const std::size_t start = lesson.id.find_first_not_of("0123456789-");
  return start == std::string::npos ? lesson.id : lesson.id.substr(start);
}

}  // namespace phaseloop::app
