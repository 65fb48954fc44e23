// A lesson, as docs/lessons.md describes its file.
#pragma once

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace phaseloop::app {

struct Lesson {
  // Its file's name, without the extension.
  std::string id;
  std::string title;
  // Markdown: what comes before the script, and what comes after it.
  std::string introduction;
  std::string conclusion;
  std::string source;
  // `js`, `cjs`, `mjs` or `ts`.
  std::string language;
  // The learner predicts the script once for each. The parser does not check the names.
  std::vector<std::string> hosts;

  [[nodiscard]] std::string script_name() const { return id + "." + language; }
};

inline constexpr std::size_t max_lesson_bytes = std::size_t{1} << 20U;

// The error names the line at fault, if there is one.
std::expected<Lesson, std::string> parse_lesson(std::string_view id, std::string_view markdown);

}  // namespace phaseloop::app
