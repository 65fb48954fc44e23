#include "bindings/engine/embedded.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "app/cli/embedded_files.hpp"

namespace phaseloop {

TEST(Embedded, ModulesAreSortedAndHoldBytecode) {
  const auto modules = js::embedded_modules();
  EXPECT_TRUE(std::ranges::is_sorted(modules, {}, &js::EmbeddedModule::id));
  EXPECT_TRUE(std::ranges::binary_search(modules, "bindings/node/lib/events.ts", {}, &js::EmbeddedModule::id));
  for (const auto& module : modules) EXPECT_FALSE(module.bytecode.empty()) << module.id;
}

TEST(Embedded, FilesAreFoundByPath) {
  EXPECT_TRUE(app::embedded_file("LICENSE").starts_with("MIT License"));
  EXPECT_TRUE(app::embedded_file("no/such/file").empty());
}

}  // namespace phaseloop
