// Text as reports show it on a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace phaseloop::app {

// Spells out what a terminal would obey: control characters, line ends and direction overrides.
std::string escape_controls(std::string_view text);

// How many terminal columns UTF-8 text takes.
std::size_t display_width(std::string_view text);

std::string pad(std::string_view text, std::size_t width);

// Breaks at spaces. A word longer than `width` gets a line to itself.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

// Without their line ends. A final line end starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);

// A program's lines, set in by four spaces and safe for a terminal.
std::string indented(std::string_view text);

// "a", "a and b", "a, b and c".
std::string list_in_words(const std::vector<std::string>& items);

// "1 timer", "2 timers".
std::string count_of(std::size_t count, std::string_view noun);

// As one word of a shell command.
std::string shell_quote(std::string_view word);

// What standard output can show. The default is plain text for a file or a pipe.
struct Terminal {
  std::size_t width = 100;
  bool colour = false;

  // Honours COLUMNS and NO_COLOR.
  static Terminal detect();

  [[nodiscard]] std::string bold(std::string_view text) const { return styled("1", text); }
  [[nodiscard]] std::string dim(std::string_view text) const { return styled("2", text); }
  [[nodiscard]] std::string red(std::string_view text) const { return styled("31", text); }
  [[nodiscard]] std::string green(std::string_view text) const { return styled("32", text); }
  [[nodiscard]] std::string yellow(std::string_view text) const { return styled("33", text); }
  [[nodiscard]] std::string cyan(std::string_view text) const { return styled("36", text); }

  // `text` wrapped to the terminal, every line indented and ended.
  [[nodiscard]] std::string paragraph(std::string_view text, std::size_t indent = 0) const;

 private:
  [[nodiscard]] std::string styled(std::string_view code, std::string_view text) const;
};

}  // namespace phaseloop::app
