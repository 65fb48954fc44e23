#include "app/cli/text.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace phaseloop::app {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Text, SpellsOutWhatATerminalWouldObey) {
  EXPECT_EQ(escape_controls("a\x1b[2Jb\r\n"), "a\\x1b[2Jb\\r\\n");
  EXPECT_EQ(escape_controls("\xc2\x9b"), "\\x9b");
  EXPECT_EQ(escape_controls(std::string{'\xe2', '\x80', '\xae'}), "\\u202e");
  EXPECT_EQ(escape_controls("é → 日本"), "é → 日本");
}

TEST(Text, MeasuresWideAndCombiningCharacters) {
  EXPECT_EQ(display_width(""), 0);
  EXPECT_EQ(display_width("abc"), 3);
  EXPECT_EQ(display_width("日本語"), 6);
  EXPECT_EQ(display_width("e\u0301"), 1);
  EXPECT_EQ(display_width("🎉"), 2);
  EXPECT_EQ(pad("日本", 6), "日本  ");
}

TEST(Text, WrapsAtSpaces) {
  EXPECT_THAT(wrap("one two three overlong", 7), ElementsAre("one two", "three", "overlong"));
}

TEST(Text, SplitsLines) {
  EXPECT_THAT(split_lines(""), IsEmpty());
  EXPECT_THAT(split_lines("a\n\nb\n"), ElementsAre("a", "", "b"));
  EXPECT_THAT(split_lines("a\nb"), ElementsAre("a", "b"));
}

TEST(Text, QuotesForTheShell) {
  EXPECT_EQ(shell_quote("docs/a.js"), "docs/a.js");
  EXPECT_EQ(shell_quote("it's $HOME"), "'it'\\''s $HOME'");
  EXPECT_EQ(shell_quote(""), "''");
}

}  // namespace
}  // namespace phaseloop::app
