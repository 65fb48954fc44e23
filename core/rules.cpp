#include "core/rules.hpp"

#include <array>
#include <cstddef>

namespace phaseloop {
namespace {

constexpr auto rule_table = std::to_array<RuleText>({
    {Rule::main_script, "main.script", "The script runs to its end before any callback."},
    {Rule::ticks_first, "checkpoint.ticks", "A drain runs every waiting tick, new ones included, before any job."},
    {Rule::jobs_after_ticks, "checkpoint.jobs",
     "Once no tick waits, a drain runs every promise job, new ones included, in the order queued."},
    {Rule::rejections_after_drain, "checkpoint.rejections",
     "Rejections are reported together, once no tick or job is left."},
    {Rule::uncaught_at_once, "uncaught.at-once", "An uncaught exception is reported at once, with no drain before it."},
    {Rule::timer_due, "timers.due", "The timers phase runs the due timers, the list that expires first going first."},
    {Rule::timer_same_list, "timers.list",
     "Timers of one duration share a list, which runs all its due timers before the next list starts."},
    {Rule::timer_phase_reentered, "timers.reentry",
     "Before libuv 1.48 a timer that falls due during the timers phase can run in that same phase."},
    {Rule::pending_next_turn, "pending.deferred",
     "I/O that finished at once has its callback put off to the pending phase."},
    {Rule::pending_after_poll, "pending.after-poll",
     "Since libuv 1.44.2 pending callbacks also run straight after poll, before the check phase."},
    {Rule::poll_pool, "poll.pool", "Poll runs the callbacks of the pool requests that had finished when it looked."},
    {Rule::poll_ready, "poll.ready", "Poll runs the callbacks of the sockets and processes that are ready."},
    {Rule::poll_message, "poll.message", "Poll serves message ports in the order of their creation."},
    {Rule::poll_no_wait, "poll.no-wait", "Poll does not block while other work is ready, or when nothing is left."},
    {Rule::poll_until_timer, "poll.until-timer", "Poll blocks until I/O is ready or the next timer is due."},
    {Rule::poll_until_io, "poll.until-io", "With no timer set, poll blocks until I/O is ready."},
    {Rule::check_batch, "check.batch",
     "The check phase runs the immediates queued before it began; new ones wait a turn."},
    {Rule::check_after_throw, "check.after-throw",
     "After an immediate throws, the check phase starts again with no drain in between."},
    {Rule::close_last_first, "close.last-first", "The close phase runs close callbacks, the last one closed first."},
    {Rule::before_exit, "exit.before", "beforeExit comes whenever nothing keeps the loop alive."},
    {Rule::exit, "exit.listeners", "The exit listeners run last; their jobs still run, but not their ticks or timers."},
});

consteval bool rules_are_in_order() {
  std::size_t index = 0;
  for (const RuleText& text : rule_table) {
    if (text.rule != static_cast<Rule>(index++)) return false;
  }
  return index == static_cast<std::size_t>(Rule::count);
}
static_assert(rules_are_in_order());

}  // namespace

std::span<const RuleText> all_rules() { return rule_table; }

const RuleText& describe(Rule rule) { return rule_table.at(static_cast<std::size_t>(rule)); }

}  // namespace phaseloop
