#include "bindings/rewrite/tools.hpp"

#include <functional>
#include <optional>
#include <stdexcept>
#include <unordered_map>

#include "bindings/engine/realm.hpp"
#include "bindings/rewrite/bytecode.hpp"
#include "bindings/rewrite/needed_passes.hpp"
#include "bindings/rewrite/needed_words.hpp"
#include "bindings/rewrite/shared_results.hpp"
#include "core/loop/uncounted_work.hpp"

namespace phaseloop::js {
namespace {

struct ToolAnswer {
  std::string source;
  std::string text;
};

std::string ask_tool(const char* tool, std::string_view source, std::string_view name, std::string_view settings = {}) {
  static Realm realm;
  std::string answer;
  const Completion completion = realm.attempt([&] {
    answer =
        realm.require("bindings/rewrite/tools.ts")
            .call_method(tool, {realm.string(source).get(), realm.string(name).get(), realm.string(settings).get()})
            .to_string();
  });
  if (completion == Completion::returned) return answer;
  throw std::runtime_error("phaseloop could not parse " + std::string(name) + ": " + realm.take_error().to_string());
}

std::string answer_once(const std::string& question, std::string_view source, const std::function<std::string()>& ask) {
  static std::unordered_map<std::string, std::optional<ToolAnswer>> answers;
  std::optional<ToolAnswer>& answer = answers[question];
  if (answer && answer->source == source) return answer->text;
  std::optional<UncountedWork> uncounted;
  if (!answer) uncounted.emplace();
  const auto shared = find_shared_result(question, source);
  answer = ToolAnswer{.source = std::string(source), .text = shared ? std::string(*shared) : ask()};
  if (!shared) share_result(question, source, answer->text);
  return answer->text;
}

std::string ask_once(const char* tool, std::string_view source, std::string_view name, std::string_view settings = {}) {
  return answer_once(std::string(tool).append(settings).append(name), source,
                     [&] { return ask_tool(tool, source, name, settings); });
}

// For a tool that gives an empty answer when its text does not parse.
std::string ask_about_excerpt(const char* tool, std::string_view source, std::string_view name,
                              const Excerpt::Judge& judge) {
  return answer_once(std::string(tool).append(name), source, [&] {
    const std::optional<Excerpt> excerpt = Excerpt::of(source, judge);
    const std::string answer = excerpt ? ask_tool(tool, excerpt->text(), name) : "";
    return answer.empty() ? ask_tool(tool, source, name) : answer;
  });
}

// Finding that out from the parser could take it a minute.
bool is_faulty_beyond_rewriting(const std::string& source, const std::string& name, std::string_view kind) {
  if (may_declare_using(source) || may_yield_in_loop_head(source)) return false;
  return !compile_to_bytecode(kind == "commonjs" ? "(function () {" + source + "\n})" : source, name, kind == "module");
}

}  // namespace

std::string rewrite_source(const std::string& source, const std::string& name, std::string_view kind,
                           std::string_view passes) {
  const std::string settings = std::string(kind).append(passes);
  if (const std::optional<Excerpt> excerpt = Excerpt::of(source, needs_of_passes(passes, kind == "module"))) {
    if (!excerpt->has_matter()) return source;
    const std::string edited = ask_once("rewrite", excerpt->text(), name, settings);
    if (!edited.empty()) return excerpt->restore(edited);
  }
  // Either the lexer was misled, or the source has a fault.
  if (is_faulty_beyond_rewriting(source, name, kind)) return source;
  const std::string edited = ask_once("rewrite", source, name, settings);
  return edited.empty() ? source : edited;
}

std::string strip_types(std::string_view source, std::string_view name, std::string_view jsx_options) {
  return ask_once("stripTypes", source, name, jsx_options);
}

std::string compile_svelte(std::string_view source, std::string_view name,
                           const std::function<std::string()>& settings) {
  return answer_once(std::string("compileSvelte").append(name), source,
                     [&] { return ask_tool("compileSvelte", source, name, settings()); });
}

std::string describe_syntax_error(std::string_view source, std::string_view name, std::string_view kind) {
  return ask_once("describeSyntaxError", source, name, kind);
}

bool awaits_at_top_level(std::string_view source, std::string_view name) {
  return may_await(source) && ask_about_excerpt("awaitsAtTopLevel", source, name, need_for_top_level_await) == "true";
}

std::string find_commonjs_exports(std::string_view source, std::string_view name) {
  const std::string found = ask_about_excerpt("commonJsExports", source, name, need_for_commonjs_exports);
  // Compiling the source will report its fault.
  return found.empty() ? R"({"exports":[],"reexports":[]})" : found;
}

}  // namespace phaseloop::js
