#include "app/commands/races/report.hpp"

#include <algorithm>
#include <deque>
#include <format>

#include "app/analysis/causes.hpp"
#include "app/analysis/order_account.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/races/racing_lines.hpp"

namespace phaseloop::app {
namespace {

// Up to so many orders are each shown; of more, the first few and then a summary.
constexpr std::size_t most_orders_in_full = 6;
constexpr std::size_t orders_before_summary = 3;
constexpr std::size_t most_pairs_shown = 12;
constexpr std::size_t most_typical_lines = 40;
constexpr std::size_t most_departing_lines = 14;
constexpr std::size_t most_error_lines = 10;

class RacesReport {
 public:
  RacesReport(const Exploration& exploration, const Options& options, const Terminal& terminal)
      : found_(exploration), options_(options), terminal_(terminal) {
    for (const FoundOrder& order : found_.orders) {
      shown_.push_back(split_lines(order.outcome.out));
      outputs_.push_back(split_lines(without_times_.emplace_back(order.outcome.out_without_times())));
    }
  }

  std::string write() {
    write_heading();
    const std::size_t count = usual_orders();
    const std::size_t shown = options_.all || count <= most_orders_in_full ? count : orders_before_summary;
    for (std::size_t index = 0; index < shown; ++index) write_order(index);
    if (shown < count) write_summary(count - shown);
    if (found_.long_delays) write_long_delays(*found_.long_delays);
    return std::move(text_);
  }

 private:
  [[nodiscard]] bool fails_after_long_delay() const { return found_.long_delays && found_.long_delays->found_failure; }
  [[nodiscard]] std::size_t usual_orders() const { return found_.orders.size() - (fails_after_long_delay() ? 1 : 0); }

  void write_heading() {
    const std::size_t count = usual_orders();
    const std::string amount = count == 1 && found_.complete()
                                   ? "one order"
                                   : (found_.complete() || count == 0 ? "" : "at least ") + count_of(count, "order");
    text_ += terminal_.bold(escape_controls(found_.requests.front().script.name) + " has " + amount + " on " +
                            escape_controls(found_.host) +
                            (fails_after_long_delay() ? ", and goes wrong after one long delay." : ".")) +
             "\n";
    const std::string effort = count_of(found_.runs, "run") + ", " + describe_bounds(found_.bounds);
    text_ += found_.complete()
                 ? terminal_.paragraph("The search is complete: " + effort + ".")
                 : terminal_.paragraph("The search is incomplete: " + effort + ". " + found_.certainty.in_words());
    if (const std::string proviso = found_.certainty.proviso(); !proviso.empty()) text_ += terminal_.paragraph(proviso);
    const auto prints_time = [](const FoundOrder& order) { return !order.outcome.printed_times.empty(); };
    if (std::ranges::any_of(found_.orders, prints_time))
      text_ += terminal_.paragraph("Outputs that differ only in a printed time count as one order.");
  }

  void write_long_delays(const LongDelays& tried) {
    if (tried.found_failure) {
      write_order(usual_orders());
    } else if (tried.changes_output) {
      text_ += "\n" + terminal_.paragraph(std::format("A delay of {0} ms changes the output; --jitter {0} shows how.",
                                                      *tried.changes_output));
    }
    if (tried.found_failure || tried.all_tried || !found_.complete()) return;
    text_ += "\n" + terminal_.paragraph(std::format(
                        "No failure was found in {} with one delay of up to {} ms, but not every such delay was tried.",
                        count_of(tried.runs, "run"), tried.longest));
  }

  void write_order(std::size_t index) {
    const FoundOrder& order = found_.orders[index];
    const js::RunRequest& request = found_.request_of(order);
    const bool alone = found_.orders.size() == 1;
    text_ += "\n";
    if (!alone) {
      text_ += terminal_.bold(std::to_string(index + 1) + ". " +
                              (index == 0 ? "Typical" : parting_of(order.outcome, found_.orders[0].outcome).heading)) +
               describe_profiles(order) + "\n";
    }
    index == 0 ? write_lines(shown_[0], 0, shown_[0].size(), most_typical_lines, false) : write_departing_lines(index);
    write_ending(order, request, index == 0 || order.outcome.err != found_.orders[0].outcome.err);
    if (alone) return;

    const std::vector<std::string> causes = index == 0 ? std::vector<std::string>() : causes_of(request, order);
    for (const std::string& cause : causes) write_field(&cause == causes.data() ? "Cause:" : "   and", cause);
    if (index == usual_orders()) {
      for (const Fact& fact : facts_about_long_delay(found_)) write_field(fact.label + ":", fact.text);
    }
    text_ += "   " + terminal_.dim("Replay:") + " " + replay_command(options_, request.script, order.token) + "\n";
  }

  [[nodiscard]] std::string describe_profiles(const FoundOrder& order) const {
    if (found_.requests.size() == 1) return {};
    std::vector<std::string> names;
    for (const std::size_t profile : order.profiles) names.push_back(found_.requests[profile].host.name);
    return terminal_.dim(" (" + list_in_words(names) + ")");
  }

  void write_departing_lines(std::size_t index) {
    const Lines& lines = shown_[index];
    const auto [head, tail] = shared_ends(outputs_[0], outputs_[index]);
    if (lines.size() <= most_departing_lines) {
      for (std::size_t line = 0; line < lines.size(); ++line)
        write_line(lines[line], line >= head && line < lines.size() - tail);
      return;
    }
    if (head > 0) write_gap(count_of(head, "line") + " as in the typical order");
    if (head + tail < lines.size()) write_lines(lines, head, lines.size() - tail, most_departing_lines, true);
    if (tail > 0) write_gap(count_of(tail, "line") + " as in the typical order");
  }

