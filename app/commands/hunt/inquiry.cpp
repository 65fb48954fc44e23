#include "app/commands/hunt/inquiry.hpp"

#include <algorithm>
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

}  // namespace

Launch Baseline::launch(Plan plan) const {
  const Duration delay(plan.total_delay());
  const Duration grace = has_hung ? patience_with_a_known_hang : run.duration + patience_with_a_hang;
  return {.plan = std::move(plan), .patience = (2 * (run.duration + delay)) + grace};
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

Inquiry::Inquiry(Launcher& launcher, const Baseline& baseline, Failure failure, const Run& failing, int stretch)
    : launcher_(launcher),
      baseline_(baseline),
      failing_(failing),
      stretch_(stretch),
      run_time_(baseline.run.duration),
      finding_{.failure = std::move(failure)} {}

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

std::optional<Trial> Inquiry::narrow(std::span<const Trial> suspects, bool known_to_fail) {
  if (suspects.empty() || !(known_to_fail || keeps_failing(baseline_.plan_for(suspects)))) return std::nullopt;
  if (suspects.size() == 1) return suspects.front();
  const std::size_t half = suspects.size() / 2;
  if (const auto found = narrow(suspects.first(half), false)) return found;
  // The rest are to blame, so only the last of them needs a run to prove it.
  return narrow(suspects.subspan(half), suspects.size() - half > 1);
}

int Inquiry::least_delay(const Trial& trial) {
  int passing = 0;
  int failing = trial.delay;
  // The gap to the neighbour is most likely the answer, so the first tries are on either side of it.
  std::vector<int> guesses{static_cast<int>(trial.reach * 0.95) - 1, static_cast<int>(std::ceil(trial.reach)) + 1};
  while (failing - passing > std::max(1, failing / 12) && can_afford(replays_wanted + 2, 0.75)) {
    std::erase_if(guesses, [&](int guess) { return guess <= passing || guess >= failing; });
    const int delay = guesses.empty() ? (passing + failing) / 2 : guesses.back();
    const Trial shorter{.place = trial.place, .delay = delay};
    (fails(baseline_.plan_for({&shorter, 1})) ? failing : passing) = delay;
  }
  return failing;
}

// Outside a test, as in a hook or a shared server, each test that is added shifts the occurrences.
std::string Inquiry::lasting_name(const Place& place) const {
  const std::vector<Work>& works = baseline_.run.log.works;
  const bool has_tests = std::ranges::any_of(works, [](const Work& work) { return !work.site->test.empty(); });
  const auto occurrences = static_cast<std::size_t>(std::ranges::count(works, place.work->site, &Work::site));
  if (!has_tests || !place.work->site->test.empty() || occurrences > most_occurrences_to_merge) return place.name();
  return place_name(place.point, place.work->site->key, every_occurrence);
}

// Gives up after more passes than are allowed.
void Inquiry::confirm(const Plan& plan, int passes_allowed) {
  earlier_ = finding();
  finding_.plan = plan;
  finding_.replays = finding_.failed_replays = 0;
  while (finding_.replays < replays_wanted) {
    // The first replay is as the user's will be.
    const bool is_first = finding_.failed_replays == 0;
    const std::size_t count = is_first ? 1 : std::min<std::size_t>(launcher_.jobs(), replays_wanted - finding_.replays);
    for (const Run& run : launcher_.run_all(std::vector(count, is_first ? baseline_.launch(plan) : hurried(plan)))) {
      ++finding_.replays;
      if (shows_failure(run)) ++finding_.failed_replays;
    }
    const int passes = finding_.replays - finding_.failed_replays;
    if (passes > passes_allowed || (finding_.failed_replays == 0 && passes >= hopeless_replays)) return;
  }
}

// The fewest of `suspects` that fail it together with `kept`.
Batch Inquiry::narrow_together(std::span<const Trial> suspects, const Batch& kept) {
  const auto joined = [](std::span<const Trial> some, Batch all) {
    all.insert(all.end(), some.begin(), some.end());
    return all;
  };
  if (needed_ > most_delays_in_a_finding) return {};
  if (suspects.size() == 1) return joined(suspects, {});
  const auto first = suspects.first(suspects.size() / 2);
  const auto second = suspects.subspan(first.size());
  for (const auto half : {first, second}) {
    if (fails(baseline_.plan_for(joined(half, kept)))) return narrow_together(half, kept);
  }
  if (++needed_ > most_delays_in_a_finding) return {};
  const Batch of_first = narrow_together(first, joined(second, kept));
  return joined(narrow_together(second, joined(of_first, kept)), of_first);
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

std::optional<Trial> Inquiry::blame(std::span<const Trial> suspects) {
  const std::vector<Place>& places = baseline_.prospects.places;
  Batch own;
  Batch others;
  for (Trial trial : suspects) {
    if (is_noisy_) trial.delay = std::min(std::max(trial.delay, shortest_sure_delay), stretch_);
    const std::vector<std::string>& test = places[trial.place].work->site->test;
    (!test.empty() && finding_.failure.test.contains(test.back()) ? own : others).push_back(trial);
  }
  std::optional<Trial> culprit = narrow(own, others.empty() && own.size() > 1);
  if (!culprit) culprit = narrow(others, own.empty() && others.size() > 1);
  if (!culprit) return std::nullopt;

  const bool is_step = culprit->until != nullptr;
  const int least = is_step || is_noisy_ ? culprit->usual_delay() : least_delay(*culprit);
  if (!has_recovered_ && fails(baseline_.plan_for({}))) return std::nullopt;
  describe(*culprit, least);
  const std::vector<Plan> plans =
      is_step ? std::vector{baseline_.plan_for({&*culprit, 1})} : plans_to_confirm(*culprit, least);
  for (const Plan& plan : plans) {
    confirm(plan, &plan == &plans.back() ? replays_wanted / 2 : 1);
    if (finding_.is_reliable()) break;
  }
  return culprit;
}

bool Inquiry::blame_several(std::span<const Trial> suspects) {
  if (suspects.size() < 2 || fails(baseline_.plan_for({})) || !fails(baseline_.plan_for(suspects))) return true;
  const Batch culprits = narrow_together(suspects, {});
  const Plan plan = baseline_.plan_for(culprits);
  if (needed_ > most_delays_in_a_finding) return false;
  if (culprits.size() > 1 && plan.total_delay() > polling_delay) return false;
  const Trial& longest = *std::ranges::max_element(culprits, {}, &Trial::usual_delay);
  describe(longest, longest.usual_delay());
  confirm(plan, replays_wanted / 2);
  return true;
}

void Inquiry::replay_without_delay(bool steady_clock) {
  finding_.racing = racing_pair(baseline_.run.log.works, failing_.log.works);
  confirm({.steady_clock = steady_clock}, steady_clock ? 1 : replays_wanted);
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
