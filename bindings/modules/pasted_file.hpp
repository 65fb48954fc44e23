#pragma once

#include <string>

#include "bindings/engine/realm.hpp"
#include "bindings/request.hpp"

namespace phaseloop::js {

// Snippets read `__filename` in order to have a file to read, so a pasted script that does gets one. Reach it as
// `realm.state<PastedFile>()`.
class PastedFile {
 public:
  explicit PastedFile(Realm& realm);
  PastedFile(const PastedFile&) = delete;
  PastedFile& operator=(const PastedFile&) = delete;
  ~PastedFile();

  // Whether a run of it on the real clock makes a temporary file, which only the destructor removes.
  static bool needs_removing(const Script& script) { return script.pasted && script.source.contains("__filename"); }

  // Empty unless the file is somewhere else than at the script's path.
  [[nodiscard]] const std::string& elsewhere() const { return elsewhere_; }

 private:
  std::string folder_;
  std::string elsewhere_;
};

}  // namespace phaseloop::js
