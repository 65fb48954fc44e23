#include "app/analysis/lessons/lesson.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace phaseloop::app {
namespace {

using testing::ElementsAre;

std::string lesson_error(std::string_view markdown) { return parse_lesson("id", markdown).error_or("no error"); }

TEST(Lesson, HasATitleAScriptAndTheTextAroundIt) {
  const Lesson lesson =
      parse_lesson("id", "\n# Two  \n\nOne.\n\nTwo.\n\n```mjs node10, node\n a\n\nb\n```\n\nEnd.").value();
  EXPECT_EQ(lesson.title, "Two");
  EXPECT_EQ(lesson.introduction, "One.\n\nTwo.");
  EXPECT_EQ(lesson.source, " a\n\nb\n");
  EXPECT_EQ(lesson.conclusion, "End.");
  EXPECT_EQ(lesson.script_name(), "id.mjs");
  EXPECT_THAT(lesson.hosts, ElementsAre("node10", "node"));
}

TEST(Lesson, IsAboutNodeUnlessItSaysOtherwise) {
  const Lesson lesson = parse_lesson("id", "# T\n```javascript\n```").value();
  EXPECT_THAT(lesson.hosts, ElementsAre("node"));
  EXPECT_EQ(lesson.script_name(), "id.js");
}

TEST(Lesson, ReadsAlikeWithPastedNoBreakSpaces) {
  const Lesson lesson = parse_lesson("id", "#\u00A0T\n```js\u00A0node10\nb\n```").value();
  EXPECT_EQ(lesson.title, "T");
  EXPECT_THAT(lesson.hosts, ElementsAre("node10"));
}

TEST(Lesson, ReadsAlikeWhenSavedOnWindows) {
  const Lesson lesson = parse_lesson("id", "\xEF\xBB\xBF# T\r\nA\r\n```js node\r\nb\r\n```\r\nC\r\n").value();
  EXPECT_EQ(lesson.title, "T");
  EXPECT_EQ(lesson.introduction, "A");
  EXPECT_EQ(lesson.source, "b\n");
  EXPECT_EQ(lesson.conclusion, "C");
  EXPECT_THAT(lesson.hosts, ElementsAre("node"));
}

TEST(Lesson, SaysWhatIsWrongAndWhere) {
  EXPECT_EQ(lesson_error(""), "line 1: a lesson starts with its title, as in '# Timers'");
  EXPECT_EQ(lesson_error("\nText"), "line 2: a lesson starts with its title, as in '# Timers'");
  EXPECT_EQ(lesson_error("# T"), "a lesson needs a script, between the lines '```js' and '```'");
  EXPECT_EQ(lesson_error("# T\n```js\na"), "line 2: the script has no closing '```'");
  EXPECT_EQ(lesson_error("# T\n```js\n```js\n```"), "line 2: the script has no closing '```'");
  EXPECT_EQ(lesson_error("# T\n```js\n```\n```js\n```"), "line 4: a lesson has only one script");
  EXPECT_EQ(lesson_error("# T\n```\n```"), "line 2: the script's language must be js, cjs, mjs or ts");
  EXPECT_EQ(lesson_error(std::string("\xFF\xFE#\0", 4)), "a lesson must be saved as UTF-8 text");
  EXPECT_EQ(lesson_error(std::string(max_lesson_bytes + 1, ' ')), "a lesson may be at most 1 MB");
}

}  // namespace
}  // namespace phaseloop::app
