// What work typically takes on each release of Node, with output to a pipe. See docs/cost-model.md.
#include "phases/node/costs.hpp"

#include <span>

namespace phaseloop::node {
namespace {

using PerRelease = std::array<Nanos, 10>;

// Microseconds on Node 10, 11, 12, 14, 16, 18, 20, 22, 24 and 26. Those of 12, 14 and 16 are Node 18's, and those of 22
// are Node 24's, except where they measured clearly otherwise.
struct MeasuredCost {
  Cost cost;
  PerRelease first;
  PerRelease later;
};

// Version 1, which tokens depend on. A row that is marked as a guess has no probe of its own.
constexpr auto costs_of_version_1 = std::to_array<MeasuredCost>({
    {Cost::timer_set, {630, 520, 280, 280, 280, 280, 230, 51, 51, 38}, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0}},
    {Cost::timer_armed, {120, 430, 140, 140, 140, 140, 160, 37, 37, 32}, {5, 5, 5, 5, 5, 5, 5, 3, 3, 3}},
    {Cost::immediate_set, {430, 460, 180, 180, 180, 180, 160, 31, 31, 35}, {5, 5, 3, 3, 3, 3, 3, 3, 3, 3}},
    {Cost::log, {1600, 2900, 2400, 2400, 2400, 2400, 2300, 1700, 1700, 1000}, {90, 90, 90, 90, 90, 90, 90, 90, 90, 60}},
    {Cost::object_log,
     {1400, 1700, 1100, 1100, 1100, 1100, 960, 150, 150, 210},
     {50, 50, 50, 50, 50, 50, 50, 50, 50, 50}},
    {Cost::timer_callback, {290, 280, 200, 200, 200, 200, 260, 40, 40, 48}, {10, 10, 10, 10, 10, 10, 10, 5, 5, 5}},
    {Cost::immediate_callback, {290, 280, 260, 260, 260, 260, 260, 40, 40, 48}, {3, 3, 3, 3, 3, 3, 3, 2, 2, 2}},
    {Cost::io_callback,
     {100, 100, 100, 100, 100, 100, 100, 40, 40, 40},
     {10, 10, 10, 10, 10, 10, 10, 10, 10, 10}},  // guess
    {Cost::microtask, {20, 20, 20, 20, 20, 20, 20, 10, 10, 10}, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0}},
    {Cost::enter_loop, {370, 34, 11, 13, 11, 880, 13, 16, 16, 11}, {20, 20, 10, 10, 10, 20, 10, 10, 10, 10}},
    {Cost::turn, {6, 7, 31, 31, 31, 31, 31, 18, 18, 19}, {2, 2, 2, 2, 2, 2, 2, 2, 2, 2}},
    {Cost::wake,
     {210, 330, 230, 230, 230, 230, 220, 150, 150, 170},
     {150, 150, 150, 150, 150, 150, 150, 150, 150, 150}},
    {Cost::pool_submit, {290, 290, 310, 310, 310, 310, 250, 210, 210, 230}, {6, 6, 6, 6, 6, 6, 6, 6, 6, 6}},
    {Cost::pool_trip, {20, 20, 20, 20, 20, 20, 20, 20, 20, 20}, {40, 40, 40, 40, 40, 40, 40, 40, 40, 40}},
    {Cost::stream_load, {0, 3300, 2600, 2600, 2600, 2600, 1800, 1800, 1800, 0}, {}},
    {Cost::net_load, {0, 3100, 1500, 1500, 1500, 1500, 1000, 700, 700, 2200}, {}},
    {Cost::fs_promises_load, {880, 1000, 0, 0, 0, 0, 1400, 1800, 1800, 1500}, {}},
    {Cost::messaging_load, {0, 0, 700, 700, 120, 700, 700, 300, 300, 510}, {}},
    {Cost::builtin_load,
     {45, 100, 100, 100, 100, 100, 100, 100, 100, 100},
     {45, 100, 100, 100, 100, 100, 100, 100, 100, 100}},
    {Cost::file_load,
     {300, 300, 300, 300, 300, 300, 300, 300, 300, 300},
     {200, 200, 200, 200, 200, 200, 200, 200, 200, 200}},  // guess
    {Cost::file_call, {340, 400, 300, 300, 300, 300, 270, 80, 80, 130}, {6, 6, 17, 17, 17, 17, 10, 6, 6, 9}},
    {Cost::socket_open,
     {7900, 7800, 4600, 4600, 4600, 4600, 3200, 3000, 3000, 2900},
     {100, 110, 240, 240, 240, 240, 170, 280, 280, 250}},
    {Cost::socket_connect,
     {1200, 2000, 2000, 2000, 2000, 2000, 2000, 2000, 2000, 1300},
     {150, 150, 150, 150, 150, 150, 150, 150, 150, 150}},
    {Cost::socket_close, {290, 640, 640, 640, 640, 640, 640, 640, 640, 400}, {50, 50, 50, 50, 50, 50, 50, 50, 50, 50}},
    {Cost::socket_write, {490, 580, 540, 540, 540, 540, 510, 530, 530, 380}, {33, 33, 54, 54, 54, 54, 35, 37, 37, 50}},
    {Cost::name_lookup,
     {400, 400, 400, 400, 400, 400, 400, 400, 400, 400},
     {60, 40, 50, 50, 50, 50, 50, 50, 50, 70}},  // guess
    {Cost::http_message,
     {8000, 8000, 8000, 8000, 8000, 8000, 8000, 8000, 8000, 8000},
     {100, 100, 200, 200, 200, 200, 200, 200, 200, 200}},  // guess
    {Cost::fetch,
     {0, 0, 50000, 50000, 50000, 50000, 50000, 50000, 50000, 50000},
     {0, 0, 500, 500, 500, 500, 500, 500, 500, 500}},  // guess
    {Cost::child_spawn,
     {3500, 3500, 3500, 3500, 3500, 3500, 3500, 3500, 3500, 3500},
     {1500, 1500, 1500, 1500, 1500, 1500, 1500, 1500, 1500, 1500}},  // guess
});

