#include "app/analysis/views/traced_orders.hpp"

#include <algorithm>
#include <optional>

#include "app/analysis/order_account.hpp"
#include "app/analysis/races_json.hpp"
#include "app/analysis/traces/deciding_rule.hpp"
#include "app/analysis/traces/fork.hpp"
#include "app/analysis/traces/trace_json.hpp"
#include "app/cli/requests.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t longest_endless_output = std::size_t{32} << 10U;
constexpr std::size_t orders_with_own_sources = 24;
constexpr std::size_t most_pairs_with_reasons = 2000;
constexpr std::size_t fewest_steps_of_an_order = 500;
constexpr std::size_t fewest_bytes_of_an_order = std::size_t{1} << 20U;

void write_outcome_members(JsonWriter& json, const FoundOrder& order, const Outcome* typical,
                           const ViewSettings& settings) {
  const Outcome& outcome = order.outcome;
  const std::size_t longest = outcome.is_cut_off() ? longest_endless_output : std::string::npos;
  json.member("stdout", std::string_view(outcome.out).substr(0, longest));
  json.member("stderr", std::string_view(outcome.err).substr(0, longest));
  json.member("exitCode", outcome.exit_code ? Json(*outcome.exit_code) : Json());
  json.member("schedule", order.token);
  if (!outcome.exit_code) json.member("stoppedBy", name_of(outcome.stop));
  json.member("replay", settings.replay(order.token));
  if (typical == nullptr) return;
  const OrderParting parting = parting_of(outcome, *typical);
  json.member("line", parting.line + 1);
  json.member("heading", parting.heading);
}

// Of a long output, each line gets the reasons for its nearest followers only.
void write_reasons(JsonWriter& json, const TracedRun& run) {
  const std::vector<PrintedLine> lines = printed_lines(run.recording);
  const std::size_t reach = most_pairs_with_reasons / std::max<std::size_t>(lines.size(), 1);
  json.key("printers").array(lines, [&](const PrintedLine& line) { json.value(printer_in_words(run, line)); });
  json.key("reasons").array([&] {
    for (std::size_t first = 0; first < lines.size(); ++first) {
      json.array([&] {
        for (std::size_t second = first + 1; second < lines.size() && second <= first + reach; ++second) {
          json.value(deciding_rule(run, lines[first], lines[second], PlaceNames::line_only).text);
        }
      });
    }
  });
}

// A browser has to hold all the traces. Once the first orders have used up the room of one, the rest share another.
class TraceRoom {
 public:
  TraceRoom(trace::Bounds whole, std::size_t orders) : whole_(whole), share_(whole) {
    share_.steps = std::min(whole.steps, std::max(whole.steps / orders, fewest_steps_of_an_order));
    share_.bytes = std::min(whole.bytes, std::max(whole.bytes / orders, fewest_bytes_of_an_order));
  }

  TracedRun trace(const js::RunRequest& request, const Schedule& schedule) {
    TracedRun run = trace_run(request, schedule, steps_ < whole_.steps && bytes_ < whole_.bytes ? whole_ : share_);
    steps_ += run.recording.steps.size();
    bytes_ += run.recording.bytes;
    return run;
  }

 private:
  trace::Bounds whole_;
  trace::Bounds share_;
  std::size_t steps_ = 0;
  std::size_t bytes_ = 0;
};

void drop_shared_sources(trace::Recording& recording, const trace::Recording& typical) {
  std::erase_if(recording.sources, [&typical](const trace::Source& source) {
    return std::ranges::contains(typical.sources, source.file, &trace::Source::file);
  });
}

// `listed` are the orders of `races --json`.
void write_traced_orders(JsonWriter& json, const Exploration& exploration, const Json& listed,
                         const ViewSettings& settings) {
  TraceRoom room(settings.bounds, std::max<std::size_t>(exploration.orders.size(), 1));
  std::optional<TracedRun> typical;
  for (std::size_t index = 0; index < exploration.orders.size(); ++index) {
    const FoundOrder& order = exploration.orders[index];
    const js::RunRequest& request = exploration.request_of(order);
    json.object([&] {
      for (const char* key : {"hosts", "delay", "racing"}) {
        if (listed[index].contains(key)) json.member(key, listed[index][key]);
      }
      // Tracing such a run in this process would hang or end it too.
      const bool is_fatal = order.outcome.stop == Stop::stuck || order.outcome.stop == Stop::crashed;
      if (is_fatal || index >= settings.most_traced || (index > 0 && !typical)) {
        write_outcome_members(json, order, index == 0 ? nullptr : &exploration.orders.front().outcome, settings);
        return;
      }
      TracedRun run = room.trace(request, order.schedule);
      // Only the search knows which of the printed numbers are times.
      run.outcome.printed_times =
          run.outcome.out == order.outcome.out ? order.outcome.printed_times : std::vector<TextRange>();
      write_order_members(json, request, order, run, typical ? &*typical : nullptr, settings);
      if (typical && index >= orders_with_own_sources) drop_shared_sources(run.recording, typical->recording);
      json.key("trace").object([&] { write_trace_members(json, run); });
      if (index == 0) typical = std::move(run);
    });
  }
}

}  // namespace

ViewSettings view_settings(const Options& options, const js::Script& script) {
  return {.replay = [&options, &script](const std::string& token) { return replay_command(options, script, token); }};
}

void write_order_members(JsonWriter& json, const js::RunRequest& request, const FoundOrder& order, const TracedRun& run,
                         const TracedRun* typical, const ViewSettings& settings) {
  write_outcome_members(json, order, typical == nullptr ? nullptr : &typical->outcome, settings);
  if (settings.with_reasons) write_reasons(json, run);
  json.member("causes", typical == nullptr ? std::vector<std::string>() : causes_of(request, order));
  if (typical == nullptr) return;
  const ForkSteps fork =
      fork_between(run.recording, typical->recording, parting_of(order.outcome, typical->outcome).line);
  json.member("fork", Json{{"step", fork.one}, {"typicalStep", fork.other}});
}

void write_traced_races_members(JsonWriter& json, const Exploration& exploration, const ViewSettings& settings) {
  Json races = races_json(exploration);
  const Json listed = std::move(races["orders"]);
  races.erase("orders");
  json.members_of(races);
  json.key("orders").array([&] { write_traced_orders(json, exploration, listed, settings); });
  json.member("hostLabel", label_of(exploration));
  if (!exploration.complete()) json.member("whyIncomplete", exploration.certainty.in_words());
}

}  // namespace phaseloop::app
