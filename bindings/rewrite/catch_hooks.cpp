#include "bindings/rewrite/catch_hooks.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "bindings/rewrite/lexer.hpp"

namespace phaseloop::js {
namespace {

// Every hook lies between two of these, so that it can be taken out again.
constexpr std::string_view hook_border = "/*@phaseloop*/";

bool compiles_source(const Lexeme& callee) { return callee.is_word("eval") || callee.is_word("Function"); }

std::string hook_call(std::string_view name) { return std::string(catch_hook_name) + "(" + std::string(name) + ")"; }

class HookFinder {
 public:
  explicit HookFinder(std::string_view source) : lexer_(source), next_(lexer_.next()) {}

  std::vector<CatchHook> find() && {
    for (advance(); current_.kind != Lexeme::Kind::end; advance()) {
      if (current_.is_sign("{") || current_.is_sign("(")) open_.push_back({.before = previous_, .opening = current_});
      if ((current_.is_sign("}") || current_.is_sign(")")) && !open_.empty()) close_bracket();
    }
    std::ranges::stable_sort(hooks_, {}, &CatchHook::offset);
    return std::move(hooks_);
  }

 private:
  struct OpenBracket {
    Lexeme before;
    Lexeme opening;
    // For the parameter of a catch clause, where the block of its `try` starts. A method named `catch` has none.
    std::optional<std::size_t> try_block;
  };

  void advance() { previous_ = std::exchange(current_, std::exchange(next_, lexer_.next())); }

  void close_bracket() {
    const OpenBracket bracket = open_.back();
    open_.pop_back();
    if (bracket.try_block) {
      hook_clause(*bracket.try_block, bracket.before.offset);
    } else if (bracket.before.is_word("try") && next_.is_word("catch")) {
      advance();
      if (!next_.is_sign("(")) return;
      advance();
      open_.push_back({.before = previous_, .opening = current_, .try_block = bracket.opening.offset});
    } else if (bracket.opening.is_sign("(") && compiles_source(bracket.before) && !next_.is_sign("{")) {
      add(bracket.opening.end(), std::string("...") + source_hook_name + "(");
      add(current_.offset, ")");
    }
  }

  // At the end of its parameter.
  void hook_clause(std::size_t try_block, std::size_t keyword) {
    if (!next_.is_sign("{")) return;
    if (previous_.kind == Lexeme::Kind::word) {
      // `void` leaves the completion value of a script alone.
      add(next_.end(), "void " + hook_call(previous_.text) + ";");
    } else {
      // A pattern reads the error before the clause's body runs, so an inner `try` catches it first.
      add(try_block, "{try");
      add(keyword, "catch(e){throw " + hook_call("e") + "}}");
    }
  }

  void add(std::size_t offset, std::string_view code) {
    hooks_.push_back({.offset = offset, .text = std::string(hook_border).append(code).append(hook_border)});
  }

  Lexer lexer_;
  Lexeme previous_;
  Lexeme current_;
  Lexeme next_;
  std::vector<OpenBracket> open_;
  std::vector<CatchHook> hooks_;
};

std::size_t count_code_points(std::string_view text) {
  const auto starts_one = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_one));
}

}  // namespace

std::vector<CatchHook> find_catch_hooks(std::string_view source) {
  if (!source.contains("catch") && !source.contains("eval(") && !source.contains("Function(")) return {};
  return HookFinder(source).find();
}

std::string with_catch_hooks(std::string_view source, std::span<const CatchHook> hooks) {
  std::string hooked;
  std::size_t copied = 0;
  for (const auto& [offset, text] : hooks) {
    hooked.append(source.substr(copied, offset - copied)).append(text);
    copied = offset;
  }
  return hooked.append(source.substr(copied));
}

std::string without_catch_hooks(std::string_view text) {
  std::string plain;
  while (true) {
    const std::size_t start = text.find(hook_border);
    const std::size_t end =
        start == std::string_view::npos ? start : text.find(hook_border, start + hook_border.size());
    if (end == std::string_view::npos) return plain.append(text);
    plain.append(text.substr(0, start));
    text.remove_prefix(end + hook_border.size());
  }
}

std::size_t column_without_hooks(std::string_view source, std::span<const CatchHook> hooks, std::string_view line,
                                 std::size_t column) {
  auto counted = static_cast<std::size_t>(line.data() - source.data());
  const std::size_t line_end = counted + line.size();
  std::size_t hook_column = 1;
  for (const auto& [offset, text] : hooks) {
    if (offset < counted) continue;
    if (offset > line_end) break;
    hook_column += count_code_points(source.substr(counted, offset - counted));
    counted = offset;
    if (column <= hook_column) break;
    column -= std::min(count_code_points(text), column - hook_column);
  }
  return column;
}

}  // namespace phaseloop::js
