#include "app/analysis/flaky/test_search.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <utility>

#include "app/analysis/flaky/test_files.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/progress_line.hpp"
#include "app/cli/requests.hpp"
#include "bindings/engine/host.hpp"
#include "bindings/rewrite/shared_results.hpp"
#include "bindings/run.hpp"
#include "core/search/runners/sections.hpp"

namespace phaseloop::app {
namespace {

// Every test first gets a short search, so that a slow one cannot hold up the report of a flaky one.
constexpr std::size_t runs_in_first_round = 200;
constexpr std::size_t most_other_orders = 32;
// A whole file may take this many times as long as one test.
constexpr double file_patience = 8;

void run_in_sections(const js::RunRequest& request, std::uint32_t last_finite_section, SectionGate& gate) {
  const auto attach = [&](js::Host& host) {
    gate.reach(0, host.driver().chooser(), false);
    host.on_test_section([&](std::uint32_t section) {
      const bool unfinished = section <= last_finite_section && host.has_unfinished_work();
      if (!gate.reach(section, host.driver().chooser(), unfinished)) host.monitor().stop(Stop::exited);
    });
  };
  js::run_script(request, {},
                 {.before = attach, .after = [&gate](js::Host&, const Outcome& outcome) { gate.finish(outcome); }});
}

class FileSearch {
 public:
  FileSearch(const js::RunRequest& request, const HostChoice& host, const Options& options)
      : request_(request),
        options_(options),
        filter_(options.grep),
        bounds_(with_patience(options.bounds, request)),
        whole_runs_([&request](const Schedule& schedule, Path&, Millis) { return js::run_script(request, schedule); },
                    bounds_),
        found_(begin_exploration(host, {request}, options.bounds)) {
    gaps_.met = found_.certainty.gaps();
    for (Gap& gap : gaps_.met) gap.between_tests = true;
  }

  std::optional<TestSearch> run() {
    add_orders({Schedule{}});
    if (typical().tests.empty() && !typical().is_cut_off()) return std::nullopt;
    typical_outcome_ = typical();
    typical_results_ = results_by_test(typical_outcome_);

    for (const TestResult& test : typical().tests) {
      const bool ended = test.status == TestStatus::passed || test.status == TestStatus::failed;
      if (ended && filter_.matches(test.name)) gaps_.unfinished[test.section] = Stop::max_runs;
    }
    if (!options_.grep && !gaps_.unfinished.empty()) gaps_.unfinished[0] = Stop::max_runs;
    search_round(std::min(runs_in_first_round, bounds_.max_runs));
    if (bounds_.max_runs > runs_in_first_round) search_round(bounds_.max_runs);

    std::vector<Schedule> schedules = std::move(others_);
    for (const auto& [test, schedule] : upsets_) schedules.insert(schedules.begin(), schedule);
    add_orders(schedules);
    found_.certainty.note(typical().all_gaps(), request_.script);
    for (const auto& [section, why] : gaps_.unfinished) found_.certainty.note(why);
    found_.certainty.note(gaps_.met, request_.script);
    std::vector<TestVerdict> tests = judge_tests(found_, gaps_, filter_);
    return TestSearch{.file = std::move(found_), .tests = std::move(tests)};
  }

 private:
  static SearchBounds with_patience(SearchBounds bounds, const js::RunRequest& request) {
    bounds.stuck_seconds = request.limits.seconds * file_patience;
    return bounds;
  }

  [[nodiscard]] const Outcome& typical() const { return found_.orders.front().outcome; }

  [[nodiscard]] double seconds_taken() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }

  // Runs the whole file, since that is what a token must replay.
  void add_orders(const std::vector<Schedule>& schedules) {
    std::vector<Trial> trials;
    for (const Schedule& schedule : std::set(schedules.begin(), schedules.end()))
      trials.push_back({.schedule = schedule});
    std::ranges::stable_sort(trials, {}, [](const Trial& trial) { return total_delay(trial.schedule); });
    for (std::optional<TrialResult>& result : whole_runs_.run(trials, bounds_, {})) {
      ++found_.runs;
      for (const Gap& gap : result->outcome.gaps) add_gap(gaps_.met, gap);
      if (!identities_.insert(result->outcome.identity()).second) continue;
      std::string token = token_for(request_, result->schedule, result->outcome);
      found_.orders.push_back({.outcome = std::move(result->outcome),
                               .schedule = std::move(result->schedule),
                               .token = std::move(token),
                               .profiles = {0}});
    }
  }

