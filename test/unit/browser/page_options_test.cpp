#include "phases/browser/page_options.hpp"

#include <gmock/gmock.h>

namespace phaseloop::browser {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

auto inputs_from(const std::vector<std::string>& texts) { return parse_inputs(texts); }

TEST(BrowserInputs, HaveAnActionAnArgumentAndATime) {
  EXPECT_THAT(inputs_from({" click ul > li[title='a b'] @1.5s ", "hide @20"}).value(),
              ElementsAre(FieldsAre("hide", "", 20 * millisecond),
                          FieldsAre("click", "ul > li[title='a b']", 1500 * millisecond)));
}

TEST(BrowserInputs, WithoutATimeFollowTheLastAfterAPause) {
  EXPECT_THAT(inputs_from({"key @", "key b @5ms", "show"}).value(),
              ElementsAre(FieldsAre("key", "b", 5 * millisecond), FieldsAre("key", "@", 100 * millisecond),
                          FieldsAre("show", "", 105 * millisecond)));
}

TEST(BrowserInputs, ThatAreWrongSayWhy) {
  EXPECT_THAT(inputs_from({"tap #a"}).error(), HasSubstr("'tap #a': the actions are"));
  EXPECT_THAT(inputs_from({"click @5ms"}).error(), HasSubstr("needs a selector"));
  EXPECT_THAT(inputs_from({"resize wide"}).error(), HasSubstr("800x600"));
  for (const char* time : {"hide @soon", "hide @-1ms", "hide @5min", "hide @1e99", "hide @nan", "hide @"}) {
    EXPECT_THAT(inputs_from({time}).error(), HasSubstr("a time looks like")) << time;
  }
}

}  // namespace
}  // namespace phaseloop::browser
