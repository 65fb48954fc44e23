#include "app/analysis/traces/deciding_rule.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "app/analysis/traces/wording.hpp"

namespace phaseloop::app {
namespace {

// The step that runs, against one that is waiting and runs later.
class Contest {
 public:
  Contest(const TracedRun& run, std::size_t loser) : run_(run), steps_(run.recording.steps), loser_(loser) {}

  // The step whose turn it was. A callback that runs none of the user's code wins on behalf of its ticks and jobs.
  [[nodiscard]] std::size_t winner_for(std::size_t printer) const {
    const std::size_t callback = callback_of(run_.recording, printer);
    return !steps_[callback].starts_at && was_waiting_before(callback) ? callback : printer;
  }

  [[nodiscard]] DecidingRule decide(std::size_t index) const {
    const trace::Step& winner = steps_[index];
    if (is_put_off(loser())) return {.rules = {loser().rule}};
    if (is_tick_or_job(loser())) return {.rules = rules_against_drain(winner)};
    if (!is_tick_or_job(winner)) return between_callbacks(index);

    const std::size_t callback = callback_of(run_.recording, index);
    const bool is_rival =
        was_waiting_before(callback) && queue_of(run_.recording, callback) != queue_of(run_.recording, loser_);
    DecidingRule decided = is_rival ? between_callbacks(callback) : DecidingRule{};
    decided.rules.push_back(winner.rule);
    return decided;
  }

 private:
  [[nodiscard]] const trace::Step& loser() const { return steps_[loser_]; }
  [[nodiscard]] const trace::Work* work_of(const trace::Step& step) const {
    return step.work ? &run_.recording.work[*step.work] : nullptr;
  }
  [[nodiscard]] trace::Index queuer_of_loser() const {
    const trace::Work* work = work_of(loser());
    return work == nullptr ? std::nullopt : work->queued_by;
  }
  [[nodiscard]] bool was_waiting_before(std::size_t step) const {
    return !is_tick_or_job(loser()) && queuer_of_loser().value_or(step) < step;
  }

  // Its own rule is that others go first.
  static bool is_put_off(const trace::Step& step) {
    constexpr std::array rules{Rule::web_priority,
                               Rule::web_idle,
                               Rule::web_frame_intersections,
                               Rule::rejections_after_drain,
                               Rule::web_rejections,
                               Rule::before_exit,
                               Rule::exit};
    return std::ranges::contains(rules, step.rule);
  }

  [[nodiscard]] std::vector<Rule> rules_against_drain(const trace::Step& winner) const {
    if (winner.kind == StepKind::job && loser().kind == StepKind::tick) {
      const trace::Index queuer = queuer_of_loser();
      if (queuer && steps_[*queuer].name.starts_with(trace::module_job)) return {Rule::module_in_job, Rule::jobs_go_on};
      return {Rule::jobs_go_on};
    }
    const bool is_batched =
        winner.kind == StepKind::timeout || winner.kind == StepKind::interval || winner.kind == StepKind::immediate;
    const bool drains_late = run_.profile.node && !run_.profile.has(node::Switch::drains_after_each_callback);
    return {is_batched && drains_late ? Rule::drain_after_batch : winner.rule};
  }

  [[nodiscard]] DecidingRule between_callbacks(std::size_t index) const {
    const trace::Step& winner = steps_[index];
    const trace::Work* waiting = work_of(loser());
    const trace::Work* running = work_of(winner);
    if (waiting != nullptr && running != nullptr && waiting->due && running->due) {
      const double handicap = waiting->lengthened.value_or(Lengthening{}).milliseconds -
                              running->lengthened.value_or(Lengthening{}).milliseconds;
      const bool was_lengthened = waiting->lengthened && handicap > 0 && *waiting->due - handicap < *running->due;
      if (was_lengthened) return {.rules = {waiting->lengthened->rule, winner.rule}};
      return {.rules = {winner.rule}};
    }
    if (run_.profile.node) return between_phases(winner);
    if (waiting == nullptr || !waiting->due || *waiting->due <= winner.time) return {.rules = {winner.rule}};
    return {.rules = {waiting->lengthened ? waiting->lengthened->rule : loser().rule},
            .text = "That timer is not due yet."};
  }

