#include "app/cli/text.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <format>
#include <ranges>

namespace phaseloop::app {
namespace {

struct Control {
  unsigned code_point = 0;
  std::size_t bytes = 0;
};

// The control character that `text` starts with; no bytes if there is none.
Control leading_control(std::string_view text) {
  const auto byte = [&](std::size_t index) -> unsigned {
    return index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
  };
  if (byte(0) < 0x20 || byte(0) == 0x7f) return {byte(0), 1};
  if (byte(0) == 0xc2 && byte(1) >= 0x80 && byte(1) < 0xa0) return {byte(1), 2};
  // Half of a surrogate pair, which is no UTF-8.
  if (byte(0) == 0xed && byte(1) >= 0xa0) return {0xd000 | (byte(1) & 0x3f) << 6 | (byte(2) & 0x3f), 3};
  if (byte(0) == 0xe2) {
    const unsigned code_point = 0x2000 | (byte(1) & 0x3f) << 6 | (byte(2) & 0x3f);
    const bool separates_or_embeds = code_point >= 0x2028 && code_point <= 0x202e;
    const bool isolates = code_point >= 0x2066 && code_point <= 0x2069;
    if (separates_or_embeds || isolates) return {code_point, 3};
  }
  return {};
}

std::string spell_control(unsigned code_point) {
  switch (code_point) {
    case '\n':
      return "\\n";
    case '\r':
      return "\\r";
    case '\t':
      return "\\t";
    default:
      return code_point < 0x100 ? std::format("\\x{:02x}", code_point) : std::format("\\u{:04x}", code_point);
  }
}

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

std::string escape_controls(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const Control control = leading_control(text);
    if (control.bytes == 0) {
      escaped += text.front();
    } else {
      escaped += spell_control(control.code_point);
    }
    text.remove_prefix(std::max<std::size_t>(control.bytes, 1));
  }
  return escaped;
}

std::size_t display_width(std::string_view text) {
  // std::format knows wide and combining characters, and shows it only by how much it pads.
  const std::size_t field = text.size() + 1;
  return field - (std::formatted_size("{:{}}", text, field) - text.size());
}

std::string pad(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, display_width(text)), ' ');
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (const auto part : std::views::split(text, ' ')) {
    const std::string_view word(part);
    if (lines.empty() || display_width(lines.back()) + 1 + display_width(word) > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return lines;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto line : std::views::split(text, '\n')) lines.emplace_back(line);
  if (text.ends_with('\n')) lines.pop_back();
  return lines;
}

std::string indented(std::string_view text) {
  std::string block;
  for (const std::string_view line : split_lines(text))
    block += (line.empty() ? "" : "    ") + escape_controls(line) + "\n";
  return block;
}

std::string list_in_words(const std::vector<std::string>& items) {
  std::string list;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) list += index + 1 == items.size() ? " and " : ", ";
    list += items[index];
  }
  return list;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string shell_quote(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_./:@+,").contains(c);
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

Terminal Terminal::detect() {
  Terminal terminal;
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) terminal.width = size.ws_col;
  const std::string_view columns = environment_value("COLUMNS");
  std::from_chars(columns.begin(), columns.end(), terminal.width);
  terminal.colour =
      isatty(STDOUT_FILENO) == 1 && environment_value("NO_COLOR").empty() && environment_value("TERM") != "dumb";
  return terminal;
}

std::string Terminal::paragraph(std::string_view text, std::size_t indent) const {
  constexpr std::size_t narrowest = 20;
  std::string lines;
  for (const std::string& line : wrap(text, std::max(width, indent + narrowest) - indent)) {
    lines.append(indent, ' ').append(line).append("\n");
  }
  return lines;
}

std::string Terminal::styled(std::string_view code, std::string_view text) const {
  return colour && !text.empty() ? std::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

}  // namespace phaseloop::app
