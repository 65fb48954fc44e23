// The Node or the browser on this machine. Whatever goes wrong with one is a RealRunError.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

#include "app/real/process.hpp"
#include "phases/browser/page_options.hpp"

namespace phaseloop::app {

// What one real run printed.
struct Sighting {
  std::string out;
  std::string err;
  int exit_code = 0;
};

struct RealScript {
  std::string path;
  std::vector<std::string> arguments;
  std::vector<std::string> preloads;
  bool is_module = false;
  bool is_page = false;
  browser::PageOptions page;
  // As JSON; see driver/served_file.ts.
  std::string translation = "{}";
  // How long its last timer takes to fall due.
  std::chrono::milliseconds duration{};
  // A run that takes longer than this has hung.
  std::chrono::milliseconds limit{};
};

struct RuntimeIdentity {
  std::string program;
  std::string name;  // "Node 24.24.0"
  std::string host;  // "node24"
};

class RealNode {
 public:
  explicit RealNode(const std::string& program);

  [[nodiscard]] const RuntimeIdentity& identity() const { return identity_; }
  // Empty if the clock shim works in this Node.
  [[nodiscard]] const std::string& why_not_steerable() const { return why_not_steerable_; }

  [[nodiscard]] Invocation plain(const RealScript& script) const;
  [[nodiscard]] Invocation at_random(const RealScript& script, unsigned seed) const;
  [[nodiscard]] Invocation along(const RealScript& script, const std::string& plan) const;
  [[nodiscard]] Sighting run(const Invocation& invocation, const RealScript& script) const;

 private:
  [[nodiscard]] Invocation steered(Invocation invocation, std::string setting) const;

  RuntimeIdentity identity_;
  std::string shim_;
  std::string why_not_steerable_;
};

// Headless Chromium or Firefox, with a new profile and no way to the network.
class RealBrowser {
 public:
  explicit RealBrowser(const std::string& program);

  // Refuses by name what only the model can stage.
  static void require_possible(const browser::PageOptions& page);

  [[nodiscard]] const RuntimeIdentity& identity() const { return identity_; }
  // Runs the script `count` times, each in a fresh page.
  [[nodiscard]] std::vector<Sighting> run(const RealScript& script, std::size_t count) const;

 private:
  RuntimeIdentity identity_;
};

// Throws if a real run did not end by itself or when told to.
void require_clean_end(const ProcessResult& result, const RuntimeIdentity& runtime, std::chrono::milliseconds limit);

inline constexpr std::chrono::seconds runtime_start_limit{60};

}  // namespace phaseloop::app
