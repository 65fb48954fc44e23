#include "app/analysis/comparison/trace_reasons.hpp"

#include <algorithm>
#include <format>
#include <optional>

#include "app/analysis/traces/ancestry.hpp"
#include "app/analysis/traces/wording.hpp"

namespace phaseloop::app {
namespace {

// What a host added to the delays of the timers that lead to a step.
struct Added {
  trace::Milliseconds total = 0;
  // The last of those timers.
  const trace::Work* last = nullptr;
};

// One run, at the line where it parts from the other.
class Parting {
 public:
  Parting(const TracedRun& run, std::size_t line) : run_(run), lines_(printed_lines(run.recording)), line_(line) {}

  [[nodiscard]] std::string host() const { return label_of(run_.profile); }
  [[nodiscard]] const Outcome& outcome() const { return run_.outcome; }
  // Null if the output ends here.
  [[nodiscard]] const PrintedLine* line() const { return line_ < lines_.size() ? &lines_[line_] : nullptr; }
  [[nodiscard]] const trace::Step& step() const { return steps()[line()->step]; }

  // Where this run prints what the other prints here, if it does so later.
  [[nodiscard]] const PrintedLine* overtaken(const Parting& other) const {
    if (line() == nullptr || other.line() == nullptr) return nullptr;
    const auto found = std::ranges::find(lines_.begin() + line_, lines_.end(), other.line()->text, &PrintedLine::text);
    return found == lines_.end() ? nullptr : &*found;
  }

  // The callback that prints the line, or whose drain does.
  [[nodiscard]] const trace::Step& callback() const { return steps()[callback_of(run_.recording, line()->step)]; }

  [[nodiscard]] Added added_before(const PrintedLine& printed) const {
    Added added;
    for (const std::size_t link : ancestry(run_.recording, printed.step)) {
      const trace::Work* work = steps()[link].work ? &run_.recording.work[*steps()[link].work] : nullptr;
      if (work == nullptr || !work->lengthened) continue;
      added = {.total = added.total + work->lengthened->milliseconds, .last = work};
    }
    return added;
  }

  // The delays without which the line that is overtaken here would have been in time.
  [[nodiscard]] Added deciding_delay(const Parting& other) const {
    const PrintedLine* loser = overtaken(other);
    if (loser == nullptr) return {};
    const Added lost = added_before(*loser);
    const trace::Milliseconds handicap = lost.total - added_before(*line()).total;
    const bool decides = handicap > 0 && lost.last->due.value_or(0) - handicap <= step().time;
    return decides ? Added{.total = handicap, .last = lost.last} : Added{};
  }

 private:
  [[nodiscard]] const std::vector<trace::Step>& steps() const { return run_.recording.steps; }

  const TracedRun& run_;
  std::vector<PrintedLine> lines_;
  std::size_t line_;
};

Reason reason_by(Rule rule, const std::string& fact) {
  return {.rule = std::string(describe(rule).id), .text = std::format("{} {}", fact, describe(rule).sentence)};
}

std::optional<Reason> longer_delay(const Parting& first, const Added& on_first, const Parting& second,
                                   const Added& on_second) {
  if (on_first.total == on_second.total) return std::nullopt;
  const bool first_is_slower = on_first.total > on_second.total;
  const trace::Work& timer = *(first_is_slower ? on_first : on_second).last;
  return reason_by(timer.lengthened->rule,
                   std::format("{} makes {} wait longer than it asks.", (first_is_slower ? first : second).host(),
                               in_words(timer.name, timer.queued_at)));
}

bool is_same_code(const trace::Step& one, const trace::Step& other) {
  return one.kind == other.kind && one.queued_at == other.queued_at && one.starts_at == other.starts_at;
}

// The same callback prints something else, which a difference in timing can bring about if the script reads the clock.
Reason different_text(const Parting& first, const Parting& second) {
  const auto own_delay = [](const Parting& parting) {
    const Added added = parting.added_before(*parting.line());
    return added.last == nullptr ? added : Added{.total = added.last->lengthened->milliseconds, .last = added.last};
  };
  Reason reason = longer_delay(first, own_delay(first), second, own_delay(second)).value_or(Reason{});
  const std::string fact = std::format("Both run {} here, and it prints something else.",
                                       in_words(first.step().name, first.step().queued_at));
  reason.text = reason.text.empty() ? fact : fact + " " + reason.text;
  return reason;
}

Reason next_step(const Parting& parting, const Parting& other) {
  if (parting.line() == nullptr) {
    const int exit_code = parting.outcome().exit_code.value_or(0);
    const std::string how = exit_code == 0 ? "" : std::format(", with exit code {}", exit_code);
    return {.text = std::format("{} ends here{}.", parting.host(), how)};
  }
  const bool in_same_drain = other.line() != nullptr && is_same_code(parting.callback(), other.callback());
  const trace::Step& step = in_same_drain ? parting.step() : parting.callback();
  return reason_by(step.rule, std::format("{} goes on with {}.", parting.host(), in_words(step.name, step.queued_at)));
}

}  // namespace

std::vector<Reason> reasons_from_traces(const TracedRun& first_run, const TracedRun& second_run, std::size_t line) {
  const Parting first(first_run, line);
  const Parting second(second_run, line);
  if (const auto delay = longer_delay(first, first.deciding_delay(second), second, second.deciding_delay(first))) {
    return {*delay};
  }
  const bool both_print = first.line() != nullptr && second.line() != nullptr;
  const bool reordered = first.overtaken(second) != nullptr || second.overtaken(first) != nullptr;
  if (both_print && !reordered && is_same_code(first.step(), second.step())) return {different_text(first, second)};
  Reason ours = next_step(first, second);
  Reason theirs = next_step(second, first);
  // A rule that both follow is given once.
  if (!ours.rule.empty() && ours.rule == theirs.rule) {
    ours.text.resize(ours.text.size() - std::ranges::find(all_rules(), ours.rule, &RuleText::id)->sentence.size() - 1);
  }
  return {std::move(ours), std::move(theirs)};
}

}  // namespace phaseloop::app
