#include "app/commands/hunt/shared_runs.hpp"

#include <algorithm>
#include <vector>

namespace phaseloop::app::hunt {
namespace {

// The inquiries that one run serves.
using Party = std::vector<Inquiry*>;

bool can_share(const Inquiry& first, const Inquiry& second) {
  const auto& [one, other] = std::tie(first.wish(), second.wish());
  if (&first == &second || one.launch.plan.steady_clock != other.launch.plan.steady_clock) return false;
  if (one.launch.plan.delays.empty() && other.launch.plan.delays.empty()) return true;
  // A stall in one of two tests that run side by side holds up the other too.
  return one.test_span && other.test_span && !one.test_span->overlaps(*other.test_span);
}

std::vector<Party> form_parties(const Party& waiting, std::size_t most) {
  std::vector<Party> parties;
  for (Inquiry* inquiry : waiting) {
    for (int count = 0; count < inquiry->wish().count; ++count) {
      const auto party = std::ranges::find_if(parties, [&](const Party& members) {
        return std::ranges::all_of(members, [&](const Inquiry* member) { return can_share(*member, *inquiry); });
      });
      if (party != parties.end()) {
        party->push_back(inquiry);
      } else if (parties.size() < most) {
        parties.push_back({inquiry});
      }
    }
  }
  return parties;
}

Launch launch_for(const Party& party, const Baseline& baseline) {
  Launch all = party.front()->wish().launch;
  for (const Inquiry* inquiry : party) {
    Launch own = inquiry->wish().launch;
    all.plan.delays.merge(own.plan.delays);
    all.plan.until.merge(own.plan.until);
    all.limits.merge(own.limits);
  }
  all.patience = baseline.launch(all.plan).patience;
  if (std::ranges::all_of(party, &Inquiry::expects_lingering)) {
    all.patience = (baseline.usual_time() * 5 / 4) + Duration(all.plan.total_delay()) + std::chrono::seconds(1);
  }
  return all;
}

// Another test's failure can end a run before this one has had its turn.
bool had_its_turn(const Plan& plan, const Run& run) {
  const auto was_added = [&](const auto& delay) { return run.log.delayed_places.contains(delay.first); };
  return plan.delays.empty() || (run.end == ProcessResult::End::exited && std::ranges::any_of(plan.delays, was_added));
}

void hand_over(Inquiry& inquiry, std::span<const Party> parties, std::span<const Run> runs, Baseline& baseline) {
  std::vector<const Run*> own;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (!std::ranges::contains(parties[index], &inquiry)) continue;
    if (inquiry.excuses(runs[index])) {
      baseline.recent_time = std::max(baseline.recent_time, runs[index].duration / 2);
    } else if (parties[index].size() == 1 || had_its_turn(inquiry.wish().launch.plan, runs[index])) {
      own.push_back(&runs[index]);
    } else {
      inquiry.stop_sharing();
    }
  }
  if (!own.empty()) inquiry.go_on(std::move(own));
}

}  // namespace

void serve_inquiries(std::deque<Inquiry>& inquiries, Launcher& launcher, Baseline& baseline) {
  while (true) {
    Party waiting;
    for (Inquiry& inquiry : inquiries) {
      if (inquiry.wish().count > 0) waiting.push_back(&inquiry);
    }
    if (waiting.empty()) return;
    // Those that can share wait, so that more of them come together.
    std::ranges::stable_partition(waiting, [](const Inquiry* inquiry) { return !inquiry->wish().test_span; });

    const std::vector<Party> parties = form_parties(waiting, launcher.jobs());
    std::vector<Launch> launches;
    launches.reserve(parties.size());
    for (const Party& party : parties) launches.push_back(launch_for(party, baseline));
    const std::vector<Run> runs = launcher.run_all(launches);
    for (std::size_t index = 0; index < runs.size(); ++index) baseline.note_time(launches[index], runs[index]);
    for (Inquiry* inquiry : waiting) hand_over(*inquiry, parties, runs, baseline);
  }
}

}  // namespace phaseloop::app::hunt
