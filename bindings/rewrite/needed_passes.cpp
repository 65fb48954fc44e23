#include "bindings/rewrite/needed_passes.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <string>

#include "bindings/engine/embedded.hpp"

namespace phaseloop::js {
namespace {

constexpr auto not_found = std::string_view::npos;

bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' || character == '$';
}

// Also skips comments, and every byte outside ASCII, since a no-break space may be made of them.
std::string_view skip_blanks(std::string_view text) {
  while (!text.empty()) {
    const auto first = static_cast<unsigned char>(text.front());
    std::size_t length = 1;
    if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size() - 2) + 2;
    } else if (std::isspace(first) == 0 && first < 0x80) {
      break;
    }
    text.remove_prefix(length);
  }
  return text;
}

// Documentation is full of `import('x')` and `for await`.
bool is_on_comment_line(std::string_view text, std::size_t position) {
  constexpr std::size_t longest_comment_line = 200;
  const std::size_t reach = std::min(position, longest_comment_line);
  const std::string_view before = text.substr(position - reach, reach);
  const std::size_t line_end = before.find_last_of("\r\n");
  if (line_end == not_found && reach < position) return false;
  std::string_view line = before.substr(line_end + 1);
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  if (line.starts_with("//")) return true;
  return (line.starts_with("/*") || (line.starts_with("* ") && !line.contains('('))) && !line.contains("*/");
}

// Whether `word` stands anywhere as a word of its own, followed by something that `accepts` takes.
bool has_keyword(std::string_view text, std::string_view word, bool (*accepts)(std::string_view)) {
  for (std::size_t at = text.find(word); at != not_found; at = text.find(word, at + 1)) {
    const std::string_view rest = text.substr(at + word.size());
    if ((at > 0 && is_word_character(text[at - 1])) || rest.empty() || is_word_character(rest.front())) continue;
    if (accepts(skip_blanks(rest)) && !is_on_comment_line(text, at)) return true;
  }
  return false;
}

bool opens_bracket(std::string_view rest) { return rest.starts_with('('); }

bool starts_generator(std::string_view rest) {
  constexpr std::string_view function = "function";
  return (rest.starts_with(function) ? skip_blanks(rest.substr(function.size())) : rest).starts_with('*');
}

bool starts_binding(std::string_view rest) {
  const auto name_length = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_character) - rest.begin());
  return name_length > 0 && skip_blanks(rest.substr(name_length)).starts_with('=');
}

bool names_a_file(std::string_view rest) {
  if (rest.starts_with('(')) rest = skip_blanks(rest.substr(1));
  if (!rest.starts_with('\'') && !rest.starts_with('"')) return false;
  const std::string_view specifier = rest.substr(1, rest.find(rest.front(), 1) - 1);
  const std::string id = "bindings/node/lib/" + std::string(specifier) + ".ts";
  return !specifier.starts_with("node:") &&
         !std::ranges::binary_search(embedded_modules(), id, {}, &EmbeddedModule::id);
}

bool has_large_number(std::string_view text) {
  constexpr int fewest_digits = 6;
  int digits = 0;
  for (const char character : text) {
    if (digits > 0 && (character == 'e' || character == 'E')) return true;
    if (character != '_') digits = std::isdigit(static_cast<unsigned char>(character)) != 0 ? digits + 1 : 0;
    if (digits == fewest_digits) return true;
  }
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{" ** ", "0**", "2**", "<<", "Math.pow", "000 *", "000*"},
      [text](std::string_view sign) { return text.contains(sign); });
}

}  // namespace

bool may_import_dynamically(std::string_view text) { return has_keyword(text, "import", opens_bracket); }

bool may_iterate_asynchronously(std::string_view text) {
  return has_keyword(text, "async", starts_generator) ||
         has_keyword(text, "for", [](std::string_view rest) { return rest.starts_with("await"); });
}

bool may_declare_using(std::string_view text) { return has_keyword(text, "using", starts_binding); }

bool may_yield_in_loop_head(std::string_view text) {
  return text.contains("yield") && has_keyword(text, "of", [](std::string_view rest) {
           return rest.substr(0, rest.find_first_of("{;\n")).contains("yield");
         });
}

bool may_await(std::string_view text) {
  return has_keyword(text, "await", [](std::string_view) { return true; });
}

bool may_count_far(std::string_view text) {
  return (has_keyword(text, "for", opens_bracket) || has_keyword(text, "while", opens_bracket)) &&
         has_large_number(text);
}

bool may_load_files(std::string_view text) {
  return has_keyword(text, "require", names_a_file) || has_keyword(text, "from", names_a_file) ||
         has_keyword(text, "import", names_a_file);
}

}  // namespace phaseloop::js
