#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "app/analysis/lessons/course.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/text.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/learn/feedback.hpp"
#include "app/viewer/page.hpp"

namespace phaseloop::app {
namespace {

// A sitting at the terminal: asks about lessons until they, or the learner's answers, run out.
class Tutor {
 public:
  explicit Tutor(const Options& options) : options_(options) {}

  void teach(const std::vector<Lesson>& lessons) {
    if (lessons.size() > 1) {
      say(terminal_.paragraph(count_of(lessons.size(), "lesson") +
                              ". Type what each script prints, on one line. An empty line shows the answer, and q "
                              "stops. To pick a lesson, see phaseloop learn --list.") +
          "\n");
    }
    for (const Lesson& lesson : lessons) {
      if (!ask_about(lesson)) break;
      if (&lesson != &lessons.back() && !pause()) break;
    }
    if (lessons.size() > 1 && asked_ > 0) {
      say("\nYou got " + std::to_string(right_) + " of " + std::to_string(asked_) + " right.\n");
    }
  }

 private:
  static void say(const std::string& text) {
    print(text);
    flush_printed();
  }

  // False if the learner has left.
  bool ask_about(const Lesson& lesson) {
    const Json answers = answers_to(lesson, options_);
    say(terminal_.bold(escape_controls(lesson.title)) + "\n\n" + prose(lesson.introduction) + listing(lesson.source));
    for (const Json& races : answers) {
      say("\nWhat does " + races.value("hostLabel", "") + " print?\n");
      const std::optional<std::string> prediction = read_reply("> ");
      if (!prediction) return false;
      const Feedback feedback = feedback_on(*prediction, races, terminal_);
      ++asked_;
      right_ += feedback.right ? 1 : 0;
      say("\n" + feedback.text);
    }
    say("\n" + prose(lesson.conclusion));
    return true;
  }

  [[nodiscard]] bool pause() const {
    if (!typed_) return true;
    const bool stays = read_reply(terminal_.dim("Press Enter for the next lesson. ")).has_value();
    say("\n");
    return stays;
  }

  // Nothing at the end of the input, or for "q". Input from a pipe is echoed, so that the output reads the same.
  [[nodiscard]] std::optional<std::string> read_reply(const std::string& prompt) const {
    say(prompt);
    std::string line;
    int character = 0;
    while ((character = std::getchar()) != EOF && character != '\n') {
      if (character != '\r') line += static_cast<char>(character);
    }
    if (!typed_) say(escape_controls(line));
    if (!typed_ || character == EOF) say("\n");
    if (line == "q" || (line.empty() && character == EOF)) return std::nullopt;
    return line;
  }

  // Markdown's paragraphs, wrapped. Its `code` reads well as it is; the stars of **bold** do not.
  [[nodiscard]] std::string prose(std::string_view markdown) const {
    std::string text;
    std::string paragraph;
    const std::string ended = std::string(markdown) + "\n\n";
    for (const std::string_view line : split_lines(ended)) {
      if (!line.empty()) {
        paragraph += (paragraph.empty() ? "" : " ") + escape_controls(line);
      } else if (!paragraph.empty()) {
        text += terminal_.paragraph(without_bold_marks(std::exchange(paragraph, {}))) + "\n";
      }
    }
    return text;
  }

  static std::string without_bold_marks(std::string text) {
    bool in_code = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (!in_code && text.compare(at, 2, "**") == 0) text.erase(at, 2);
      if (text[at] == '`') in_code = !in_code;
    }
    return text;
  }

  [[nodiscard]] std::string listing(std::string_view source) const {
    std::string text;
    std::size_t number = 0;
    for (std::string_view line : split_lines(source)) {
      const std::size_t tabs = std::min(line.find_first_not_of('\t'), line.size());
      const std::string label = std::to_string(++number);
      text += terminal_.dim(std::string(4 - std::min<std::size_t>(label.size(), 4), ' ') + label);
      text += (line.empty() ? "" : std::string(2 + (2 * tabs), ' ')) + escape_controls(line.substr(tabs)) + "\n";
    }
    return text;
  }

  const Options& options_;
  const Terminal terminal_ = Terminal::detect();
  const bool typed_ = isatty(STDIN_FILENO) != 0;
  int asked_ = 0;
  int right_ = 0;
};

void list_lessons(const std::vector<Lesson>& lessons) {
  std::size_t width = 0;
  for (const Lesson& lesson : lessons) width = std::max(width, display_width(short_name(lesson)));
  int number = 0;
  for (const Lesson& lesson : lessons) {
    std::printf("%2d  %s  %s\n", ++number, pad(escape_controls(short_name(lesson)), width).c_str(),
                escape_controls(lesson.title).c_str());
  }
}

// A `QuizDocument` of app/viewer/page_format.ts.
std::string quiz_document(const std::vector<Lesson>& lessons, const Options& options) {
  Json answers = Json::object();
  for (const Lesson& lesson : lessons) answers[lesson.id] = answers_to(lesson, options);
  return dump_json(
      {{"version", 1}, {"view", "quiz"}, {"lessons", lessons_json(lessons)}, {"answers", std::move(answers)}});
}

}  // namespace

int learn_command(const Options& options) {
  const std::vector<Lesson> lessons = load_lessons(options.files, options);
  if (options.list) {
    list_lessons(lessons);
  } else if (options.html || options.json) {
    const std::string quiz = quiz_document(lessons, options);
    if (options.html) save_file(*options.html, viewer_page(quiz), options);
    if (options.json) print(quiz + "\n");
  } else {
    Tutor(options).teach(lessons);
  }
  return 0;
}

}  // namespace phaseloop::app
