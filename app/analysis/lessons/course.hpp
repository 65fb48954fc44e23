// Finds lessons, and works out their answers. Everything here throws UsageError.
#pragma once

#include <string>
#include <vector>

#include "app/analysis/lessons/lesson.hpp"
#include "app/cli/json.hpp"
#include "app/cli/options.hpp"

namespace phaseloop::app {

// Each choice is the number or name of a built-in lesson, a file, or a folder. None means all that are built in.
std::vector<Lesson> load_lessons(const std::vector<std::string>& choices, const Options& options);

// `Lesson[]` of app/viewer/page_format.ts.
Json lessons_json(const std::vector<Lesson>& lessons);

// A `TracedRaces` for each of the lesson's hosts.
Json answers_to(const Lesson& lesson, const Options& options);

// Its id without the number that puts it in order: "poll" for "06-poll".
std::string short_name(const Lesson& lesson);

}  // namespace phaseloop::app
