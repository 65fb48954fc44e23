#include "bindings/rewrite/needed_words.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <utility>

#include "bindings/rewrite/lexer.hpp"

namespace phaseloop::js {
namespace {

bool is_followed_by(const WordInSource& word, std::initializer_list<std::string_view> texts) {
  Lexer lexer(word.rest);
  return std::ranges::all_of(texts, [&lexer](std::string_view text) { return lexer.next().text == text; });
}

bool is_using_declaration(const WordInSource& word) {
  Lexer lexer(word.rest);
  return lexer.next().kind == Lexeme::Kind::word && lexer.next().is_sign("=");
}

// Takes the brackets that come next. `visit` hears of each lexeme in them, with its depth from 1, and may end the walk.
template <typename Visit>
bool all_in_brackets(Lexer& lexer, Visit visit) {
  for (int depth = 1;;) {
    const Lexeme lexeme = lexer.next();
    if (lexeme.is_sign("(") || lexeme.is_sign("{")) ++depth;
    if (lexeme.is_sign(")") || lexeme.is_sign("}")) --depth;
    if (depth == 0) return true;
    if (lexeme.kind == Lexeme::Kind::end || !visit(lexeme, depth)) return false;
  }
}

bool suspends_in_head(const WordInSource& loop) {
  Lexer lexer(loop.rest);
  return lexer.next().is_sign("(") && !all_in_brackets(lexer, [](const Lexeme& lexeme, int /*depth*/) {
           return !lexeme.is_word("yield") && !lexeme.is_word("await");
         });
}

// Whether its test, its update and its block hold nothing but names, numbers, operators and Math.
bool may_only_count(const WordInSource& loop) {
  bool in_initializer = loop.text == "for";
  Lexeme previous;
  const auto is_arithmetic = [&](const Lexeme& lexeme, int depth) {
    if (in_initializer) {
      in_initializer = depth > 1 || !lexeme.is_sign(";");
      return true;
    }
    const Lexeme before = std::exchange(previous, lexeme);
    if (lexeme.kind == Lexeme::Kind::literal) return std::isdigit(static_cast<unsigned char>(lexeme.text[0])) != 0;
    if (before.kind != Lexeme::Kind::word || before.text == "Math") return true;
    return !lexeme.is_sign(".") && !lexeme.is_sign("[");
  };
  Lexer lexer(loop.rest);
  if (!lexer.next().is_sign("(") || !all_in_brackets(lexer, is_arithmetic) || in_initializer) return false;
  return !lexer.next().is_sign("{") || all_in_brackets(lexer, is_arithmetic);
}

class PassNeeds {
 public:
  PassNeeds(std::string_view passes, bool is_module)
      : is_module_(is_module),
        imports_(passes.contains("dynamicImport")),
        iterates_(passes.contains("forAwait")),
        hoists_(passes.contains("yieldInLoopHead")),
        disposes_(passes.contains("using")),
        counts_(passes.contains("countingLoops")),
        carries_context_(passes.contains("asyncContext")),
        probes_awaits_(passes.contains("awaitProbes")),
        probes_entries_(passes.contains("entryProbes")) {}

  Need operator()(const WordInSource& word) const {
    if (probes_entries_ || (disposes_ && word.text == "using" && is_using_declaration(word))) return Need::block;
    if (begins_construct(word)) return Need::construct;
    return is_edited(word) ? Need::word : Need::nothing;
  }

 private:
  [[nodiscard]] bool begins_construct(const WordInSource& word) const {
    if (word.text == "async") {
      return iterates_ && (is_followed_by(word, {"*"}) || is_followed_by(word, {"function", "*"}));
    }
    if (word.text == "for" && hoists_ && suspends_in_head(word)) return true;
    return counts_ && (word.text == "for" || word.text == "while") && may_only_count(word);
  }

  [[nodiscard]] bool is_edited(const WordInSource& word) const {
    if (word.text == "import") return imports_ && is_followed_by(word, {"("});
    if (word.text == "for") return iterates_ && is_followed_by(word, {"await"});
    if (word.text == "await") return carries_context_;
    if (word.text == "try") return carries_context_ && (word.in_async || is_module_);
    return word.text == "function" && probes_awaits_ && word.in_async;
  }

  bool is_module_;
  bool imports_;
  bool iterates_;
  bool hoists_;
  bool disposes_;
  bool counts_;
  bool carries_context_;
  bool probes_awaits_;
  bool probes_entries_;
};

}  // namespace

Excerpt::Judge needs_of_passes(std::string_view passes, bool is_module) { return PassNeeds(passes, is_module); }

Need need_for_top_level_await(const WordInSource& word) { return word.text == "await" ? Need::word : Need::nothing; }

// The patterns are those of cjs-module-lexer.
Need need_for_commonjs_exports(const WordInSource& word) {
  if (word.text == "module") return is_followed_by(word, {".", "exports", "=", "{"}) ? Need::construct : Need::word;
  if (word.text == "exports" || word.text == "require") return Need::word;
  const bool may_define =
      word.text == "Object" && (is_followed_by(word, {".", "defineProperty"}) || is_followed_by(word, {".", "keys"}));
  return may_define ? Need::construct : Need::nothing;
}

}  // namespace phaseloop::js
