#include "app/commands/explain/timeline.hpp"

#include <algorithm>
#include <format>
#include <span>
#include <utility>

#include "app/analysis/traces/wording.hpp"
#include "app/cli/hosts.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t phase_column_width = 8;
constexpr std::size_t widest_name_column = 32;
constexpr std::size_t widest_place_column = 44;
// Enough to show what repeats.
constexpr std::size_t steps_of_endless_run = 40;
constexpr std::size_t rows_of_endless_step = 40;

// Nothing queues a listener, so it goes by where its function is.
std::string place_column(const trace::Step& step) {
  if (step.queued_at) return in_words(*step.queued_at);
  return step.starts_at && step.rule == Rule::web_next_callback ? in_words(*step.starts_at) : "";
}

class Timeline {
 public:
  Timeline(const TracedRun& run, const ExplainOptions& options, const Terminal& terminal, const WriteText& write)
      : run_(run), options_(options), terminal_(terminal), write_(write), steps_(run.recording.steps) {
    if (is_abridged()) steps_ = steps_.first(std::min(steps_.size(), steps_of_endless_run));
    for (const trace::Step& step : steps_) {
      if (is_folded(step)) continue;
      name_width_ = std::max(name_width_, std::min(display_width(step.name), widest_name_column));
      place_width_ = std::max(place_width_, std::min(display_width(place_column(step)), widest_place_column));
    }
    number_width_ = std::to_string(steps_.size()).size();
  }

  void render() && {
    write_(std::format("{} on {}\n", escape_controls(run_.recording.sources.front().file), label_of(run_.profile)));
    for (std::size_t number = 0; const trace::Step& step : steps_) {
      add_events(trace::unpack(step.before));
      add_step(step, ++number);
    }
    if (shows_every_step()) add_events(trace::unpack(run_.recording.after));
    close_phase();
    close_fold();
    add_ending();
    add_rules();
  }

 private:
  [[nodiscard]] bool is_abridged() const { return is_limit(run_.outcome.stop) && !options_.most_steps; }
  [[nodiscard]] bool is_past_last_row(std::size_t row) const { return is_abridged() && row > rows_of_endless_step; }
  [[nodiscard]] bool shows_every_step() const { return steps_.size() == run_.recording.steps.size(); }
  [[nodiscard]] bool is_folded(const trace::Step& step) const { return !options_.all_steps && !step.inside.empty(); }

  void add_events(const std::vector<trace::Event>& events) {
    rows_of_events_ = 0;
    for (const trace::Event& event : events) std::visit([this](const auto& each) { add(each); }, event);
    if (const std::size_t rows = std::exchange(rows_of_events_, std::nullopt).value_or(0); is_past_last_row(rows)) {
      add_remark(std::format("... {}; --max-steps shows them", count_of(rows - rows_of_endless_step, "more line")));
    }
  }

  void add_step(const trace::Step& step, std::size_t number) {
    if (is_folded(step)) {
      fold(step);
      return;
    }
    add_row(std::to_string(number),
            std::format("{}  {}  {}", pad(escape_controls(step.name), name_width_),
                        terminal_.cyan(pad(place_column(step), place_width_)), terminal_.dim(cite(step.rule))));
    add_events(step.during);
  }

  void add(const trace::PhaseEntered& entered) {
    close_phase();
    phase_ = entered;
    phase_shown_ = false;
  }

  void add(const trace::Printed& printed) {
    for (const std::string_view line : split_lines(printed.text)) {
      const std::string text = (line.empty() ? "" : " ") + escape_controls(line);
      add_row("", printed.to_stderr ? terminal_.red("!" + text) : terminal_.green(">" + text));
    }
  }

  void add(const trace::Queued& queued) {
    const trace::Work& work = run_.recording.work[queued.work];
    if (work.lengthened) add_remark(in_words(work.name, work.queued_at) + ": " + cite(work.lengthened->rule));
  }

  void add(const trace::Dropped& dropped) {
    const trace::Work& work = run_.recording.work[dropped.work];
    if (dropped.stack) add_remark("clears " + in_words(work.name, work.queued_at));
  }

  void add(const trace::Waited& wait) {
    if (wait.timeout == 0 && !options_.all_phases) return;
    if (folded_ > 0 && wait.rule != Rule::poll_until_timer && !options_.all_phases) return;
    std::string text = "does not wait";
    if (wait.timeout != 0) {
      text = std::format("waits {} (limit {})", duration_in_words(wait.waited),
                         wait.timeout ? duration_in_words(*wait.timeout) : "none");
    }
    text += ": " + cite(wait.rule);
    if (!wait.alive.empty()) text += "; kept alive by " + list_in_words(wait.alive);
    add_remark(text);
  }

