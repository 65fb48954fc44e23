#include "app/analysis/causes.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "app/analysis/stop_words.hpp"
#include "app/cli/departure_words.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

std::string in_milliseconds(std::int64_t amount) { return std::to_string(amount) + " ms"; }

std::string describe_request(const Departure& departure, const std::string& request) {
  const auto polls = static_cast<std::size_t>(departure.amount);
  if (departure.point.kind == PointKind::request) {
    return request + (departure.amount > 0 ? " took " + in_milliseconds(departure.amount) + " longer than usual"
                                           : " finished " + in_milliseconds(-departure.amount) + " sooner than usual");
  }
  if (departure.point.kind == PointKind::request_missed) {
    return request + " was not finished in time for " +
           (polls == 1 ? "the next poll" : "the next " + count_of(polls, "poll"));
  }
  return request + " finished just in time for " +
         (polls == 0 ? "the next poll" : "poll, after missing " + std::to_string(polls));
}

std::string describe_reading(const Departure& departure, const Landmarks::Place& place, const Path& path) {
  if (departure.point.kind == PointKind::poll && departure.amount > 0 && !place.after.empty()) {
    return "the loop was " + in_milliseconds(departure.amount) + " late in getting to " + place.after;
  }
  const std::string span =
      " between " + place.before + " and " + (place.subject.empty() ? name_point(departure.point) : place.subject);
  const auto reading = std::ranges::find(path.readings, departure.point, &Reading::point);
  const Millis usual = reading == path.readings.end() ? 0 : reading->gap.typical;
  if (departure.amount > 0)
    return in_milliseconds(departure.amount) + (usual == 0 ? "" : " more than usual") + " passed" + span;
  if (usual + departure.amount == 0) {
    return "no millisecond passed" + span + ", where usually " + std::to_string(usual) + (usual == 1 ? " does" : " do");
  }
  return "a faster machine saved " + in_milliseconds(-departure.amount) + span;
}

std::string describe_input(const Departure& departure, const std::string& line) {
  const std::string at = line.empty() ? "" : " at " + line;
  if (departure.point.kind == PointKind::random_draw)
    return "the random numbers" + at + " were others (seed " + std::to_string(departure.amount) + ")";
  const std::string look = line.empty() ? name_point(departure.point) : "the script looked at the clock" + at;
  if (departure.point.kind == PointKind::late_look)
    return in_milliseconds(departure.amount) + " more than usual passed before " + look;
  if (departure.amount == std::to_underlying(Earliness::early_wake))
    return "a timer ended a fraction of a millisecond early, as Node's can, before " + look;
  return "a faster machine took less time before " + look;
}

// Empty for a kind of point that is not a browser's own.
std::string describe_page_departure(const Departure& departure, const Path& path) {
  switch (departure.point.kind) {
    case PointKind::frame:
      return name_point(departure.point) + " came " + in_milliseconds(departure.amount) + " late";
    case PointKind::frame_phase:
      return departure.amount == 1 ? "the script began at another point between two ticks of the display"
                                   : "the first frame had to wait for the display's next tick";
    case PointKind::display_tick: {
      const auto tick = std::ranges::find(path.readings, departure.point, &Reading::point);
      if (tick == path.readings.end()) return "the display's next tick came at another time";
      return "that tick came about " + in_milliseconds(tick->gap.typical + departure.amount) + " after the request";
    }
    case PointKind::idle_period:
      return "the browser judged otherwise whether " + name_point(departure.point) + " was long enough to be idle";
    case PointKind::slow_network:
      return name_point(departure.point) + " had a slow reply";
    case PointKind::short_stall:
      return "the page was held up for a fraction of a millisecond, until a frame or a reply had arrived";
    case PointKind::parser_pause:
      return "the parser decided otherwise whether to pause after " + name_point(departure.point);
    default:
      return {};
  }
}

