// Three kinds of cut leave any code valid, whatever its brackets stand for: all that is between two braces, a whole
// statement or class member, and what is between two commas.
#include "bindings/rewrite/excerpt.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>

#include "bindings/rewrite/lexer.hpp"

namespace phaseloop::js {
namespace {

// A cut's number stands between these. rewriting.ts knows the first too.
constexpr std::string_view cut_opening = "/*@phaseloop-cut ";
constexpr std::string_view cut_closing = "*/";

// After a `;` or a `}`, any other word begins a statement.
constexpr auto words_that_continue = std::to_array<std::string_view>(
    {"as", "assert", "catch", "else", "finally", "from", "in", "instanceof", "of", "while", "with"});

class CutFinder {
 public:
  CutFinder(std::string_view source, const Excerpt::Judge& judge) : source_(source), judge_(judge) {}

  // False if the brackets do not pair up.
  bool find() {
    Lexer lexer(source_);
    for (Lexeme lexeme = lexer.next(); lexeme.kind != Lexeme::Kind::end; lexeme = lexer.next()) {
      if (!take(lexeme)) return false;
      previous_ = lexeme;
    }
    return groups_.size() == 1;
  }

  [[nodiscard]] bool has_matter() const { return groups_.front().inside.is_needed; }
  std::vector<std::string_view> take_cuts() { return std::move(cuts_); }

 private:
  // Code that may be cut once its end is known, in place of the cuts made within it.
  struct Stretch {
    std::size_t start = 0;
    std::size_t cuts_before = 0;
    bool is_needed = false;
  };

  // The whole source, or what is between two brackets or in a template's substitution.
  struct Group {
    char closer = '}';
    Stretch inside;
    // The first statement and the first element of each are never cut.
    Stretch statement{.is_needed = true};
    Stretch element{.is_needed = true};
    bool is_empty = true;
    // Where the first statement is a directive, the passes look for the second.
    bool keeps_next_statement = false;
    bool is_verbatim = false;
    bool in_async = false;
    // These tell of the current statement or element.
    bool has_loop = false;
    bool has_async = false;
    bool in_construct = false;
  };

  bool take(const Lexeme& lexeme) {
    const char first = lexeme.text.front();
    const bool is_sign = lexeme.kind == Lexeme::Kind::sign;
    if (is_sign && (first == ')' || first == ']' || first == '}')) return close(first, lexeme.offset);
    if (!is_sign && first == '}') {
      if (!close('`', lexeme.offset)) return false;
    } else {
      note_beginning(lexeme);
    }
    if (lexeme.kind == Lexeme::Kind::word) take_word(lexeme);
    if (lexeme.kind == Lexeme::Kind::literal && lexeme.text.ends_with("${")) open('`', lexeme.end());
    if (is_sign) take_sign(first, lexeme.end());
    return true;
  }

  void note_beginning(const Lexeme& lexeme) {
    Group& group = groups_.back();
    if (std::exchange(group.is_empty, false)) {
      group.keeps_next_statement = lexeme.kind == Lexeme::Kind::literal;
    } else if (previous_.is_sign(",")) {
      // The body of a loop without braces goes on past a comma.
      if (group.has_loop) return;
      cut_unless_needed(group.element, lexeme.offset);
      group.element = stretch_from(lexeme.offset);
      group.has_async = group.in_construct = false;
    } else if (group.closer == '}' && begins_statement(lexeme)) {
      cut_unless_needed(group.statement, lexeme.offset);
      group.statement = stretch_from(lexeme.offset);
      group.statement.is_needed = std::exchange(group.keeps_next_statement, false);
      group.element.is_needed = true;
      group.has_loop = group.has_async = group.in_construct = false;
    }
  }

  [[nodiscard]] bool begins_statement(const Lexeme& lexeme) const {
    return lexeme.kind == Lexeme::Kind::word && (previous_.is_sign(";") || previous_.is_sign("}")) &&
           !std::ranges::contains(words_that_continue, lexeme.text);
  }