  void search_round(std::size_t max_runs) {
    if (gaps_.unfinished.empty()) return;
    const std::uint32_t last_section = typical().tests.back().section;
    const std::uint32_t last_finite = last_section + (typical().stop == Stop::endless_loop ? 0 : 1);
    SectionSearch sections([&](SectionGate& gate) { run_in_sections(request_, last_finite, gate); }, bounds_);
    for (const auto& [section, why] : std::exchange(gaps_.unfinished, {})) {
      SearchBounds within = bounds_;
      within.max_runs = max_runs;
      // With a flaky test to report, the others share what is left of one test's time.
      if (max_runs > runs_in_first_round && !upsets_.empty()) within.timeout_seconds -= seconds_taken();
      if (Interruption::happened() || within.timeout_seconds <= 0) {
        gaps_.unfinished[section] = Interruption::happened() ? Stop::interrupted : Stop::timeout;
        continue;
      }
      search_section(sections, section, within);
    }
  }

  // Usual delays in a few places, and one long delay for the sleeps that they cannot outlast.
  void search_section(SectionSearch& sections, std::uint32_t section, SearchBounds usual) {
    const double deadline = seconds_taken() + usual.timeout_seconds;
    SearchBounds stretched = usual;
    stretched.jitter = stretch_of_tests(options_);
    stretched.delays = std::min(usual.delays, 1);
    // No sleep of a test is longer than the test.
    stretched.most_growth = usual.jitter;
    for (const TestResult& test : typical().tests) {
      if (test.section == section) stretched.most_growth = test.took + usual.jitter;
    }
    const bool stretches = stretched.jitter > usual.jitter && stretched.delays > 0;
    if (stretches) usual.timeout_seconds *= 0.6;

    const bool upset = take_in(section, sections.search(section, usual, hooks(true)));
    stretched.timeout_seconds = deadline - seconds_taken();
    if (upset || (stretches && take_in(section, sections.search(section, stretched, hooks(false))))) {
      gaps_.unfinished.erase(section);
    }
  }

  // The search for the smallest long delay cannot stop at the first that it finds.
  SearchHooks hooks(bool stops_at_first) {
    const auto progress = [this, stops_at_first](const SearchResult& so_far) {
      progress_.update(found_.runs + so_far.runs, upsets_.size(), "flaky test");
      return !stops_at_first || std::ranges::all_of(so_far.orders, [this](const Order& order) {
        return upset_tests(order.outcome).empty();
      });
    };
    return {.progress = progress, .interrupted = Interruption::happened};
  }

  // The tests that fail here and typically do not, or the reverse.
  [[nodiscard]] std::vector<TestKey> upset_tests(const Outcome& outcome) const {
    std::vector<TestKey> upset;
    for (const auto& [test, result] : results_by_test(outcome)) {
      if (result->status == TestStatus::cut_off || result->status == TestStatus::not_reached) continue;
      const bool fails = result->status == TestStatus::failed;
      if (fails != fails_in(typical_results_, test) && (fails || !had_extra_time(outcome))) upset.push_back(test);
    }
    return upset;
  }

  // Says whether a test of this section was upset.
  bool take_in(std::uint32_t section, const SearchResult& result) {
    found_.runs += result.runs;
    found_.certainty.note_seeds(result.seeds);
    if (result.sampled) found_.certainty.note_sampling();
    for (const Gap& gap : result.gaps) {
      if (gap.stop == Stop::none) add_gap(gaps_.met, gap);
    }
    if (result.stop != Stop::none)
      gaps_.unfinished.try_emplace(section, result.stop == Stop::enough ? Stop::max_runs : result.stop);
    bool upsets_own = false;
    for (const Order& order : result.orders) {
      const std::vector<TestKey> upset = upset_tests(order.outcome);
      for (const TestKey& test : upset) {
        Schedule& kept = upsets_.try_emplace(test, order.schedule).first->second;
        if (total_delay(order.schedule) < total_delay(kept)) kept = order.schedule;
        upsets_own = true;
      }
      if (upset.empty() && !order.schedule.empty() && total_delay(order.schedule) <= bounds_.jitter &&
          others_.size() < most_other_orders) {
        others_.push_back(order.schedule);
      }
    }
    return upsets_own;
  }

  const js::RunRequest& request_;
  const Options& options_;
  const NameFilter filter_;
  const SearchBounds bounds_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  ForkingRunner whole_runs_;
  ProgressLine progress_;
  Exploration found_;
  std::set<std::string> identities_;
  Outcome typical_outcome_;
  ResultsByTest typical_results_;
  SectionGaps gaps_;
  // For each test that can be upset, the schedule that does it with the least delay.
  std::map<TestKey, Schedule> upsets_;
  std::vector<Schedule> others_;
};

}  // namespace

std::optional<TestSearch> search_tests(const js::RunRequest& request, const HostChoice& host, const Options& options) {
  const Interruption interruption;
  js::share_results_with_forks();
  return FileSearch(request, host, options).run();
}

}  // namespace phaseloop::app