  void write_lines(const Lines& lines, std::size_t from, std::size_t to, std::size_t most, bool departs) {
    if (from == to) write_gap("no output");
    const std::size_t left_out = options_.all || to - from <= most ? 0 : to - from - most;
    const std::size_t gap_at = from + (most * 3 / 4);
    for (std::size_t line = from; line < to; ++line) {
      if (left_out > 0 && line == gap_at) {
        write_gap(count_of(left_out, "more line") + "; --all shows them");
        line += left_out;
      }
      write_line(lines[line], departs);
    }
  }

  void write_line(std::string_view line, bool departs) {
    text_ += departs ? "   " + terminal_.yellow("> " + escape_controls(line)) + "\n"
                     : "     " + escape_controls(line) + "\n";
  }

  void write_gap(const std::string& what) { text_ += "     " + terminal_.dim("(" + what + ")") + "\n"; }

  void write_field(std::string_view label, const std::string& value) {
    constexpr std::size_t indent = 11;
    text_ += "   " + terminal_.dim(pad(label, indent - 3)) + terminal_.paragraph(value, indent).substr(indent);
  }

  void write_ending(const FoundOrder& order, const js::RunRequest& request, bool with_errors) {
    const Outcome& outcome = order.outcome;
    if (with_errors && !outcome.err.empty()) {
      const Lines errors = split_lines(outcome.err);
      text_ += "   " + terminal_.dim("On standard error:") + "\n";
      write_lines(errors, 0, errors.size(), most_error_lines, false);
    }
    if (!outcome.exit_code) {
      write_field("Cut:", diagnose_stop(request, order.schedule, outcome));
    } else if (*outcome.exit_code != 0) {
      text_ += "   " + terminal_.red("It " + describe_ending(outcome) + ".") + "\n";
    }
  }

  void write_summary(std::size_t not_shown) {
    const RacingLines racing = find_racing_lines(outputs_);
    text_ += "\n" + terminal_.bold("Across all " + count_of(found_.orders.size(), "order")) +
             terminal_.dim(" (--all lists the other " + std::to_string(not_shown) + ")") + "\n";
    write_fixed(racing.fixed);
    write_pairs(racing.pairs);
    if (!racing.optional_lines.empty()) {
      std::vector<std::string> quoted;
      for (const std::string_view line : racing.optional_lines) {
        if (quoted.size() < most_pairs_shown) quoted.push_back(quote_line(line));
      }
      if (quoted.size() < racing.optional_lines.size()) quoted.emplace_back("more");
      write_field("Varies:", "only some orders print " + list_in_words(quoted));
    }
    const auto fails = [](const FoundOrder& order) { return order.outcome.exit_code != 0; };
    if (const auto failing = std::ranges::find_if(found_.orders, fails); failing != found_.orders.end()) {
      write_field("Fails:",
                  "in " + count_of(static_cast<std::size_t>(std::ranges::count_if(found_.orders, fails)), "order"));
      text_ += "           " + replay_command(options_, found_.requests.front().script, failing->token) + "\n";
    }
  }

  void write_fixed(SharedEnds fixed) {
    const Lines& typical = outputs_[0];
    std::vector<std::string> parts;
    if (fixed.head > 0)
      parts.push_back("the first " + count_of(fixed.head, "line") + " (up to " + quote_line(typical[fixed.head - 1]) +
                      ")");
    if (fixed.tail > 0)
      parts.push_back("the last " + count_of(fixed.tail, "line") + " (from " +
                      quote_line(typical[typical.size() - fixed.tail]) + ")");
    write_field("Fixed:", parts.empty() ? "neither the first line nor the last" : list_in_words(parts));
  }

  void write_pairs(const std::vector<RacingPair>& pairs) {
    if (pairs.empty()) return;
    const FoundOrder& typical = found_.orders[0];
    const Landmarks landmarks =
        typical.outcome.exit_code ? find_landmarks(found_.request_of(typical), {}) : Landmarks{};
    const auto name = [&](std::size_t line) {
      const std::string origin = line < landmarks.lines.size() ? landmarks.lines[line].callback : "";
      return quote_line(outputs_[0][line]) + (origin.empty() ? "" : " (" + origin.substr(origin.find(' ') + 1) + ")");
    };
    const std::size_t shown = std::min(pairs.size(), most_pairs_shown);
    for (const RacingPair& pair : std::span(pairs).first(shown)) {
      write_field(&pair == pairs.data() ? "Races:" : "",
                  name(pair.usually_second) + " can come before " + name(pair.usually_first));
      text_ += "             " + terminal_.dim("--schedule " + found_.orders[pair.order].token) + "\n";
    }
    if (shown < pairs.size()) write_field("", "and " + count_of(pairs.size() - shown, "more pair"));
  }

  const Exploration& found_;
  const Options& options_;
  const Terminal& terminal_;
  // The lines as printed, and as they are compared.
  std::vector<Lines> shown_;
  std::deque<std::string> without_times_;
  std::vector<Lines> outputs_;
  std::string text_;
};

}  // namespace

std::string races_report(const Exploration& exploration, const Options& options, const Terminal& terminal) {
  return RacesReport(exploration, options, terminal).write();
}

}  // namespace phaseloop::app
