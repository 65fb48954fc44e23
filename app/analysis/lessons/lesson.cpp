#include "app/analysis/lessons/lesson.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

using LessonLines = std::span<const std::string_view>;

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string rejoin_lines(LessonLines lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(line).push_back('\n');
  return text;
}

std::vector<std::string> fence_words(std::string_view fence) {
  constexpr std::string_view separators = "` \t,\u00A0";
  std::vector<std::string> words;
  for (std::size_t start = 0; (start = fence.find_first_not_of(separators, start)) != std::string_view::npos;) {
    words.emplace_back(fence.substr(start, fence.find_first_of(separators, start) - start));
    start += words.back().size();
  }
  return words;
}

// What follows "# ", or nothing. Pasted text can have a no-break space there.
std::string_view title_in(std::string_view line) {
  line = without_blanks(line);
  for (const std::string_view mark : {"# ", "#\u00A0"}) {
    if (line.starts_with(mark)) return without_blanks(line.substr(mark.size()));
  }
  return {};
}

bool is_fence(std::string_view line) { return line.starts_with("```"); }

}  // namespace

std::expected<Lesson, std::string> parse_lesson(std::string_view id, std::string_view markdown) {
  if (markdown.size() > max_lesson_bytes) return std::unexpected("a lesson may be at most 1 MB");
  if (markdown.contains('\0')) return std::unexpected("a lesson must be saved as UTF-8 text");
  if (constexpr std::string_view bom = "\xEF\xBB\xBF"; markdown.starts_with(bom)) markdown.remove_prefix(bom.size());

  std::vector<std::string_view> lines = split_lines(markdown);
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  const auto fault = [&](auto line, const std::string& what) {
    return std::unexpected("line " + std::to_string(line - lines.begin() + 1) + ": " + what);
  };

  const auto title = std::ranges::find_if(lines, [](std::string_view line) { return !without_blanks(line).empty(); });
  if (title == lines.end() || title_in(*title).empty()) {
    return fault(title, "a lesson starts with its title, as in '# Timers'");
  }
  const auto opening = std::find_if(title, lines.end(), is_fence);
  if (opening == lines.end()) return std::unexpected("a lesson needs a script, between the lines '```js' and '```'");
  const auto closing = std::find_if(opening + 1, lines.end(), is_fence);
  if (closing == lines.end() || !fence_words(*closing).empty())
    return fault(opening, "the script has no closing '```'");
  if (const auto second = std::find_if(closing + 1, lines.end(), is_fence); second != lines.end()) {
    return fault(second, "a lesson has only one script");
  }

  const std::vector<std::string> words = fence_words(*opening);
  constexpr std::array<std::string_view, 5> languages = {"js", "javascript", "cjs", "mjs", "ts"};
  if (words.empty() || !std::ranges::contains(languages, words.front())) {
    return fault(opening, "the script's language must be js, cjs, mjs or ts");
  }

  return Lesson{
      .id = std::string(id),
      .title = std::string(title_in(*title)),
      .introduction = std::string(without_blanks(rejoin_lines({title + 1, opening}))),
      .conclusion = std::string(without_blanks(rejoin_lines({closing + 1, lines.end()}))),
      .source = rejoin_lines({opening + 1, closing}),
      .language = words.front() == "javascript" ? "js" : words.front(),
      .hosts = words.size() > 1 ? std::vector(words.begin() + 1, words.end()) : std::vector<std::string>{"node"},
  };
}

}  // namespace phaseloop::app
