// native:flaky: how the test runners tell a search where each test begins and how it went.
#include <charconv>
#include <ctime>
#include <ranges>

#include "bindings/engine/backtrace_line.hpp"
#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/trace/probes.hpp"

namespace phaseloop::js {
namespace {

Value begin_section(Call& call) {
  call.host().begin_test_section();
  if (call.realm().is_stopped()) call.realm().unwind();
  return {};
}

Value declare_test(Call& call) {
  call.host().tests().declare(call.string(0));
  return {};
}

Value begin_test(Call& call) {
  call.host().tests().begin(call.string(0));
  return {};
}

void mark_failure(Probes& probes, const TestResult& failure) {
  const std::size_t colon = failure.line.rfind(':');
  if (colon == std::string::npos) return;
  int line = 0;
  std::from_chars(failure.line.data() + colon + 1, failure.line.data() + failure.line.size(), line);
  probes.error_reported(failure.message.substr(0, failure.message.find('\n')), failure.line.substr(0, colon), line);
}

TestResult result_in(Call& call) {
  const std::string status = call.string(1);
  TestResult result{.name = call.string(0), .message = call.string(2), .line = first_user_line(call.string(3))};
  if (status != "passed") result.status = status == "failed" ? TestStatus::failed : TestStatus::skipped;
  if (Probes* probes = call.realm().probes(); probes != nullptr && status == "failed") mark_failure(*probes, result);
  return result;
}

Value record_test(Call& call) {
  call.host().tests().record(result_in(call), call.host().clock().loop_time().ms);
  return {};
}

Value overturn_test(Call& call) {
  call.host().tests().overturn(result_in(call));
  return {};
}

Value latest_refusal(Call& call) {
  const bool earlier_too = call.has(0);
  const std::uint32_t section = call.host().tests().section();
  for (const Gap& gap : call.host().gaps() | std::views::reverse) {
    const bool counts = gap.between_tests ? earlier_too : gap.section == section;
    if (gap.kind == GapKind::unsupported && counts) return call.realm().string(gap.what);
  }
  return {};
}

Value excuse_timer(Call& call) {
  call.host().driver().course().excuse_last();
  return {};
}

Value added_delay(Call& call) {
  return Value::number(static_cast<double>(call.host().driver().chooser().added_delay()));
}

Value own_time(Call& call) {
  const double milliseconds = static_cast<double>(call.host().clock().peek()) / 1e6;
  return Value::number(milliseconds - static_cast<double>(call.host().driver().chooser().added_delay()));
}

Value engine_time(Call& call) {
  const std::clock_t used = call.host().clock().counts_work() ? 0 : std::clock();
  return Value::number(static_cast<double>(used) * 1e3 / CLOCKS_PER_SEC);
}

const NativeModule flaky_module("native:flaky", [](Realm& /*realm*/, const Value& exports) {
  define<begin_section>(exports, "beginSection");
  define<declare_test>(exports, "declareTest");
  define<begin_test>(exports, "beginTest");
  define<record_test>(exports, "recordTest");
  define<overturn_test>(exports, "overturnTest");
  define<latest_refusal>(exports, "latestRefusal");
  define<own_time>(exports, "ownTime");
  define<engine_time>(exports, "engineTime");
  define<excuse_timer>(exports, "excuseTimer");
  define<added_delay>(exports, "addedDelay");
});

}  // namespace
}  // namespace phaseloop::js
