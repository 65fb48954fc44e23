#include "phases/node/profile.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "phases/node/costs.hpp"

namespace phaseloop::node {
namespace {

constexpr int always = 0;
constexpr int still = std::numeric_limits<int>::max();

constexpr auto switch_rows = std::to_array<SwitchRow>({
    {Switch::drains_after_each_callback, "drainsAfterEachCallback", 11, still,
     "Ticks and jobs drain after each timer and each immediate, not after a whole list or batch."},
    {Switch::one_timer_handle, "oneTimerHandle", 11, still,
     "All timer lists share one libuv timer and one clock reading for a pass, and unref keeps a timer's place."},
    {Switch::next_batch_after_throw, "nextBatchAfterThrow", 11, still,
     "When the last immediate of a batch throws, the next batch runs in the same check phase."},
    {Switch::refresh_revives_unreferenced, "refreshRevivesUnreferenced", 11, 12,
     "A fired timer that is refreshed no longer keeps the loop alive."},
    {Switch::drains_after_main_throw, "drainsAfterMainThrow", 12, still,
     "Ticks and jobs drain after the main script even if it threw."},
    {Switch::drains_entering_check, "drainsEnteringCheck", 12, 26, "Ticks and jobs drain on entering the check phase."},
    {Switch::pending_after_poll, "pendingAfterPoll", 18, still,
     "Pending callbacks also run straight after poll, before the check phase."},
    {Switch::timers_before_liveness, "timersBeforeLiveness", 20, still,
     "A turn ends with the timers phase, and only then asks whether anything keeps the loop alive."},
    {Switch::timers_phase_reenters, "timersPhaseReenters", always, 21,
     "A timer that falls due during the timers phase can run in that same phase."},
    {Switch::poll_oversleeps, "pollOversleeps", always, 12,
     "Poll's wait for a timer does not allow for the time that the callbacks before it took."},
    {Switch::accepts_all_at_once, "acceptsAllAtOnce", always, 20,
     "A server takes every waiting connection in one poll phase, not one in each."},
    {Switch::ends_with_last_read, "endsWithLastRead", always, 24,
     "A stream whose other end has hung up ends in the same poll phase as its last data."},
    {Switch::shuts_down_in_poll, "shutsDownInPoll", always, 18,
     "A socket's shutdown finishes in the next poll phase, not as a pending callback."},
});
static_assert(switch_rows.size() == static_cast<std::size_t>(Switch::count));

constexpr Profile make_profile(std::string_view name, int release, std::string_view version, const CostTable& costs) {
  Profile profile{.name = name, .release = release, .version = version, .costs = &costs};
  for (const SwitchRow& row : switch_rows) {
    profile.switches[static_cast<std::size_t>(row.which)] = row.from <= release && release < row.until;
  }
  return profile;
}

constexpr std::array profiles{
    make_profile("node10", 10, "v10.24.1", node10_costs),  make_profile("node11", 11, "v11.15.0", node11_costs),
    make_profile("node12", 12, "v12.22.12", node12_costs), make_profile("node14", 14, "v14.21.3", node14_costs),
    make_profile("node16", 16, "v16.20.2", node16_costs),  make_profile("node18", 18, "v18.20.8", node18_costs),
    make_profile("node20", 20, "v20.20.2", node20_costs),  make_profile("node22", 22, "v22.24.0", node22_costs),
    make_profile("node24", 24, "v24.24.0", node24_costs),  make_profile("node26", 26, "v26.15.1", node26_costs),
};

// The first release that each profile stands in for.
constexpr std::array<int, profiles.size()> first_release_served{10, 11, 12, 14, 15, 17, 19, 21, 24, 26};
constexpr int default_release = 24;

}  // namespace

std::span<const SwitchRow> all_switches() { return switch_rows; }

std::span<const Profile> all_profiles() { return profiles; }

const Profile& default_profile() { return *profile_for_release(default_release); }

int release_recorded_before(int release) {
  return std::prev(std::ranges::lower_bound(profiles.begin() + 1, profiles.end(), release, {}, &Profile::release))
      ->release;
}

const Profile* profile_for_release(int release) {
  for (std::size_t index = profiles.size(); index-- > 0;) {
    if (first_release_served.at(index) <= release) return &profiles.at(index);
  }
  return nullptr;
}

}  // namespace phaseloop::node
