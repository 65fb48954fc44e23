#include "app/analysis/flaky/verdicts.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace phaseloop::app {
namespace {

bool bears_on(const Gap& gap, std::uint32_t section) {
  return gap.between_tests ? gap.section < std::max(section, 1U) : gap.section == section;
}

bool meets_refusal(const Outcome& outcome, std::uint32_t section) {
  return std::ranges::any_of(
      outcome.gaps, [section](const Gap& gap) { return gap.kind == GapKind::unsupported && bears_on(gap, section); });
}

class TestJudge {
 public:
  TestJudge(const Exploration& file, const SectionGaps& gaps) : file_(file), gaps_(gaps) {
    for (const FoundOrder& order : file.orders) results_.push_back(results_by_test(order.outcome));
  }

  [[nodiscard]] TestVerdict verdict_on(const TestKey& test) const {
    const auto fails = [&test](const ResultsByTest& order) { return fails_in(order, test); };
    const auto failing = std::ranges::find_if(results_, fails);
    const auto passing = std::ranges::find_if(results_, [&](const ResultsByTest& order) {
      return !fails(order) && !had_extra_time(file_.orders[static_cast<std::size_t>(&order - results_.data())].outcome);
    });
    const TestResult& result = *(failing != results_.end() ? *failing : results_.front()).at(test);
    TestVerdict verdict{.name = test.first, .typical = result.status};
    if (result.status == TestStatus::skipped) {
      verdict.stability = Stability::skipped;
    } else if (failing == results_.end()) {
      verdict.certainty = certainty_of(result);
      verdict.stability = has_own_refusal(result.section) && !verdict.never_ended() ? Stability::unsupported
                          : verdict.certainty.complete() && !verdict.never_ended()  ? Stability::stable
                                                                                    : Stability::undecided;
    } else {
      verdict.failure = result;
      verdict.failing_order = static_cast<std::size_t>(failing - results_.begin());
      if (passing != results_.end()) verdict.passing_order = static_cast<std::size_t>(passing - results_.begin());
      verdict.stability = passing == results_.end() ? Stability::failing : Stability::flaky;
      // If it passes in an order with the same refusal, the order is what fails it.
      const auto refused_in = [&](std::size_t order) {
        return meets_refusal(file_.orders[order].outcome, result.section);
      };
      if (refused_in(verdict.failing_order) && (passing == results_.end() || !refused_in(verdict.passing_order)))
        verdict.stability = Stability::unsupported;
      verdict.certainty = gaps_met_by(result.section);
    }
    return verdict;
  }

 private:
  [[nodiscard]] bool has_own_refusal(std::uint32_t section) const {
    return std::ranges::any_of(gaps_.met, [section](const Gap& gap) {
      return gap.kind == GapKind::unsupported && !gap.between_tests && gap.section == section;
    });
  }

  [[nodiscard]] Certainty gaps_met_by(std::uint32_t section) const {
    std::vector<Gap> met = gaps_.met;
    std::erase_if(met, [section](const Gap& gap) { return !bears_on(gap, section); });
    Certainty certainty;
    certainty.note(met, file_.requests.front().script);
    return certainty;
  }

  [[nodiscard]] Certainty certainty_of(const TestResult& result) const {
    Certainty certainty;
    const Outcome& typical = file_.orders.front().outcome;
    if (result.status == TestStatus::cut_off || result.status == TestStatus::not_reached) {
      if (typical.is_cut_off()) certainty.note(std::array{typical.all_gaps().back()}, file_.requests.front().script);
      return certainty;
    }
    if (const auto stopped = gaps_.unfinished.find(result.section); stopped != gaps_.unfinished.end())
      certainty.note(stopped->second);
    certainty.include(gaps_met_by(result.section));
    return certainty;
  }

  const Exploration& file_;
  const SectionGaps& gaps_;
  std::vector<ResultsByTest> results_;
};

}  // namespace

std::string_view name_of(Stability stability) {
  static constexpr std::array names{"stable", "flaky", "failing", "skipped", "undecided", "unsupported"};
  return names.at(static_cast<std::size_t>(stability));
}

ResultsByTest results_by_test(const Outcome& outcome) {
  ResultsByTest results;
  std::map<std::string, std::size_t> seen;
  for (const TestResult& test : outcome.tests) results[{test.name, seen[test.name]++}] = &test;
  return results;
}

bool fails_in(const ResultsByTest& results, const TestKey& test) {
  const auto found = results.find(test);
  return found != results.end() && found->second->status == TestStatus::failed;
}

bool had_extra_time(const Outcome& outcome) {
  return std::ranges::contains(outcome.tests, "in extra time", &TestResult::message);
}

std::vector<TestVerdict> judge_tests(const Exploration& file, const SectionGaps& gaps, const NameFilter& filter) {
  const TestJudge judge(file, gaps);
  std::vector<TestVerdict> verdicts;
  std::set<TestKey> listed;
  for (const FoundOrder& order : file.orders) {
    std::map<std::string, std::size_t> seen;
    for (const TestResult& test : order.outcome.tests) {
      const TestKey key{test.name, seen[test.name]++};
      const bool is_wanted = &order == file.orders.data() || test.status == TestStatus::failed;
      if (is_wanted && filter.matches(test.name) && listed.insert(key).second)
        verdicts.push_back(judge.verdict_on(key));
    }
  }
  return verdicts;
}

}  // namespace phaseloop::app
