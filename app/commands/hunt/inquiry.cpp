#include "app/commands/hunt/inquiry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "app/commands/hunt/racing.hpp"

namespace phaseloop::app::hunt {
namespace {

using namespace std::chrono_literals;

// Longer than the runners' own limits, which say more about a hang.
constexpr Duration patience_with_a_hang = 10s;
constexpr Duration patience_with_a_known_hang = 1s;
constexpr int shortest_hurried_limit = 300;
// So many replays in a row that pass show that it was chance.
constexpr int hopeless_replays = 4;
// A shorter delay may only make a failure more likely, which is hard to tell from chance.
constexpr int shortest_sure_delay = 12;
constexpr std::size_t most_delays_in_a_finding = 2;
constexpr std::size_t most_occurrences_to_merge = 8;

Batch with_trials(std::span<const Trial> some, Batch all) {
  all.insert(all.end(), some.begin(), some.end());
  return all;
}

}  // namespace

void Baseline::note_time(const Launch& launch, const Run& other) {
  if (!other.hung()) recent_time = std::max(other.duration - Duration(launch.plan.total_delay()), recent_time * 3 / 4);
}

Launch Baseline::launch(Plan plan) const {
  const Duration delay(plan.total_delay());
  const Duration usual = usual_time();
  const Duration grace = has_hung ? std::max(usual, patience_with_a_known_hang) : usual + patience_with_a_hang;
  return {.plan = std::move(plan), .patience = (2 * (usual + delay)) + grace};
}

Plan Baseline::plan_for(std::span<const Trial> trials) const {
  Plan plan{.steady_clock = steady_clock};
  for (const Trial& trial : trials) {
    const std::string name = prospects.places[trial.place].name();
    plan.delays[name] = trial.delay;
    if (trial.until != nullptr) plan.until[name] = work_name(trial.until->site->key, trial.until->occurrence);
  }
  return plan;
}

std::vector<Failure> Baseline::failures_in(const Run& other) const {
  if (other.passed()) return {};
  std::vector<Failure> failures = failing_tests(other.output);
  // A test may print such a report itself.
  for (const Failure& usual : run.passed() ? failing_tests(run.output) : std::vector<Failure>{}) {
    std::erase_if(failures, [&](const Failure& failure) { return failure.test == usual.test; });
  }
  if (!failures.empty()) return failures;
  if (other.hung()) return {{.message = "The command hangs."}};
  if (other.end == ProcessResult::End::flooded) return {{.message = "The command prints without end."}};
  std::string message = unusual_lines(other.output, run.output);
  if (other.end == ProcessResult::End::crashed)
    message = std::string("The command crashes: ") + strsignal(other.code) + ".";
  return {{.message = message.empty() ? "The command exits with code " + std::to_string(other.code) + "." : message}};
}

Inquiry::Inquiry(const Launcher& launcher, const Baseline& baseline, Failure failure, const Run& failing, int stretch)
    : launcher_(launcher),
      baseline_(baseline),
      failing_(failing),
      stretch_(stretch),
      run_time_(baseline.run.duration),
      finding_{.failure = std::move(failure)} {}

void Inquiry::blame_one(Batch suspects, bool comes_by_chance) {
  is_noisy_ = comes_by_chance;
  steps_.emplace(find_culprit(std::move(suspects))).start();
}

void Inquiry::replay_without_delay(bool steady_clock) {
  // Only a survey lists all the work.
  if (failing_.log.delayed_places.empty()) finding_.racing = racing_pair(baseline_.run.log.works, failing_.log.works);
  steps_.emplace(confirm({.steady_clock = steady_clock}, steady_clock ? 1 : replays_wanted)).start();
}

void Inquiry::stop_sharing() {
  own_span_.reset();
  wish_.test_span.reset();
}

bool Inquiry::expects_lingering() const { return failing_.hung() && !finding_.failure.test.empty() && !has_excused_; }

bool Inquiry::excuses(const Run& run) {
  const bool was_cut_short = run.hung() && !finding_.failure.test.empty() && failing_tests(run.output).empty();
  has_excused_ = was_cut_short && !has_excused_;
  return has_excused_;
}

void Inquiry::go_on(std::vector<const Run*> runs) {
  runs_ = std::move(runs);
  wish_ = {};
  waiting_step_.resume();
}

Inquiry::WaitForRuns Inquiry::ask_for(Launch launch, int count, bool may_share) {
  wish_ = {.launch = std::move(launch), .count = count};
  if (may_share) wish_.test_span = own_span_;
  return {{}, this};
}

// A time limit that has run out once need not be waited for again.
Launch Inquiry::hurried(const Plan& plan) const {
  Launch launch = baseline_.launch(plan);
  for (const std::string& limit : failing_.log.expired_limits) {
    launch.limits[limit] = shortest_hurried_limit + static_cast<int>(2 * baseline_.prospects.longest_test);
  }
  return launch;
}

bool Inquiry::shows_failure(const Run& run) {
  run_time_ = (run_time_ + run.duration) / 2;
  const std::vector<Failure> failures = baseline_.failures_in(run);
  const auto same = std::ranges::find(failures, finding_.failure.identity(), &Failure::identity);
  if (same == failures.end()) {
    has_recovered_ = true;
    return false;
  }
  finding_.failure = *same;
  finding_.output = run.output;
  return true;
}

bool Inquiry::can_afford(int runs, double share_of_time) const {
  return std::cmp_less_equal(runs, launcher_.runs_left()) && runs * run_time_ <= share_of_time * launcher_.time_left();
}

Task<bool> Inquiry::fails(Plan plan) {
  co_await ask_for(hurried(plan), 1, true);
  co_return shows_failure(*runs_.front());
}

Task<bool> Inquiry::keeps_failing(Plan plan) {
  if (!co_await fails(plan)) co_return false;
  if (!is_noisy_) co_return true;
  co_return co_await fails(plan);
}

Task<std::optional<Trial>> Inquiry::narrow(std::span<const Trial> suspects, bool known_to_fail) {
  if (suspects.empty()) co_return std::nullopt;
  if (!known_to_fail) known_to_fail = co_await keeps_failing(baseline_.plan_for(suspects));
  if (!known_to_fail) co_return std::nullopt;
  if (suspects.size() == 1) co_return suspects.front();
  const std::size_t half = suspects.size() / 2;
  const std::optional<Trial> found = co_await narrow(suspects.first(half), false);
  if (found) co_return found;
  // The rest are to blame, so only the last of them needs a run to prove it.
  co_return co_await narrow(suspects.subspan(half), suspects.size() - half > 1);
}

Task<int> Inquiry::least_delay(Trial trial) {
  int passing = 0;
  int failing = trial.delay;
  // The gap to the neighbour is most likely the answer, so the first tries are on either side of it.
  std::vector<int> guesses{static_cast<int>(trial.reach * 0.95) - 1, static_cast<int>(std::ceil(trial.reach)) + 1};
  while (failing - passing > std::max(1, failing / 12) && can_afford(replays_wanted + 2, 0.75)) {
    std::erase_if(guesses, [&](int guess) { return guess <= passing || guess >= failing; });
    // The answer is wanted to within a share of itself, so a small one needs the finer steps.
    const int middle = passing + std::max(1, (failing - passing) / (failing > 2 * passing ? 3 : 2));
    const Trial shorter{.place = trial.place, .delay = guesses.empty() ? middle : guesses.back()};
    const bool has_failed = co_await fails(baseline_.plan_for({&shorter, 1}));
    (has_failed ? failing : passing) = shorter.delay;
  }
  co_return failing;
}

// Outside a test, as in a hook or a shared server, each test that is added shifts the occurrences.
std::string Inquiry::lasting_name(const Place& place) const {
  const std::vector<Work>& works = baseline_.run.log.works;
  const bool has_tests = std::ranges::any_of(works, [](const Work& work) { return !work.site->test.empty(); });
  const auto occurrences = static_cast<std::size_t>(std::ranges::count(works, place.work->site, &Work::site));
  if (!has_tests || !place.work->site->test.empty() || occurrences > most_occurrences_to_merge) return place.name();
  return place_name(place.point, place.work->site->key, every_occurrence);
}

// Gives up after more passes than are allowed. Returns whether the plan is reliable.
Task<bool> Inquiry::confirm(Plan plan, int passes_allowed) {
  earlier_ = finding();
  finding_.plan = plan;
  finding_.replays = finding_.failed_replays = 0;
  while (finding_.replays < replays_wanted) {
    if (finding_.failed_replays == 0) {
      // The first replay is as the user's will be.
      co_await ask_for(baseline_.launch(plan), 1, false);
    } else {
      co_await ask_for(hurried(plan), replays_wanted - finding_.replays, true);
    }
    for (const Run* run : runs_) {
      ++finding_.replays;
      if (shows_failure(*run)) ++finding_.failed_replays;
    }
    const int passes = finding_.replays - finding_.failed_replays;
    if (passes > passes_allowed || (finding_.failed_replays == 0 && passes >= hopeless_replays)) break;
  }
  co_return finding_.is_reliable();
}

// The fewest of `suspects` that fail it together with `kept`.
Task<Batch> Inquiry::narrow_together(std::span<const Trial> suspects, Batch kept) {
  if (needed_ > most_delays_in_a_finding) co_return Batch{};
  if (suspects.size() == 1) co_return with_trials(suspects, {});
  const auto first = suspects.first(suspects.size() / 2);
  const auto second = suspects.subspan(first.size());
  for (const auto half : std::array{first, second}) {
    if (co_await fails(baseline_.plan_for(with_trials(half, kept)))) co_return co_await narrow_together(half, kept);
  }
  if (++needed_ > most_delays_in_a_finding) co_return Batch{};
  const Batch of_first = co_await narrow_together(first, with_trials(second, kept));
  const Batch of_second = co_await narrow_together(second, with_trials(of_first, kept));
  co_return with_trials(of_second, of_first);
}

void Inquiry::describe(const Trial& trial, int delay) {
  const Place& place = baseline_.prospects.places[trial.place];
  finding_.point = place.point;
  finding_.delay = delay;
  finding_.racing = trial.until == nullptr ? racing_pair(place, delay, baseline_.run.log.works)
                                           : std::vector{*trial.until, *place.work};
}

// The least delay with a margin for other machines, or else one that fails more surely.
std::vector<Plan> Inquiry::plans_to_confirm(const Trial& trial, int least) const {
  const Place& place = baseline_.prospects.places[trial.place];
  const int ample = std::min(least + (least / 4) + 3, stretch_);
  std::vector<Plan> plans;
  for (const auto& [name, delay] :
       {std::pair(lasting_name(place), ample), std::pair(place.name(), ample),
        std::pair(place.name(), std::min((2 * std::max(ample, trial.delay)) + 20, stretch_)),
        std::pair(place.name(), trial.delay)}) {
    const Plan plan{.steady_clock = baseline_.steady_clock, .delays = {{name, delay}}};
    if (!std::ranges::contains(plans, plan.delays, &Plan::delays)) plans.push_back(plan);
  }
  return plans;
}

// The suspects in the failing test, which it takes out of `suspects`.
Batch Inquiry::take_own(Batch& suspects) {
  const std::vector<Place>& places = baseline_.prospects.places;
  const auto rest = std::ranges::stable_partition(suspects, [&](const Trial& trial) {
    const TestName& test = places[trial.place].work->site->test;
    return test.empty() || !finding_.failure.test.contains(test.back());
  });
  Batch own(rest.begin(), rest.end());
  suspects.erase(rest.begin(), rest.end());
  if (!own.empty()) own_span_.emplace();
  for (const Trial& trial : own) own_span_->include(places[trial.place].test_span);
  return own;
}

Task<bool> Inquiry::find_culprit(Batch suspects) {
  for (Trial& trial : suspects) {
    if (is_noisy_) trial.delay = std::min(std::max(trial.delay, shortest_sure_delay), stretch_);
  }
  const Batch own = take_own(suspects);
  std::optional<Trial> culprit = co_await narrow(own, suspects.empty() && own.size() > 1);
  if (!culprit) {
    stop_sharing();
    culprit = co_await narrow(suspects, own.empty() && suspects.size() > 1);
  }
  if (!culprit) co_return false;

  const bool is_step = culprit->until != nullptr;
  int least = culprit->usual_delay();
  if (!is_step && !is_noisy_) least = co_await least_delay(*culprit);
  if (!has_recovered_) {
    if (co_await fails(baseline_.plan_for({}))) co_return false;
  }
  culprit_ = culprit;
  describe(*culprit, least);
  const std::vector<Plan> plans =
      is_step ? std::vector{baseline_.plan_for({&*culprit, 1})} : plans_to_confirm(*culprit, least);
  for (const Plan& plan : plans) {
    if (co_await confirm(plan, &plan == &plans.back() ? replays_wanted / 2 : 1)) co_return true;
  }
  co_return false;
}

Task<bool> Inquiry::find_culprits(Batch suspects) {
  if (suspects.size() < 2) co_return false;
  Batch others = suspects;
  const Batch own = take_own(others);
  if (co_await fails(baseline_.plan_for({}))) co_return false;
  bool are_own = false;
  if (own.size() > 1 && !others.empty()) are_own = co_await fails(baseline_.plan_for(own));
  if (!are_own) {
    stop_sharing();
    if (!co_await fails(baseline_.plan_for(suspects))) co_return false;
  }
  const std::span<const Trial> failing = are_own ? own : suspects;
  const Batch culprits = co_await narrow_together(failing, {});
  const Plan plan = baseline_.plan_for(culprits);
  is_pile_up_ = needed_ > most_delays_in_a_finding || (culprits.size() > 1 && plan.total_delay() > polling_delay);
  if (is_pile_up_) co_return false;
  const Trial& longest = *std::ranges::max_element(culprits, {}, &Trial::usual_delay);
  describe(longest, longest.usual_delay());
  co_return co_await confirm(plan, replays_wanted / 2);
}

// With a delay or the steady clock to blame, most replays must bear that out.
bool Inquiry::is_confirmed() const {
  const bool has_cause = finding_.point || finding_.plan.steady_clock;
  return finding_.failed_replays > (has_cause ? finding_.replays / 2 : 0);
}

std::optional<Finding> Inquiry::finding() const {
  const bool is_best = is_confirmed() && (!earlier_ || finding_.failed_replays >= earlier_->failed_replays);
  return is_best ? finding_ : earlier_;
}

}  // namespace phaseloop::app::hunt