  void take_word(const Lexeme& word) {
    Group& group = groups_.back();
    if (word.text == "async") group.has_async = true;
    if (word.text == "for" || word.text == "while") group.has_loop = true;
    const Need need = judge_({.text = word.text, .rest = source_.substr(word.end()), .in_async = group.in_async});
    if (need == Need::nothing) return;
    mark_needed(group);
    if (need == Need::construct) group.in_construct = true;
    if (need == Need::block) {
      group.is_verbatim = true;
      cuts_.resize(group.inside.cuts_before);
    }
  }

  void take_sign(char sign, std::size_t end) {
    if (sign == '(') open(')', end);
    if (sign == '[') open(']', end);
    if (sign == '{') open('}', end);
    if (sign == ';') groups_.back().element.is_needed = true;
  }

  void open(char closer, std::size_t start) {
    const Group& outer = groups_.back();
    groups_.push_back({.closer = closer,
                       .inside = stretch_from(start),
                       .is_verbatim = outer.is_verbatim || outer.in_construct,
                       .in_async = outer.in_async || outer.has_async});
  }

  bool close(char closer, std::size_t end) {
    const Group group = groups_.back();
    if (groups_.size() == 1 || group.closer != closer) return false;
    if (closer == '}' && !group.is_empty) cut_unless_needed(group.inside, end);
    groups_.pop_back();
    if (group.inside.is_needed) mark_needed(groups_.back());
    if (closer == '}') groups_.back().in_construct = false;
    return true;
  }

  static void mark_needed(Group& group) {
    group.inside.is_needed = group.statement.is_needed = group.element.is_needed = true;
  }

  [[nodiscard]] Stretch stretch_from(std::size_t start) const { return {.start = start, .cuts_before = cuts_.size()}; }

  void cut_unless_needed(const Stretch& stretch, std::size_t end) {
    if (stretch.is_needed || groups_.back().is_verbatim) return;
    cuts_.resize(stretch.cuts_before);
    std::size_t start = stretch.start;
    if (!cuts_.empty() && cuts_.back().data() + cuts_.back().size() == source_.data() + start) {
      start -= cuts_.back().size();
      cuts_.pop_back();
    }
    cuts_.push_back(source_.substr(start, end - start));
  }

  std::string_view source_;
  const Excerpt::Judge& judge_;
  Lexeme previous_;
  std::vector<Group> groups_{Group{}};
  std::vector<std::string_view> cuts_;
};

}  // namespace

std::optional<Excerpt> Excerpt::of(std::string_view source, const Judge& judge) {
  CutFinder finder(source, judge);
  if (!finder.find() || (finder.has_matter() && source.contains(cut_opening))) return std::nullopt;
  return Excerpt(source, finder.take_cuts(), finder.has_matter());
}

std::string Excerpt::text() const {
  std::string text;
  std::size_t copied = 0;
  for (std::size_t index = 0; index < cuts_.size(); ++index) {
    const auto start = static_cast<std::size_t>(cuts_[index].data() - source_.data());
    text.append(source_.substr(copied, start - copied));
    text.append(cut_opening).append(std::to_string(index)).append(cut_closing);
    copied = start + cuts_[index].size();
  }
  return text.append(source_.substr(copied));
}

std::string Excerpt::restore(std::string_view edited) const {
  std::string whole;
  whole.reserve(source_.size() + edited.size());
  for (std::size_t at = 0; (at = edited.find(cut_opening)) != std::string_view::npos;) {
    std::size_t index = 0;
    std::from_chars(edited.data() + at + cut_opening.size(), edited.data() + edited.size(), index);
    whole.append(edited.substr(0, at)).append(cuts_.at(index));
    edited.remove_prefix(edited.find(cut_closing, at) + cut_closing.size());
  }
  whole.append(edited);
  return whole;
}

}  // namespace phaseloop::js
