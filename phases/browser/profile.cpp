// Chromium 156 and Firefox ESR 153, headless on Linux. See docs/browser.md.
#include "phases/browser/profile.hpp"

#include <algorithm>

namespace phaseloop::browser {
namespace {

constexpr Nanos us = microsecond;

constexpr CostTable browser_costs_of_version_1 = [] {
  CostTable table{.thousand_operations = 2500, .thousand_empty_iterations = 600, .fine_grained = true};
  table[Cost::timer_set] = {.first = 10 * us, .later = 2 * us};
  table[Cost::log] = {.first = 20 * us, .later = 5 * us};
  table[Cost::turn] = {.first = 50 * us, .later = 10 * us};
  table[Cost::wake] = {.first = 100 * us, .later = 100 * us};
  return table;
}();

// The rates are guesses: Node 24's, rounded.
constexpr CostTable browser_costs = [] {
  CostTable table = browser_costs_of_version_1;
  table.previous = &browser_costs_of_version_1;
  table[Rate::json_parse_part] = 80;
  table[Rate::json_stringify_part] = 30;
  table[Rate::json_stringify_byte] = 2;
  table[Rate::clone] = 500;
  table[Rate::sort_typed] = 7;
  table[Rate::sort_as_text] = 25;
  table[Rate::sort_by_function] = 15;
  table[Rate::join] = table[Rate::split] = 50;
  table[Rate::overwrite] = 0.1;
  for (const Rate rate : {Rate::copy, Rate::fill, Rate::to_latin1, Rate::from_latin1}) table[rate] = 0.6;
  for (const Rate rate :
       {Rate::json_parse_byte, Rate::from_ascii, Rate::to_utf8, Rate::from_utf8, Rate::to_base64, Rate::from_base64}) {
    table[rate] = 1;
  }
  return table;
}();

constexpr Profile chromium{
    .name = "chromium",
    .costs = &browser_costs,
    .any_order = false,
    .error_before_jobs = true,
    .unclamped_timers = 6,
    .nesting_reaches_jobs = true,
    .queues_zero_timer_at_once = true,
    .rearm = Rearm::on_grid,
    .leeway = 8 * millisecond,
    .shortest_lenient_timer = 32 * millisecond,
    .most_delayed_tasks_in_a_row = 3,
    .port_queues_backlog = true,
    .frame_patience = 100 * millisecond,
    .frame_latency = 300 * us,
    .late_frame_percent = 55,
    .input_holds_tasks_for_frame = true,
    .shortest_idle_period = millisecond,
    .idle_waits_for_frame = true,
    .worker_start = 6500 * us,
    .message_latency = 100 * us,
    .replies = {{
        /* data_url   */ {.request = 250 * us},
        /* local_file */ {.request = 250 * us, .latency = 1500 * us},
        /* network    */ {.request = 250 * us, .latency = 30 * millisecond},
        /* body       */ {.tasks = 2},
        /* own_body   */ {},
        /* blob       */ {.latency = 900 * us},
        /* history    */ {.latency = 3 * millisecond},
    }},
};

constexpr Profile firefox{
    .name = "firefox",
    .costs = &browser_costs,
    .any_order = false,
    .error_before_jobs = true,
    .unclamped_timers = 4,
    .nesting_reaches_jobs = true,
    .timer_batch = 4 * millisecond,
    .rearm = Rearm::from_start,
    .worker_timer_slack = 800 * us,
    .microtasks_inherit_priority = false,
    .closed_port_delivers = true,
    .queues_traversal = true,
    .frames_go_first = true,
    .shortest_idle_period = 3 * millisecond,
    .idle_frame_margin = millisecond,
    .hidden_timers_on_grid = false,
    .hidden_frames_back_off = true,
    .hidden_idle_wait = 1000 * millisecond,
    .worker_start = 4 * millisecond,
    .message_latency = 100 * us,
    .replies = {{
        /* data_url   */ {.request = 250 * us},
        /* local_file */ {.request = 250 * us, .latency = 2 * millisecond},
        /* network    */ {.request = 250 * us, .latency = 30 * millisecond},
        /* body       */ {.tasks = 3},
        /* own_body   */ {.tasks = 3},
        /* blob       */ {.latency = 200 * us},
        /* history    */ {.latency = 3 * millisecond},
    }},
};

constexpr Profile standard{
    .name = "standard",
    .costs = &browser_costs,
    .worker_start = chromium.worker_start,
    .message_latency = chromium.message_latency,
    .replies = chromium.replies,
};

constexpr std::array browser_profiles{chromium, firefox, standard};

}  // namespace

std::span<const Profile> all_profiles() { return browser_profiles; }

const Profile* find_profile(std::string_view name) {
  const auto* found = std::ranges::find(browser_profiles, name, &Profile::name);
  return found == browser_profiles.end() ? nullptr : found;
}

}  // namespace phaseloop::browser