// What version 2 adds or changes. The figures are those of `./dev calibrate built-ins`.
constexpr auto costs_of_version_2 = std::to_array<MeasuredCost>({
    {Cost::fetch,
     {0, 0, 10000, 10000, 10000, 10000, 10000, 6900, 6900, 8900},
     {0, 0, 500, 500, 500, 500, 500, 500, 500, 500}},  // the later ones are a guess
    {Cost::fetch_connect, {0, 0, 31000, 31000, 31000, 31000, 27000, 22000, 22000, 22000}, {}},
    {Cost::fetch_load, {0, 0, 54000, 54000, 54000, 54000, 61000, 57000, 57000, 79000}, {}},
    {Cost::assert_load, {0, 1900, 6200, 6200, 6200, 6200, 3500, 3300, 3300, 3800}, {}},
    {Cost::child_process_load, {2600, 5100, 4900, 4900, 4900, 4900, 3800, 4000, 4000, 3900}, {}},
    {Cost::crypto_load, {4800, 9600, 10000, 10000, 10000, 10000, 9900, 8300, 8300, 14000}, {}},
    {Cost::http_load, {3900, 7100, 6800, 6800, 6800, 6800, 5200, 5100, 5100, 7200}, {}},
    {Cost::locale_load, {4800, 3500, 14000, 14000, 14000, 14000, 15000, 16000, 16000, 14000}, {}},
    {Cost::performance_load, {0, 0, 3100, 3100, 3100, 3100, 2700, 2100, 2100, 2800}, {}},
    {Cost::readline_load, {1500, 2300, 2500, 2500, 2500, 2500, 2900, 3000, 3000, 3300}, {}},
    {Cost::web_streams_load, {0, 0, 5200, 5200, 5200, 5200, 5600, 4500, 4500, 6500}, {}},
    {Cost::zlib_load, {1500, 2800, 1800, 1800, 1800, 1800, 2500, 2000, 2000, 7900}, {}},
});
static_assert(costs_of_version_1.size() + costs_of_version_2.size() - 1 == static_cast<std::size_t>(Cost::count));

struct MeasuredRate {
  Rate rate;
  std::array<double, 10> nanoseconds;
};

// Where the releases differ no more than two measurements do, all have the median.
constexpr std::array<double, 10> alike(double all) { return {all, all, all, all, all, all, all, all, all, all}; }

