#include "app/cli/pasted.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <optional>

#include "app/cli/text.hpp"
#include "bindings/rewrite/bytecode.hpp"
#include "bindings/rewrite/lexer.hpp"
#include "bindings/rewrite/tools.hpp"

namespace phaseloop::app {
namespace {

constexpr int no_faulty_line = INT_MAX;

std::string_view from_first_sign(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

bool is_markdown_fence(std::string_view line) {
  return from_first_sign(line).starts_with("```") || from_first_sign(line).starts_with("~~~");
}

bool opens_code(std::string_view fence) {
  constexpr std::array<std::string_view, 13> languages = {"",    "js", "javascript", "jsx", "mjs",  "cjs", "node",
                                                          "mts", "ts", "typescript", "tsx", "html", "cts"};
  fence.remove_prefix(std::min(fence.find_first_not_of(" \t`~"), fence.size()));
  std::string language(fence.substr(0, fence.find_first_of(" \t\r,{")));
  for (char& letter : language)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return std::ranges::contains(languages, language);
}

// The first block of code, with an empty line for each line before it. A later block is usually its output.
std::optional<std::string> first_fenced_code(std::string_view text) {
  std::string code;
  bool in_block = false;
  bool in_code = false;
  for (const std::string_view line : split_lines(text)) {
    if (is_markdown_fence(line)) {
      if (in_code) break;
      in_block = !in_block;
      in_code = in_block && opens_code(line);
    } else if (in_code) {
      code += line;
    }
    code += '\n';
  }
  return in_code ? std::optional(code) : std::nullopt;
}

// After `Example:` or at the very start, fences parse as a chain of templates, which no one would write.
bool has_fence_among_code(std::string_view text) {
  js::Lexer lexer(text);
  for (js::Lexeme lexeme = lexer.next(); lexeme.kind != js::Lexeme::Kind::end; lexeme = lexer.next()) {
    if (is_markdown_fence(text.substr(lexeme.offset))) return true;
  }
  return false;
}

bool is_javascript(std::string_view text) {
  const std::string code = (text.starts_with("#!") ? "//" : "") + std::string(text);
  return js::compile_to_bytecode("(function () {" + code + "\n})", "pasted", false) ||
         js::compile_to_bytecode(code, "pasted", true);
}

// `new Promise<number>(f)` parses as JavaScript too, as two comparisons that no one would write so.
bool has_type_argument(std::string_view text) {
  if (!text.contains(">(")) return false;
  js::Lexer lexer(text);
  std::array<js::Lexeme, 5> last;
  for (js::Lexeme lexeme = lexer.next(); lexeme.kind != js::Lexeme::Kind::end; lexeme = lexer.next()) {
    std::shift_left(last.begin(), last.end(), 1);
    last.back() = lexeme;
    const auto& [callee, open, type, close, call] = last;
    if (open.is_sign("<") && type.kind == js::Lexeme::Kind::word && close.is_sign(">") && call.is_sign("(") &&
        callee.end() + type.text.size() + 2 == call.offset) {
      return true;
    }
  }
  return false;
}

int first_faulty_line(std::string_view text, std::string_view extension) {
  int furthest = 0;
  for (const std::string_view kind : {"module", "commonjs"}) {
    const std::string fault = js::describe_syntax_error(text, "pasted" + std::string(extension), kind);
    if (fault.empty()) return no_faulty_line;
    int line = 0;
    std::from_chars(fault.data(), fault.data() + fault.size(), line);
    furthest = std::max(furthest, line);
  }
  return furthest;
}

struct Language {
  std::string_view extension;
  bool parses = true;
};

// Code with a fault counts as the language in which it gets furthest, whose error is the one to report.
Language language_of(std::string_view text) {
  if (from_first_sign(text).starts_with('<')) return {.extension = ".html"};
  if (is_javascript(text)) return {.extension = has_type_argument(text) ? ".ts" : ""};
  Language best{.parses = false};
  int furthest = 0;
  for (const std::string_view extension : {"", ".ts", ".tsx"}) {
    const int line = first_faulty_line(text, extension);
    if (line == no_faulty_line) return {.extension = extension};
    if (line > furthest) best.extension = extension;
    furthest = std::max(furthest, line);
  }
  return best;
}

}  // namespace

PastedCode understand_pasted(std::string_view text) {
  if (constexpr std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark)) text.remove_prefix(mark.size());
  auto fenced = text.contains("```") || text.contains("~~~") ? first_fenced_code(text) : std::nullopt;
  // A comment, a template or a page may hold a fence.
  if (!fenced || from_first_sign(text).starts_with('<') || !has_fence_among_code(text)) {
    const Language language = language_of(text);
    if (!fenced || language.parses) return {.source = std::string(text), .extension = language.extension};
  }
  const std::string_view extension = language_of(*fenced).extension;
  return {.source = std::move(*fenced), .extension = extension};
}

}  // namespace phaseloop::app
