#include "app/commands/learn/feedback.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <span>

#include "app/analysis/expectation.hpp"
#include "app/analysis/stop_words.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t most_orders_listed = 8;

using OutputLines = std::vector<std::string_view>;

std::string_view printed_by(const Json& order) { return order.at("stdout").get_ref<const std::string&>(); }

std::string in_quotes(std::string_view text) { return '"' + escape_controls(text) + '"'; }

// Why a line comes before a later one. Empty if the order does not say.
std::string reason_between(const Json& order, std::size_t line, std::size_t later) {
  if (later <= line) return {};
  return order.value(Json::json_pointer("/reasons") / line / (later - line - 1), "");
}

// The first of `lines`, from `from` on, that begins with as many of `words` as it has room for.
std::size_t line_beginning(const OutputLines& lines, std::size_t from, std::span<const std::string> words) {
  const auto fits = [words](std::string_view line) {
    const std::vector<std::string> own = parse_expectation(line).words;
    return !own.empty() && own.size() <= words.size() && std::ranges::equal(own, words.first(own.size()));
  };
  return std::find_if(lines.begin() + from, lines.end(), fits) - lines.begin();
}

std::string explain_mistake(const Expectation& prediction, const Verdict& verdict, const Json& order,
                            const Terminal& terminal) {
  // The judge counts words; the learner thinks in lines.
  const OutputLines lines = split_lines(printed_by(order));
  std::size_t wrong = 0;
  std::size_t words_before = 0;
  for (; wrong < lines.size(); ++wrong) {
    const std::size_t words = parse_expectation(lines[wrong]).words.size();
    if (words_before + words > verdict.matched) break;
    words_before += words;
  }
  const auto rest = std::span(prediction.words).subspan(words_before);
  const std::size_t too_early = line_beginning(lines, wrong, rest);

  std::string given;
  for (const std::string& word : rest | std::views::take(verdict.matched - words_before + 1)) {
    given += (given.empty() ? "" : " ") + word;
  }
  if (too_early < lines.size()) given = lines[too_early];

  std::string text = terminal.red("Not quite.") + " Line " + std::to_string(wrong + 1) + " of the output is " +
                     (wrong < lines.size() ? in_quotes(lines[wrong]) : "the end") + ", not " +
                     (given.empty() ? "the end" : in_quotes(given)) + ".\n";
  for (const std::string& sentence :
       {order.value(Json::json_pointer("/printers") / wrong, ""), reason_between(order, wrong, too_early)}) {
    if (!sentence.empty()) text += "\n" + terminal.paragraph(sentence, 2);
  }
  return text + "\n";
}

std::string list_possible_orders(const Json& races, const Terminal& terminal) {
  const Json& orders = races.at("orders");
  const bool complete = races.value("complete", false);
  std::string text = complete ? "It prints:\n" : "The one order that was found is:\n";
  if (orders.size() > 1) {
    text = std::format("This is a race. It has {}{}, and any of them is a right answer:\n", complete ? "" : "at least ",
                       count_of(orders.size(), "possible order"));
  }
  for (const Json& order : orders | std::views::take(most_orders_listed)) {
    std::string line;
    for (const std::string_view part : split_lines(printed_by(order))) {
      line += (line.empty() ? "" : ", ") + escape_controls(part);
    }
    text += terminal.paragraph(line, 2);
  }
  const Json& typical = orders.front();
  const std::string error =
      uncaught_error({.err = typical.at("stderr"), .exit_code = typical.at("exitCode") == 1 ? 1 : 0});
  return error.empty() ? text : text + "The script fails:\n" + indented(error);
}

}  // namespace

Feedback feedback_on(std::string_view prediction, const Json& races, const Terminal& terminal) {
  const Json& orders = races.at("orders");
  const Expectation expectation{.words = parse_expectation(prediction).words};
  if (expectation.words.empty()) return {.text = list_possible_orders(races, terminal)};

  std::vector<std::string_view> outputs;
  for (const Json& order : orders) outputs.push_back(printed_by(order));
  const Verdict verdict = judge(expectation, outputs);
  if (verdict.frequency == Frequency::never && races.contains("whyIncomplete")) {
    return {.text = terminal.yellow("Unknown.") +
                    " No order that was found prints that, but the search is incomplete.\n" +
                    terminal.paragraph(races.value("whyIncomplete", "")) + list_possible_orders(races, terminal)};
  }
  if (verdict.frequency == Frequency::never) {
    return {.text = explain_mistake(expectation, verdict, orders.at(verdict.order), terminal) +
                    list_possible_orders(races, terminal)};
  }
  const std::string certainty = races.value("complete", false) ? " That is the only possible order.\n" : "\n";
  return {
      .right = true,
      .text = terminal.green("Right.") + (orders.size() > 1 ? " " + list_possible_orders(races, terminal) : certainty)};
}

}  // namespace phaseloop::app