std::string describe_departure(const Departure& departure, const Landmarks& landmarks) {
  if (std::string words = describe_page_departure(departure, landmarks.path); !words.empty()) return words;
  const auto place_of = [&landmarks](Point point) {
    const auto found = landmarks.places.find(point);
    return found == landmarks.places.end() ? Landmarks::Place{.before = "the step before"} : found->second;
  };
  switch (departure.point.kind) {
    case PointKind::request:
    case PointKind::request_taken:
    case PointKind::request_missed: {
      const std::string subject = place_of({.kind = PointKind::request, .ordinal = departure.point.ordinal}).subject;
      return describe_request(departure, subject.empty() ? name_point(departure.point) : subject);
    }
    case PointKind::late_look:
    case PointKind::early_look:
      return describe_input(departure,
                            place_of({.kind = PointKind::late_look, .ordinal = departure.point.ordinal}).subject);
    case PointKind::random_draw:
      return describe_input(departure, place_of(departure.point).subject);
    case PointKind::poll_order:
      return "a request and a socket became ready in the other order";
    case PointKind::engine_task:
      return "V8 collected garbage early in the poll phase, and Node then ran the ticks and jobs that a throw had left";
    case PointKind::file_event:
      return "a watcher heard of a change at another point in the file operation that made it";
    case PointKind::child_exit:
      return "a child's exit was noticed together with another's, before its output was read";
    case PointKind::input_end:
      return "standard input was closed a moment after its last bytes came";
    default:
      break;
  }
  const Landmarks::Place place = place_of(departure.point);
  if (is_clock_reading(departure.point.kind)) return describe_reading(departure, place, landmarks.path);
  if (place.after.empty()) return "another task source was served at " + name_point(departure.point);
  return "the browser chose " + place.after + " over other waiting tasks";
}

std::string list_some(std::vector<std::string> names) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> distinct;
  for (std::string& name : names) {
    if (distinct.size() <= most_named && !std::ranges::contains(distinct, name)) distinct.push_back(std::move(name));
  }
  if (distinct.size() > most_named) distinct.back() = "more";
  return list_in_words(distinct);
}

}  // namespace

std::vector<std::string> describe_causes(const Schedule& schedule, const Landmarks& landmarks) {
  std::vector<std::string> causes;
  causes.reserve(schedule.size());
  for (const Departure& departure : schedule) causes.push_back(describe_departure(departure, landmarks));
  return causes;
}

std::vector<std::string> describe_causes(const js::RunRequest& request, const Schedule& schedule,
                                         const Outcome& outcome) {
  if (schedule.empty()) return {};
  const bool ends = !is_limit(outcome.stop) || outcome.stop == Stop::waits_forever;
  return describe_causes(schedule, ends ? find_landmarks(request, schedule) : Landmarks{});
}

std::string diagnose_stop(const js::RunRequest& request, const Schedule& schedule, const Outcome& outcome) {
  std::string text = describe_stop(outcome, request);
  const bool starves = outcome.stop == Stop::endless_ticks || outcome.stop == Stop::endless_jobs;
  if (outcome.out_of_time || (!starves && outcome.stop != Stop::endless_loop)) return text;

  // A short stretch of an endless run shows as much as a long one.
  constexpr std::uint64_t shortening = 100;
  js::RunRequest shorter = request;
  StepLimits& steps = shorter.limits.steps;
  for (std::uint64_t* limit : {&steps.microtasks_in_a_row, &steps.callbacks, &steps.sleeps}) {
    *limit = std::min(*limit, std::max(*limit / shortening, shortening));
  }
  shorter.limits.seconds /= 8;
  Landmarks landmarks = find_landmarks(shorter, schedule);
  if (outcome.stop == Stop::endless_ticks && !landmarks.last_tick_line.empty()) {
    text += " The ticks come from " + landmarks.last_tick_line + ".";
  }
  if (starves && !landmarks.waiting.empty()) text += " Starved: " + list_some(std::move(landmarks.waiting)) + ".";
  if (!starves && !landmarks.callbacks.empty()) {
    std::vector<std::string> recent;
    for (auto& callback : landmarks.callbacks | std::views::reverse | std::views::take(shortening / 2)) {
      recent.push_back(std::move(callback.name));
    }
    text += " Still running: " + list_some(std::move(recent)) + ".";
  }
  return text;
}

}  // namespace phaseloop::app
