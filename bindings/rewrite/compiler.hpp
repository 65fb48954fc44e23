#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/engine/realm.hpp"
#include "bindings/rewrite/bytecode.hpp"
#include "bindings/rewrite/catch_hooks.hpp"

namespace phaseloop::js {

enum class SourceKind : std::uint8_t { script, commonjs, module };

struct CompiledSource {
  std::string name;
  SourceKind kind = SourceKind::script;
  std::string written;
  // Without types, rewritten, and wrapped if it is CommonJS. Every line keeps its number.
  std::string executed;
  // What the bytecode has beyond that text.
  std::vector<CatchHook> catch_hooks;
  std::expected<Bytecode, SyntaxFault> bytecode;
  bool names_async_hooks = false;
  bool names_last_match = false;
  bool loads_files = false;
};

// Takes a realm's sources through the rewrite pipeline to bytecode. Reach it as `realm.state<Compiler>()`.
// The work is done once for each source, however many realms and processes of a search run it.
class Compiler {
 public:
  explicit Compiler(Realm& realm);

  const CompiledSource& compile(std::string_view text, const std::string& name, SourceKind kind);
  // The script or module as JS_EvalFunction takes it. Throws its SyntaxError.
  Value load(const CompiledSource& source);
  void throw_if_faulty(const CompiledSource& source) const;
  // What was last compiled under a name, if anything.
  [[nodiscard]] const CompiledSource* find(std::string_view name) const;

  // Without types, and with `process.env.NODE_ENV` filled in, as a page's server would send it.
  [[nodiscard]] std::string plain_text(std::string_view text, const std::string& name, SourceKind kind,
                                       const std::string& options) const;
  // What tsconfig.json says about JSX, as the `options` of that.
  [[nodiscard]] std::string jsx_options(const std::string& name) const;
  // The value of `process.env.NODE_ENV` in a page's modules.
  [[nodiscard]] std::string mode() const;

  // Adds the probes of a traced run to the sources compiled from now on.
  void probe_sources() { probes_ = true; }

 private:
  [[nodiscard]] std::string situation() const;
  [[nodiscard]] std::string passes_for(const CompiledSource& source) const;
  [[nodiscard]] std::shared_ptr<const CompiledSource> build(std::string_view text, const std::string& name,
                                                            SourceKind kind, const std::string& options) const;

  Realm& realm_;
  bool is_page_;
  bool has_using_;
  bool seen_async_hooks_ = false;
  bool has_several_files_ = false;
  bool probes_ = false;
  std::map<std::string, std::shared_ptr<const CompiledSource>, std::less<>> sources_;
};

}  // namespace phaseloop::js
