// A token does not say which lines are new, so we guess, and its digest of the order tells when a guess is right. With
// just the new lines taking no time, the run is the old one again, however long its schedule is.
#include "app/cli/added_lines.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "bindings/engine/backtrace_line.hpp"
#include "bindings/engine/host.hpp"
#include "bindings/engine/realm.hpp"
#include "bindings/run.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t most_guesses = 1000;
constexpr double seconds_for_guesses = 3;
constexpr std::size_t most_sites_of_a_run = 100;

// Calls in the user's code, each as a frame of a backtrace.
using Sites = std::set<std::string>;

// Outer frames count too, since a new line may call a logging function that old lines share.
std::vector<std::string> running_sites(js::Realm& realm) {
  const std::string backtrace = realm.current_stack();
  std::vector<std::string> sites;
  for (const auto piece : std::views::split(backtrace, '\n')) {
    const std::string_view frame(piece);
    if (!js::first_user_line(frame).empty()) sites.emplace_back(frame);
  }
  return sites;
}

struct GuessedRun {
  bool has_the_order = false;
  std::set<std::uint64_t> waived;
  // Those that still paid, in the order of the run.
  std::vector<std::string> paying;
};

GuessedRun run_with_free(const Sites& free, const js::RunRequest& request, const Token& token) {
  GuessedRun run;
  const auto waives = [&](js::Realm& realm, std::uint64_t charge) {
    std::vector<std::string> sites = running_sites(realm);
    if (std::ranges::any_of(sites, [&](const std::string& site) { return free.contains(site); })) {
      run.waived.insert(charge);
      return true;
    }
    for (std::string& site : sites) {
      if (run.paying.size() < most_sites_of_a_run && !std::ranges::contains(run.paying, site)) {
        run.paying.push_back(std::move(site));
      }
    }
    return false;
  };
  const auto listen = [&](js::Host& host) { host.waive_charges_by(waives); };
  run.has_the_order = has_order_of(token, js::run_script(request, token.schedule, {.before = listen}));
  return run;
}

}  // namespace

bool has_order_of(const Token& token, const Outcome& outcome) {
  return !outcome.misfit && short_digest(outcome.order_digest) == token.order_digest;
}

std::set<std::uint64_t> charges_of_added_lines(const js::RunRequest& request, const Token& token) {
  const js::ProcessorTime time_taken;
  // The likeliest guess comes first: the one with few sites, and with those that pay for the first log, by far the
  // slowest.
  std::multimap<int, Sites> guesses{{0, {}}};
  std::set<Sites> known;
  for (std::size_t made = 0; made < most_guesses && !guesses.empty(); ++made) {
    const auto guess = guesses.extract(guesses.begin());
    GuessedRun run = run_with_free(guess.mapped(), request, token);
    if (run.has_the_order) return std::move(run.waived);
    if (time_taken.exceeds(seconds_for_guesses)) break;
    for (const std::string& site : run.paying) {
      Sites wider = guess.mapped();
      wider.insert(site);
      if (known.insert(wider).second) guesses.emplace(guess.key() + (site == run.paying.front() ? 1 : 2), wider);
    }
  }
  return {};
}

std::int64_t operations_of_other_release(js::RunRequest request, const Token& token) {
  constexpr std::int64_t farthest = 5000;
  const js::ProcessorTime time_taken;
  for (std::int64_t size = 10; size <= farthest && !time_taken.exceeds(seconds_for_guesses); size += size / 4) {
    for (const std::int64_t ahead : {-size, size}) {
      request.operations_ahead = ahead;
      if (has_order_of(token, js::run_script(request, token.schedule))) return ahead;
    }
  }
  return 0;
}

}  // namespace phaseloop::app
