#include "bindings/rewrite/tools.hpp"

#include <optional>
#include <stdexcept>
#include <unordered_map>

#include "bindings/engine/realm.hpp"

namespace phaseloop::js {
namespace {

struct ToolAnswer {
  std::string source;
  std::string text;
};

std::string ask_tool(const char* tool, std::string_view source, std::string_view name, std::string_view settings) {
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

}  // namespace

std::string run_tool(const char* tool, std::string_view source, std::string_view name, std::string_view settings) {
  static std::unordered_map<std::string, std::optional<ToolAnswer>> answers;
  std::optional<ToolAnswer>& answer = answers[std::string(tool).append(settings).append(name)];
  if (!answer || answer->source != source) {
    answer = ToolAnswer{.source = std::string(source), .text = ask_tool(tool, source, name, settings)};
  }
  return answer->text;
}

}  // namespace phaseloop::js