constexpr auto rates_of_version_2 = std::to_array<MeasuredRate>({
    {Rate::native_call, alike(100)},  // guess
    {Rate::hash_call, alike(4200)},
    {Rate::md5, alike(1.5)},
    {Rate::sha256, alike(0.7)},
    {Rate::sha512, alike(1.2)},
    {Rate::other_hash, alike(2.3)},  // of SHA3-256, and a guess for the rest
    {Rate::random, alike(0.33)},
    {Rate::json_parse_part, alike(85)},
    {Rate::json_parse_byte, {2.3, 2.2, 0.64, 0.64, 0.64, 0.64, 1, 0.81, 0.81, 0.41}},
    {Rate::json_stringify_part, {47, 40, 38, 38, 38, 38, 30, 35, 35, 17}},
    {Rate::json_stringify_byte, {2, 3.2, 2.2, 2.2, 2.2, 2.2, 2.4, 1.8, 1.8, 1.2}},
    {Rate::clone, {1600, 1600, 1600, 1600, 1600, 1600, 840, 540, 540, 520}},  // a guess on Node 10 and 11
    {Rate::sort_typed, alike(7.2)},
    {Rate::sort_as_text, {62, 38, 34, 34, 34, 34, 46, 26, 26, 26}},
    {Rate::sort_by_function, {26, 20, 16, 16, 16, 16, 15, 15, 15, 15}},
    {Rate::join, {73, 72, 82, 82, 82, 82, 56, 50, 50, 30}},
    {Rate::split, alike(52)},
    {Rate::copy, alike(0.7)},
    {Rate::overwrite, alike(0.14)},
    {Rate::fill, alike(0.62)},
    {Rate::compare, alike(0.15)},
    {Rate::to_latin1, alike(0.58)},
    {Rate::from_latin1, alike(0.7)},
    {Rate::from_ascii, {1.2, 1, 1.1, 1.1, 1.1, 1.1, 1, 0.95, 0.95, 0.61}},
    {Rate::to_utf8, {11, 11, 3.7, 3.7, 3.7, 3.7, 3.4, 1.2, 1.2, 1.3}},
    {Rate::from_utf8, {2.3, 2.2, 2.1, 2.1, 2.1, 2.1, 1.5, 1.5, 1.5, 1.3}},
    {Rate::to_base64, alike(0.94)},
    {Rate::from_base64, {3.4, 3.3, 3.3, 3.3, 3.3, 3.3, 0.88, 0.76, 0.76, 1.1}},
    {Rate::to_hex, {1.7, 2.4, 2, 2, 2, 2, 1.9, 1.2, 1.2, 1.2}},
    {Rate::from_hex, alike(1.5)},
    {Rate::file_read, alike(0.4)},
    {Rate::file_write, alike(0.52)},
    {Rate::file_copy, alike(0.57)},
});
static_assert(rates_of_version_2.size() == static_cast<std::size_t>(Rate::count));

constexpr PerRelease start_fractions{500, 550, 800, 800, 800, 800, 800, 200, 200, 200};

constexpr CostTable with_rows(CostTable table, std::span<const MeasuredCost> rows, std::size_t release) {
  for (const MeasuredCost& row : rows) {
    table[row.cost] = {.first = row.first.at(release) * microsecond, .later = row.later.at(release) * microsecond};
  }
  return table;
}

template <std::size_t release>
constexpr CostTable version_1 = with_rows({.start_fraction = start_fractions.at(release) * microsecond,
                                           .thousand_operations = 2500,
                                           .thousand_empty_iterations = 600},
                                          costs_of_version_1, release);

template <std::size_t release>
constexpr CostTable version_2() {
  CostTable table = with_rows(version_1<release>, costs_of_version_2, release);
  for (const MeasuredRate& row : rates_of_version_2) table[row.rate] = row.nanoseconds.at(release);
  table.previous = &version_1<release>;
  return table;
}

}  // namespace

constinit const CostTable node10_costs = version_2<0>();
constinit const CostTable node11_costs = version_2<1>();
constinit const CostTable node12_costs = version_2<2>();
constinit const CostTable node14_costs = version_2<3>();
constinit const CostTable node16_costs = version_2<4>();
constinit const CostTable node18_costs = version_2<5>();
constinit const CostTable node20_costs = version_2<6>();
constinit const CostTable node22_costs = version_2<7>();
constinit const CostTable node24_costs = version_2<8>();
constinit const CostTable node26_costs = version_2<9>();

}  // namespace phaseloop::node
