#include "bindings/rewrite/lexer.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

namespace phaseloop::js {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string_view> lexemes_of(std::string_view source, Lexeme::Kind kind) {
  std::vector<std::string_view> texts;
  Lexer lexer(source);
  for (Lexeme lexeme = lexer.next(); lexeme.kind != Lexeme::Kind::end; lexeme = lexer.next()) {
    if (lexeme.kind == kind) texts.push_back(lexeme.text);
  }
  return texts;
}

std::vector<std::string_view> words_of(std::string_view source) { return lexemes_of(source, Lexeme::Kind::word); }
std::vector<std::string_view> literals_of(std::string_view source) { return lexemes_of(source, Lexeme::Kind::literal); }

TEST(Lexer, SkipsCommentsAndStrings) {
  EXPECT_THAT(words_of("a // b\nc /* d */ 'e\\'f' \"g\\\r\nh\" i\u00A0é"), ElementsAre("a", "c", "i", "é"));
}

TEST(Lexer, TellsPropertiesFromWords) { EXPECT_THAT(words_of("a.b?.c(...d)"), ElementsAre("a", "d")); }

TEST(Lexer, EntersTheSubstitutionsOfTemplates) {
  EXPECT_THAT(words_of("`a${ {b: `c${d}`} }\\${e}${/`/}` f"), ElementsAre("b", "d", "f"));
}

TEST(Lexer, FindsRegularExpressions) {
  for (const std::string before : {"", "a = ", "return ", "if (a()) ", "for await (a of b) ", "{} ", "f("}) {
    const std::string source = before + "/['/]\\//g";
    EXPECT_THAT(literals_of(source), ElementsAre("/['/]\\//g")) << source;
  }
}

TEST(Lexer, FindsDivisions) {
  for (const std::string before : {"a", "f()", "a[b]", "a++", "a.return", "a.if(b)"}) {
    const std::string source = before + " / b / c";
    EXPECT_THAT(literals_of(source), IsEmpty()) << source;
  }
  EXPECT_THAT(literals_of("1. / b / `c` / d / e"), ElementsAre("1.", "`c`"));
}

TEST(Lexer, EndsOnAnyText) {
  constexpr std::string_view alphabet = "/*\\'\"`${}()[].+a1 \n\xC2\xA0";
  std::mt19937 random(testing::UnitTest::GetInstance()->random_seed());
  for (int trial = 0; trial < 5000; ++trial) {
    std::string source(random() % 12, ' ');
    for (char& character : source) character = alphabet[random() % alphabet.size()];
    Lexer lexer(source);
    for (Lexeme lexeme = lexer.next(); lexeme.kind != Lexeme::Kind::end; lexeme = lexer.next()) {
      ASSERT_FALSE(lexeme.text.empty()) << source;
      ASSERT_LE(lexeme.end(), source.size()) << source;
    }
  }
}

}  // namespace
}  // namespace phaseloop::js
