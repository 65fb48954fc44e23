#include "bindings/flaky/test_file.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

namespace phaseloop::js {
namespace {

bool is_name_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' || character == '$' ||
         static_cast<unsigned char>(character) >= 0x80;
}

bool is_quoted_in(std::string_view source, std::string_view name) {
  const auto quoted = [&](char quote) { return source.contains(quote + std::string(name) + quote); };
  return quoted('\'') || quoted('"');
}

// As a statement whose first argument is a title, or with a modifier: `it('…'`, `test.each(`.
bool calls_with_title(std::string_view source, std::string_view name) {
  static constexpr std::array modifiers{".each", ".only", ".skip", ".concurrent", ".todo"};
  for (std::size_t at = source.find(name); at != std::string_view::npos; at = source.find(name, at + 1)) {
    if (at > 0 && (is_name_character(source[at - 1]) || source[at - 1] == '.') &&
        !source.substr(0, at).ends_with("\uFEFF"))
      continue;
    std::string_view rest = source.substr(at + name.size());
    if (std::ranges::any_of(modifiers, [rest](const char* modifier) { return rest.starts_with(modifier); }))
      return true;
    if (!rest.starts_with('(')) continue;
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t\r\n", 1)));
    if (rest.starts_with('\'') || rest.starts_with('"') || rest.starts_with('`')) return true;
  }
  return false;
}

bool declares(std::string_view source, std::string_view name) {
  return std::ranges::any_of(std::array{"function ", "const ", "let ", "var "}, [&](const char* keyword) {
    const std::string declaration = keyword + std::string(name);
    for (std::size_t at = source.find(declaration); at != std::string_view::npos;
         at = source.find(declaration, at + 1)) {
      const std::size_t end = at + declaration.size();
      if (end < source.size() && !is_name_character(source[end])) return true;
    }
    return false;
  });
}

}  // namespace

bool looks_like_tests(std::string_view source) {
  return std::ranges::any_of(std::array{"node:test", "vitest", "@jest/globals"},
                             [source](const char* runner) { return is_quoted_in(source, runner); }) ||
         std::ranges::any_of(std::array{"describe", "it", "test"}, [source](const char* name) {
           return calls_with_title(source, name) && !declares(source, name);
         });
}

}  // namespace phaseloop::js