  [[nodiscard]] DecidingRule between_phases(const trace::Step& winner) const {
    const trace::Index queuer = queuer_of_loser();
    const bool is_new = queuer && steps_[*queuer].iteration == winner.iteration && winner.iteration > 0;
    if (loser().kind == StepKind::immediate && is_new && steps_[*queuer].phase == Phase::check &&
        loser().iteration > winner.iteration) {
      return {.rules = {Rule::check_batch}, .text = "It was queued during this turn's check phase."};
    }
    DecidingRule decided{.rules = {winner.rule}};
    if (winner.phase == loser().phase || winner.rule == Rule::pending_after_poll || winner.phase == Phase::main) {
      return decided;
    }
    if (loser().iteration == winner.iteration && winner.phase < loser().phase) {
      decided.text =
          std::format("The {} phase comes before the {} phase.", name_of(winner.phase), name_of(loser().phase));
      decided.rules.push_back(Rule::phase_order);
    } else if (loser().phase < winner.phase && is_new && steps_[*queuer].phase > loser().phase) {
      decided.text = std::format("This turn's {} phase was over when it was queued.", name_of(loser().phase));
    } else if (loser().phase == Phase::timers) {
      decided.text = "It was not due when the loop last looked at its timers.";
    }
    return decided;
  }

  const TracedRun& run_;
  const std::vector<trace::Step>& steps_;
  std::size_t loser_;
};

std::string name_of_step(const trace::Step& step, PlaceNames names) {
  if (names == PlaceNames::with_file || !step.queued_at) return in_words(step.name, step.queued_at);
  return std::format("{} from line {}", in_words(step.name, std::nullopt), step.queued_at->line);
}

// A tick that a built-in queued is nowhere in the script, so it goes by the callback that led to it.
std::size_t as_the_script_knows(const trace::Recording& recording, std::size_t step) {
  const std::vector<std::size_t> chain = ancestry(recording, step);
  auto link = chain.rbegin();
  while (recording.steps[*link].kind == StepKind::tick && link + 1 != chain.rend() &&
         !recording.steps[link[1]].starts_at) {
    ++link;
  }
  return recording.steps[*link].queued_at ? *link : step;
}

}  // namespace

std::string printer_in_words(const TracedRun& run, const PrintedLine& line) {
  const trace::Step& step = run.recording.steps[as_the_script_knows(run.recording, line.step)];
  const bool has_phase = run.profile.node && step.phase != Phase::main && step.phase != Phase::exit;
  return std::format("{} is printed by {}{}.", quoted_line(line.text), name_of_step(step, PlaceNames::line_only),
                     has_phase && !is_tick_or_job(step) ? std::format(", in the {} phase", name_of(step.phase)) : "");
}

DecidingRule deciding_rule(const TracedRun& run, const PrintedLine& first, const PrintedLine& second,
                           PlaceNames names) {
  const trace::Recording& recording = run.recording;
  const auto name = [&](std::size_t index) { return name_of_step(recording.steps[index], names); };
  const std::string printer = name(as_the_script_knows(recording, first.step));
  if (first.step == second.step) {
    return {.text = std::format("One step prints both: {}. Nothing else runs until it ends.", printer)};
  }

  // The link of the second line's chain that had yet to run when the first line was printed.
  const std::vector<std::size_t> chain = ancestry(recording, second.step);
  const std::size_t waiting = *std::ranges::upper_bound(chain, first.step);
  const std::string loser_role = std::format("{}, which {} {},", name(waiting),
                                             waiting == second.step ? "prints" : "leads to", quoted_line(second.text));
  if (std::ranges::contains(chain, first.step)) {
    return {.text = std::format("{} is queued by {}, and cannot start until that has ended, printing {}.", loser_role,
                                printer, quoted_line(first.text))};
  }

  const Contest contest(run, waiting);
  const std::size_t winner = contest.winner_for(first.step);
  const std::string queue = queue_of(recording, waiting);
  std::string state = "has yet to start";
  if (!queue.empty()) {
    state =
        (queue == queue_of(recording, winner) ? "is behind it in " : "is still waiting in ") + queue_in_words(queue);
  }
  DecidingRule decided = contest.decide(winner);
  decided.text = std::format("When {} {} {}, {} {}.{}{}", name(winner), winner == first.step ? "prints" : "leads to",
                             quoted_line(first.text), loser_role, state, decided.text.empty() ? "" : " ", decided.text);
  for (const Rule rule : decided.rules) decided.text.append(" ").append(describe(rule).sentence);
  return decided;
}

}  // namespace phaseloop::app
