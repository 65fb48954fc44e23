#include "app/analysis/certainty.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>
#include <utility>

#include "app/analysis/stop_words.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t most_gaps_in_words = 4;

struct GapWords {
  std::string_view what;
  std::string_view advice;
};

GapWords words_for_stop(Stop stop) {
  switch (stop) {
    case Stop::max_runs:
      return {"There are more schedules than --max-runs allows", "Raise it, or lower --delays or --jitter."};
    case Stop::timeout:
      return {"Time ran out", "Raise --timeout, or lower --delays or --jitter."};
    case Stop::interrupted:
      return {"It was interrupted", ""};
    case Stop::enough:
      return {"It ended once it had its answer", ""};
    case Stop::run_length:
      return {"A run has too many race points for all of them to be tried", "Try a shorter part of the program."};
    case Stop::long_spin:
      return {"The loop spins for so many turns that what could come between the later ones was not tried",
              "Try it with fewer turns."};
    case Stop::synchronous_loop:
      return {"A run was cut off in a synchronous loop", "If that does end, raise --max-operations."};
    case Stop::endless_ticks:
    case Stop::endless_jobs:
      return {"A run was cut off while it queued ticks or promise jobs without a break",
              "If that does end, raise --max-microtasks."};
    case Stop::endless_loop:
      return {"A run was cut off with its loop still turning",
              "If it does end, raise --max-waits and --max-callbacks."};
    case Stop::memory:
      return {"A run was cut off for want of memory", "Raise --max-memory."};
    case Stop::output:
      return {"A run was cut off for printing too much", "Raise --max-output."};
    case Stop::stuck:
      return {"A run was stuck in one long built-in call", "Raise --max-seconds."};
    default:
      return {"The worker process of a run died", "If it does so again, please report that."};
  }
}

GapWords usual_words(const Gap& gap) {
  if (gap.kind == GapKind::stopped) return words_for_stop(gap.stop);
  if (gap.kind == GapKind::random)
    return {"The outcome depends on the random numbers", "The seeds that were tried are only a sample."};
  if (gap.kind == GapKind::slow) return {"A run was too slow, and was cut off", "Raise --max-seconds."};
  return {"", "`phaseloop verify` runs the script on the real host."};
}

std::string gap_in_words(const Gap& gap) {
  const std::string what = escape_controls(gap.what);
  const std::string at = gap.at.empty() ? "" : " at " + gap.at;
  std::string cause = what + (gap.at.empty() ? "" : " near " + gap.at);
  if (gap.kind == GapKind::unsupported) cause = std::format("phaseloop does not support {}, which is used{}", what, at);
  if (gap.kind == GapKind::ignored) cause = std::format("phaseloop ignores {}{}, which can change the order", what, at);
  if (gap.kind == GapKind::stand_in) cause = std::format("phaseloop has only a stand-in for {}{}", what, at);
  if (gap.kind == GapKind::random) cause = what + at;
  return cause + ".";
}

}  // namespace

int exit_code_of(Finding finding) {
  static constexpr std::array exit_codes{0, 3, 1};
  return exit_codes.at(std::to_underlying(finding));
}

void Certainty::note(Gap gap) {
  const GapWords words = usual_words(gap);
  if (gap.what.empty()) gap.what = words.what;
  if (gap.advice.empty()) gap.advice = words.advice;
  gap.section = 0;
  gap.between_tests = false;
  if (stop_ == Stop::none) stop_ = gap.stop;
  add_gap(gaps_, std::move(gap));
}

void Certainty::note(std::span<const Gap> gaps, const js::Script& script) {
  for (Gap gap : gaps) {
    gap.at = shorten_line(gap.at, script);
    note(std::move(gap));
  }
}

void Certainty::note(Stop stop) {
  if (stop == Stop::none || std::ranges::contains(gaps_, stop, &Gap::stop)) return;
  note({.kind = GapKind::stopped, .stop = stop});
}

void Certainty::include(const Certainty& other) {
  for (const Gap& gap : other.gaps_) note(gap);
  sampled_ = sampled_ || other.sampled_;
  note_seeds(other.seeds_);
}

std::string Certainty::in_words() const {
  const auto shown = std::span(gaps_).first(std::min(gaps_.size(), most_gaps_in_words));
  std::string text;
  const auto add = [&text](const std::string& sentence) { text += (text.empty() ? "" : " ") + sentence; };
  for (auto gap = shown.begin(); gap != shown.end(); ++gap) {
    add(gap_in_words(*gap));
    // Advice that several share comes once, after the last of them.
    if (!gap->advice.empty() && !std::ranges::contains(gap + 1, shown.end(), gap->advice, &Gap::advice))
      add(escape_controls(gap->advice));
  }
  if (shown.size() < gaps_.size()) add(std::format("--json lists {} more.", gaps_.size() - shown.size()));
  if (sampled_ && (stop_ == Stop::max_runs || stop_ == Stop::timeout))
    add("The later runs were a seeded sample (--seed).");
  return text;
}

std::string Certainty::proviso() const {
  if (seeds_ == 0 || std::ranges::contains(gaps_, GapKind::random, &Gap::kind)) return {};
  return std::format("The program draws random numbers. They were tried with {} seeds, which is only a sample.",
                     seeds_);
}

Json Certainty::json() const {
  Json all = Json::array();
  for (const Gap& gap : gaps_) {
    all.push_back({{"kind", name_of(gap)}, {"what", gap.what}, {"at", gap.at.empty() ? Json() : Json(gap.at)}});
  }
  return all;
}

bool is_evidence(const Outcome& outcome) {
  if (outcome.out_of_time || outcome.stop == Stop::stuck || outcome.stop == Stop::crashed) return false;
  // Every refusal's message names phaseloop. A page goes on after an uncaught error, so the exit code does not tell.
  const auto shows_refusal = [](std::string_view text) { return text.contains("phaseloop"); };
  const bool was_refused = std::ranges::contains(outcome.gaps, GapKind::unsupported, &Gap::kind);
  return !was_refused || !(shows_refusal(outcome.err) || shows_refusal(outcome.out));
}

}  // namespace phaseloop::app