  void add(const trace::Painted& paint) {
    add_row("", terminal_.yellow("paints at " + duration_in_words(paint.time)));
    for (const std::string& change : paint.changes) add_row("", terminal_.yellow("  " + escape_controls(change)));
  }

  void add(const trace::Noted& note) {
    add_row("", terminal_.yellow(escape_controls(note.text) + (note.rule ? ": " + cite(*note.rule) : "")));
  }

  void add_remark(std::string_view text) { add_row("", terminal_.dim(text)); }

  void add_row(std::string_view number, std::string_view text) {
    if (rows_of_events_ && is_past_last_row(++*rows_of_events_)) return;
    close_fold();
    add_turn_heading();
    const std::string_view phase = std::exchange(phase_shown_, true) ? "" : name_of(phase_.phase);
    write_(
        std::format("  {}{:>{}}  {}\n", terminal_.bold(pad(phase, phase_column_width)), number, number_width_, text));
  }

  void add_turn_heading() {
    if (std::exchange(turn_shown_, phase_.iteration) == phase_.iteration) return;
    const std::string turn = phase_.iteration == 0 ? "Start" : std::format("Turn {}", phase_.iteration);
    write_(std::format("\n{}{}\n", terminal_.bold(turn), terminal_.dim(", at " + duration_in_words(phase_.time))));
  }

  void close_phase() {
    if (!options_.all_phases) return;
    if (folded_ > 0) {
      add_remark(take_fold());
    } else if (!phase_shown_) {
      add_remark("nothing to run");
    }
  }

  void fold(const trace::Step& step) {
    ++folded_;
    const std::string owner = step.inside == trace::built_in ? "built-ins" : escape_controls(step.inside);
    if (!std::ranges::contains(fold_owners_, owner)) fold_owners_.push_back(owner);
  }

  std::string take_fold() {
    has_folds_ = true;
    return std::format("... {} inside {}", count_of(std::exchange(folded_, 0), "step"),
                       list_in_words(std::exchange(fold_owners_, {})));
  }

  // A fold may span phases and turns, so its row names neither.
  void close_fold() {
    if (folded_ > 0)
      write_(std::format("  {:{}}  {}\n", "", phase_column_width + number_width_, terminal_.dim(take_fold())));
  }

  void add_ending() {
    write_("\n");
    for (const std::string& notice : run_.notices) write_(terminal_.yellow(terminal_.paragraph(notice)));
    if (!shows_every_step())
      write_(std::format("Only the first {} steps are shown; --max-steps shows more.\n", steps_.size()));
    if (run_.outcome.exit_code) {
      write_(!run_.profile.node ? "Nothing more can happen.\n"
                                : std::format("Exit code {}.\n", *run_.outcome.exit_code));
    }
    if (has_folds_) write_("--all-steps shows the steps inside packages and built-ins.\n");
  }

  void add_rules() {
    if (cited_.empty()) return;
    write_(std::format("\n{}\n", terminal_.bold("Rules")));
    for (const Rule rule : cited_) {
      write_(std::format("  {}\n{}", describe(rule).title,
                         terminal_.dim(terminal_.paragraph(describe(rule).sentence, 4))));
    }
  }

  std::string cite(Rule rule) {
    if (!std::ranges::contains(cited_, rule)) cited_.push_back(rule);
    return std::string(describe(rule).title);
  }

  const TracedRun& run_;
  const ExplainOptions& options_;
  const Terminal& terminal_;
  const WriteText& write_;
  std::span<const trace::Step> steps_;
  std::size_t number_width_ = 1;
  std::size_t name_width_ = 0;
  std::size_t place_width_ = 0;

  // How many rows the list of events that is being shown has come to.
  std::optional<std::size_t> rows_of_events_;
  std::vector<Rule> cited_;
  trace::PhaseEntered phase_;
  bool phase_shown_ = true;
  std::optional<std::size_t> turn_shown_;
  std::size_t folded_ = 0;
  std::vector<std::string> fold_owners_;
  bool has_folds_ = false;
};

}  // namespace

TextStream timeline(const TracedRun& run, const ExplainOptions& options, const Terminal& terminal) {
  return [&run, &options, terminal](const WriteText& write) { Timeline(run, options, terminal, write).render(); };
}

}  // namespace phaseloop::app
