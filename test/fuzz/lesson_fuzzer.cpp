#include "app/analysis/lessons/lesson.hpp"
#include "test/fuzz/fuzzer.hpp"

// A lesson is refused with a reason, or has all that `learn` needs to show it.
void phaseloop::fuzz::try_input(std::string_view input) {
  const auto lesson = app::parse_lesson("lesson", input);
  require(lesson ? !lesson->title.empty() && !lesson->hosts.empty() : !lesson.error().empty());
}
