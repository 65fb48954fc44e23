#include "core/trace/code_probe.hpp"

namespace phaseloop::trace {

std::string_view package_of(std::string_view file) {
  constexpr std::string_view folder = "node_modules/";
  const std::size_t found = file.rfind(folder);
  if (found == std::string_view::npos || (found > 0 && file[found - 1] != '/')) return {};
  const std::string_view rest = file.substr(found + folder.size());
  return rest.substr(0, rest.find('/', rest.starts_with('@') ? rest.find('/') + 1 : 0));
}

}  // namespace phaseloop::trace
