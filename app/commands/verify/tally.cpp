#include "app/commands/verify/tally.hpp"

#include <algorithm>
#include <utility>

#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

void merge_into(Observation& total, const Observation& more) {
  total.runs += more.runs;
  total.steered_runs += more.steered_runs;
  if (total.command.empty()) total.command = more.command;
}

}  // namespace

void Tally::add(Prediction prediction) {
  const auto is_same = [&](const Prediction& known) {
    return known.out == prediction.out && known.exit_code == prediction.exit_code;
  };
  if (std::ranges::none_of(predictions_, is_same)) predictions_.push_back(std::move(prediction));
}

void Tally::add(Observation observation) {
  const auto same = std::ranges::find_if(observations_, [&](const Observation& known) {
    return known.sighting.out == observation.sighting.out && known.sighting.exit_code == observation.sighting.exit_code;
  });
  if (same == observations_.end()) {
    observations_.push_back(std::move(observation));
  } else {
    merge_into(*same, observation);
  }
}

Pattern Tally::pattern_of(const Sighting& sighting) const {
  Pattern pattern(sighting.out, sighting.exit_code);
  if (!numbers_may_vary_) return pattern;
  std::set<std::string_view> predicted_lines;
  for (const Prediction& prediction : predictions_) predicted_lines.insert_range(split_lines(prediction.out));
  pattern.keep_numbers_only_in(predicted_lines);
  return pattern;
}

std::vector<TalliedOrder> Tally::orders() const {
  std::vector<TalliedOrder> orders;
  orders.reserve(predictions_.size());
  for (const Prediction& prediction : predictions_) orders.push_back({.prediction = prediction});
  for (const Observation& observation : observations_) {
    const Pattern pattern = pattern_of(observation.sighting);
    const auto order = std::ranges::find_if(orders, [&](const TalliedOrder& listed) {
      return listed.prediction && pattern.fits(listed.out(), listed.exit_code());
    });
    if (order == orders.end()) {
      orders.push_back({.observation = observation});
    } else if (order->observation) {
      merge_into(*order->observation, observation);
    } else {
      order->observation = observation;
    }
  }
  return orders;
}

std::vector<Sighting> Tally::unpredicted() const {
  std::vector<Sighting> sightings;
  for (const TalliedOrder& order : orders()) {
    if (!order.prediction) sightings.push_back(order.observation->sighting);
  }
  return sightings;
}

}  // namespace phaseloop::app
