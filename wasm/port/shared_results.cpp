// Workers share no memory here, and each compiles for itself.
#include "bindings/rewrite/shared_results.hpp"

namespace phaseloop::js {

void share_results_with_forks() {}

bool shares_results() { return false; }

std::optional<std::string_view> find_shared_result(std::string_view /*key*/, std::string_view /*source*/) {
  return std::nullopt;
}

void share_result(std::string_view /*key*/, std::string_view /*source*/, std::string_view /*result*/) {}

}  // namespace phaseloop::js
