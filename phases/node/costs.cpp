// What work typically takes on each release of Node, with output to a pipe. See docs/cost-model.md.
#include "phases/node/costs.hpp"

namespace phaseloop::node {
namespace {

using PerRelease = std::array<Nanos, 6>;

// Microseconds on Node 10, 11, 18, 20, 24 and 26.
struct MeasuredCost {
  Cost cost;
  PerRelease first;
  PerRelease later;
};

constexpr auto measured_costs = std::to_array<MeasuredCost>({
    {Cost::timer_set, {630, 520, 280, 230, 51, 38}, {0, 0, 0, 0, 0, 0}},
    {Cost::timer_armed, {120, 430, 140, 160, 37, 32}, {5, 5, 5, 5, 3, 3}},
    {Cost::immediate_set, {430, 460, 180, 160, 31, 35}, {5, 5, 3, 3, 3, 3}},
    {Cost::log, {1600, 2900, 2400, 2300, 1700, 1000}, {90, 90, 90, 90, 90, 60}},
    {Cost::object_log, {1400, 1700, 1100, 960, 150, 210}, {50, 50, 50, 50, 50, 50}},
    {Cost::timer_callback, {290, 280, 200, 260, 40, 48}, {10, 10, 10, 10, 5, 5}},
    {Cost::immediate_callback, {290, 280, 260, 260, 40, 48}, {3, 3, 3, 3, 2, 2}},
    {Cost::io_callback, {100, 100, 100, 100, 40, 40}, {10, 10, 10, 10, 10, 10}},
    {Cost::microtask, {20, 20, 20, 20, 10, 10}, {0, 0, 0, 0, 0, 0}},
    {Cost::enter_loop, {370, 34, 880, 13, 16, 11}, {20, 20, 20, 10, 10, 10}},
    {Cost::turn, {6, 7, 31, 31, 18, 19}, {2, 2, 2, 2, 2, 2}},
    {Cost::wake, {210, 330, 230, 220, 150, 170}, {150, 150, 150, 150, 150, 150}},
    {Cost::pool_submit, {290, 290, 310, 250, 210, 230}, {6, 6, 6, 6, 6, 6}},
    {Cost::pool_trip, {20, 20, 20, 20, 20, 20}, {40, 40, 40, 40, 40, 40}},
    {Cost::stream_load, {0, 3300, 2600, 1800, 1800, 0}, {}},
    {Cost::net_load, {0, 3100, 1500, 1000, 700, 2200}, {}},
    {Cost::fs_promises_load, {880, 1000, 0, 1400, 1800, 1500}, {}},
    {Cost::messaging_load, {0, 0, 700, 700, 300, 510}, {}},
    {Cost::builtin_load, {45, 100, 100, 100, 100, 100}, {45, 100, 100, 100, 100, 100}},
    {Cost::file_load, {300, 300, 300, 300, 300, 300}, {200, 200, 200, 200, 200, 200}},
    {Cost::file_call, {340, 400, 300, 270, 80, 130}, {6, 6, 17, 10, 6, 9}},
    {Cost::socket_open, {7900, 7800, 4600, 3200, 3000, 2900}, {100, 110, 240, 170, 280, 250}},
    {Cost::socket_connect, {1200, 2000, 2000, 2000, 2000, 1300}, {150, 150, 150, 150, 150, 150}},
    {Cost::socket_close, {290, 640, 640, 640, 640, 400}, {50, 50, 50, 50, 50, 50}},
    {Cost::socket_write, {490, 580, 540, 510, 530, 380}, {33, 33, 54, 35, 37, 50}},
    {Cost::name_lookup, {400, 400, 400, 400, 400, 400}, {60, 40, 50, 50, 50, 70}},
    {Cost::http_message, {8000, 8000, 8000, 8000, 8000, 8000}, {100, 100, 200, 200, 200, 200}},
    {Cost::fetch, {0, 0, 50000, 50000, 50000, 50000}, {0, 0, 500, 500, 500, 500}},
    {Cost::child_spawn, {3500, 3500, 3500, 3500, 3500, 3500}, {1500, 1500, 1500, 1500, 1500, 1500}},
});
static_assert(measured_costs.size() == static_cast<std::size_t>(Cost::count));

constexpr PerRelease start_fractions{500, 550, 800, 800, 200, 200};

constexpr CostTable cost_column(std::size_t release) {
  CostTable table{.start_fraction = start_fractions.at(release) * microsecond,
                  .thousand_operations = 2500,
                  .thousand_empty_iterations = 600};
  for (const MeasuredCost& row : measured_costs) {
    table[row.cost] = {.first = row.first.at(release) * microsecond, .later = row.later.at(release) * microsecond};
  }
  return table;
}

}  // namespace

constinit const CostTable node10_costs = cost_column(0);
constinit const CostTable node11_costs = cost_column(1);
constinit const CostTable node18_costs = cost_column(2);
constinit const CostTable node20_costs = cost_column(3);
constinit const CostTable node24_costs = cost_column(4);
constinit const CostTable node26_costs = cost_column(5);

}  // namespace phaseloop::node
