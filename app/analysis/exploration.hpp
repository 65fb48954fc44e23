#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/analysis/certainty.hpp"
#include "app/cli/hosts.hpp"
#include "core/search/search.hpp"

namespace phaseloop::app {

struct FoundOrder {
  Outcome outcome;
  Schedule schedule;
  std::string token;
  // The profiles that give this outcome, as indices into Exploration::requests. The schedule is the first one's.
  std::vector<std::size_t> profiles;
};

// What came of trying one delay beyond the usual bounds. See long_delays.hpp.
struct LongDelays {
  Millis longest = 0;
  std::size_t runs = 0;
  bool all_tried = false;
  // The smallest that gives an order which is not listed.
  std::optional<Millis> changes_output;
  // Whether the last of the orders is a failure that was found so, and if so, what races there.
  bool found_failure = false;
  std::vector<std::string> racing;
};

// Every order of one script on one --host.
struct Exploration {
  std::string host;
  // One for each profile of the host.
  std::vector<js::RunRequest> requests;
  SearchBounds bounds;
  // The typical order first. Empty only if the search was interrupted at once.
  std::vector<FoundOrder> orders;
  std::size_t runs = 0;
  Certainty certainty;
  std::optional<LongDelays> long_delays;

  [[nodiscard]] bool complete() const { return certainty.complete(); }
  [[nodiscard]] const js::RunRequest& request_of(const FoundOrder& order) const {
    return requests[order.profiles.front()];
  }
};

std::vector<js::RunRequest> requests_for(const Options& options, const js::Script& script, const HostChoice& host);

// Searches in worker processes. Shows progress on a terminal, and after Ctrl-C returns what it has.
Exploration explore(const Options& options, const js::Script& script, const HostChoice& host);
Exploration explore(const HostChoice& host, std::vector<js::RunRequest> requests, const SearchBounds& bounds,
                    SearchHooks hooks = {});

// One that has made no run yet.
Exploration begin_exploration(const HostChoice& host, std::vector<js::RunRequest> requests, const SearchBounds& bounds);

// "Node 24", "Browser"
std::string label_of(const Exploration& exploration);

// "within 5 ms of delay in up to 3 places"
std::string describe_bounds(const SearchBounds& bounds);

}  // namespace phaseloop::app
