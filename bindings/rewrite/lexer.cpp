#include "bindings/rewrite/lexer.hpp"

#include <algorithm>
#include <array>

namespace phaseloop::js {
namespace {

constexpr auto keywords_before_operand =
    std::to_array<std::string_view>({"await", "case", "default", "delete", "do", "else", "in", "instanceof", "new",
                                     "return", "throw", "typeof", "void", "yield"});
constexpr auto keywords_before_condition = std::to_array<std::string_view>({"for", "if", "while", "with"});

// The no-break space, the line and paragraph separators, and the byte order mark.
constexpr auto wide_blanks = std::to_array<std::string_view>({"\u00A0", "\u2028", "\u2029", "\uFEFF"});

bool is_wide(char character) { return static_cast<unsigned char>(character) >= 0x80; }

bool is_decimal_digit(char character) { return character >= '0' && character <= '9'; }

bool is_line_end(char character) { return character == '\n' || character == '\r'; }

bool can_be_in_word(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         is_decimal_digit(character) || character == '_' || character == '$' || character == '#' || character == '\\' ||
         is_wide(character);
}

// Zero if `text` starts with none.
std::size_t length_of_wide_blank(std::string_view text) {
  for (const std::string_view blank : wide_blanks) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

}  // namespace

Lexeme Lexer::next() {
  skip_blanks();
  const std::size_t start = at_;
  const Lexeme::Kind kind = scan();
  at_ = std::min(at_, source_.size());
  const Lexeme lexeme{.kind = kind, .text = source_.substr(start, at_ - start), .offset = start};
  after_loops_of_ = lexeme.is_word("of") && !open_.empty() && open_.back() == Bracket::condition && !expects_operand();
  previous_ = lexeme;
  if (!previous_.is_word("await")) {
    condition_follows_ = kind == Lexeme::Kind::word && std::ranges::contains(keywords_before_condition, previous_.text);
  }
  return previous_;
}

bool Lexer::expects_operand() const {
  switch (previous_.kind) {
    case Lexeme::Kind::word:
      return after_loops_of_ || std::ranges::contains(keywords_before_operand, previous_.text);
    case Lexeme::Kind::property:
      return false;
    case Lexeme::Kind::literal:
      return previous_.text.ends_with("${");
    case Lexeme::Kind::sign:
      if (previous_.text == ")") return last_closed_ == Bracket::condition;
      return previous_.text != "]" && previous_.text != "++" && previous_.text != "--";
    case Lexeme::Kind::end:
      break;
  }
  return true;
}

void Lexer::skip_blanks() {
  while (at_ < source_.size()) {
    const char first = peek();
    if (first == ' ' || (first >= '\t' && first <= '\r')) {
      ++at_;
    } else if (first == '/' && peek(1) == '/') {
      while (at_ < source_.size() && !is_line_end(peek())) ++at_;
    } else if (first == '/' && peek(1) == '*') {
      at_ = std::min(source_.find("*/", at_ + 2), source_.size() - 2) + 2;
    } else if (is_wide(first) && length_of_wide_blank(rest()) > 0) {
      at_ += length_of_wide_blank(rest());
    } else {
      return;
    }
  }
}

Lexeme::Kind Lexer::scan() {
  if (at_ == source_.size()) return Lexeme::Kind::end;
  const char first = peek();
  if (is_decimal_digit(first)) {
    while (peek() == '.' || (can_be_in_word(peek()) && !is_wide(peek()))) ++at_;
  } else if (can_be_in_word(first)) {
    scan_word();
    return previous_.is_sign(".") ? Lexeme::Kind::property : Lexeme::Kind::word;
  } else if (first == '"' || first == '\'') {
    scan_string();
  } else if (first == '`') {
    scan_template_text();
  } else if (first != '/' || !expects_operand() || !scan_regular_expression()) {
    return scan_sign();
  }
  return Lexeme::Kind::literal;
}

void Lexer::scan_word() {
  while (can_be_in_word(peek()) && (!is_wide(peek()) || length_of_wide_blank(rest()) == 0)) ++at_;
}

// One that is left open ends with its line, so that a wrong guess does not spread.
void Lexer::scan_string() {
  const char quote = source_[at_++];
  while (at_ < source_.size() && !is_line_end(peek())) {
    const char character = source_[at_++];
    if (character == quote) return;
    if (character == '\\') at_ += peek() == '\r' && peek(1) == '\n' ? 2 : 1;
  }
}

// From a backtick or the end of a substitution, to the next of either.
void Lexer::scan_template_text() {
  ++at_;
  while (at_ < source_.size()) {
    const char character = source_[at_++];
    if (character == '`') return;
    if (character == '\\') ++at_;
    if (character == '$' && peek() == '{') {
      ++at_;
      open_.push_back(Bracket::substitution);
      return;
    }
  }
}

// False if none ends on this line.
bool Lexer::scan_regular_expression() {
  bool in_class = false;
  for (std::size_t end = at_ + 1; end < source_.size() && !is_line_end(source_[end]); ++end) {
    const char character = source_[end];
    if (character == '\\') ++end;
    if (character == '[' || character == ']') in_class = character == '[';
    if (character == '/' && !in_class) {
      at_ = end + 1;
      scan_word();
      return true;
    }
  }
  return false;
}

Lexeme::Kind Lexer::scan_sign() {
  const char sign = peek();
  if (sign == '(' || sign == '{') open_.push_back(condition_follows_ ? Bracket::condition : Bracket::plain);
  if ((sign == ')' || sign == '}') && !open_.empty()) {
    last_closed_ = open_.back();
    open_.pop_back();
    if (last_closed_ == Bracket::substitution) {
      scan_template_text();
      return Lexeme::Kind::literal;
    }
  }
  if ((sign == '+' || sign == '-') && peek(1) == sign) ++at_;
  at_ += sign == '.' && rest().starts_with("...") ? 3 : 1;
  return Lexeme::Kind::sign;
}

}  // namespace phaseloop::js
