#include "bindings/rewrite/catch_hooks.hpp"

#include <gtest/gtest.h>

#include <string>

namespace phaseloop::js {
namespace {

TEST(CatchHooks, LeaveAloneWhatBindsNoError) {
  for (const char* source : {"try {} catch {}", "class A { try() {} catch(e) {} }", "try {} finally {} p.catch(e)\n{}",
                             "'try {} catch (e) {}'", "class A { eval(a) { b.eval(a); } }"}) {
    EXPECT_TRUE(find_catch_hooks(source).empty()) << source;
  }
}

TEST(CatchHooks, ComeOutAgain) {
  constexpr std::string_view source =
      "try { try {} catch (é) {} } /* c */ catch ({ a = `${{}}` }) { try {} catch ([b]) {} }";
  const auto hooks = find_catch_hooks(source);
  EXPECT_EQ(hooks.size(), 5U);
  EXPECT_EQ(without_catch_hooks(with_catch_hooks(source, hooks)), source);
}

TEST(CatchHooks, DoNotMoveColumns) {
  constexpr std::string_view source = "try {} catch (e) {}\nA; try { B } catch ([e]) { C } try {} catch (e) {D}";
  const auto hooks = find_catch_hooks(source);
  const std::string hooked = with_catch_hooks(source, hooks);
  const std::string_view line = source.substr(source.find('\n') + 1);
  for (const char* mark : {"A;", "B }", "C }", "D}"}) {
    EXPECT_EQ(column_without_hooks(source, hooks, line, hooked.find(mark) - hooked.find('\n')), line.find(mark) + 1);
  }
}

}  // namespace
}  // namespace phaseloop::js
