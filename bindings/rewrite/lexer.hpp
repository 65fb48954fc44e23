#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace phaseloop::js {

struct Lexeme {
  // A `word` is a name or a keyword. A template is a `literal` for each stretch of text around its substitutions.
  // A `sign` is one character, but for `++`, `--` and `...`.
  enum class Kind : std::uint8_t { word, property, literal, sign, end };

  Kind kind = Kind::end;
  std::string_view text;
  std::size_t offset = 0;

  [[nodiscard]] bool is_word(std::string_view word) const { return kind == Kind::word && text == word; }
  [[nodiscard]] bool is_sign(std::string_view sign) const { return kind == Kind::sign && text == sign; }
  [[nodiscard]] std::size_t end() const { return offset + text.size(); }
};

// Splits JavaScript without parsing it, to find a construct in a source that is too large to parse. It takes any
// bytes. It tells a regular expression from a division by what came before, which errs only on such code as `{} / a /
// b`.
class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  // Skips white space and comments.
  Lexeme next();

 private:
  enum class Bracket : std::uint8_t { plain, condition, substitution };

  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }
  [[nodiscard]] std::string_view rest() const { return source_.substr(at_); }
  [[nodiscard]] bool expects_operand() const;

  void skip_blanks();
  Lexeme::Kind scan();
  void scan_word();
  void scan_string();
  void scan_template_text();
  bool scan_regular_expression();
  Lexeme::Kind scan_sign();

  std::string_view source_;
  std::size_t at_ = 0;
  Lexeme previous_;
  // Whether the next `(` is that of an `if`, `for`, `while` or `with`.
  bool condition_follows_ = false;
  // Anywhere but in the head of a loop, `of` is a name, and minifiers use it.
  bool after_loops_of_ = false;
  std::vector<Bracket> open_;
  Bracket last_closed_ = Bracket::plain;
};

}  // namespace phaseloop::js
