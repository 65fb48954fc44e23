// native:compiler
#include <algorithm>
#include <limits>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/rewrite/compiler.hpp"
#include "bindings/rewrite/tools.hpp"
#include "core/driver/file_system.hpp"

namespace phaseloop::js {
namespace {

// The first two arguments are the source and its name.
const CompiledSource& compile_arguments(const Call& call, SourceKind kind) {
  return call.realm().state<Compiler>().compile(Utf8(call.ctx, call[0]).view(), call.string(1), kind);
}

template <SourceKind kind>
Value evaluate_source(Call& call) {
  Value script = call.realm().state<Compiler>().load(compile_arguments(call, kind));
  return Value::adopt(call.ctx, JS_EvalFunction(call.ctx, script.release()));
}

Value first_syntax_error(Call& call) {
  const SourceKind kind = call.string(2) == "module" ? SourceKind::module : SourceKind::commonjs;
  const auto& bytecode = compile_arguments(call, kind).bytecode;
  return Value::number(bytecode ? std::numeric_limits<double>::infinity() : bytecode.error().line);
}

Value module_requests(Call& call) {
  const CompiledSource& source = compile_arguments(call, SourceKind::module);
  call.realm().state<Compiler>().throw_if_faulty(source);
  Value specifiers = Value::array(call.ctx);
  std::uint32_t index = 0;
  for (const std::string& request : source.bytecode->requests) specifiers.set_at(index++, call.realm().string(request));
  return specifiers;
}

Value has_top_level_await(Call& call) {
  const CompiledSource& source = compile_arguments(call, SourceKind::module);
  return Value::boolean(awaits_at_top_level(source.executed, source.name));
}

Value commonjs_exports(Call& call) {
  return call.realm().string(find_commonjs_exports(Utf8(call.ctx, call[0]).view(), call.string(1)));
}

std::string_view line_of_text(std::string_view text, std::int64_t number) {
  for (; number > 1 && !text.empty(); --number) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text.substr(0, text.find_first_of("\r\n"));
}

Value source_line(Call& call) {
  const CompiledSource* source = call.realm().state<Compiler>().find(call.string(0));
  if (source == nullptr) return {};
  Value lines = Value::object(call.ctx);
  lines.set("written", call.realm().string(line_of_text(source->written, call.integer(1))));
  lines.set("executed", call.realm().string(line_of_text(source->executed, call.integer(1))));
  return lines;
}

Value executed_column(Call& call) {
  const CompiledSource* source = call.realm().state<Compiler>().find(call.string(0));
  if (source == nullptr || source->catch_hooks.empty()) return call.value(2);
  const std::string_view line = line_of_text(source->executed, call.integer(1));
  const auto column = static_cast<std::size_t>(call.integer(2));
  return Value::number(static_cast<double>(column_without_hooks(source->executed, source->catch_hooks, line, column)));
}

Value is_called_by_script(Call& call) {
  // Past this native and the function that asks.
  const JSAtom caller = JS_GetScriptOrModuleName(call.ctx, 2);
  if (caller == JS_ATOM_NULL) return Value::boolean(false);
  const JSValue name = JS_AtomToString(call.ctx, caller);
  JS_FreeAtom(call.ctx, caller);
  return Value::boolean(call.realm().state<Compiler>().find(Value::adopt(call.ctx, name).to_string()) != nullptr);
}

Value plain_source(Call& call) {
  const auto& compiler = call.realm().state<Compiler>();
  const std::string name = call.string(0);
  const CompiledSource* source = compiler.find(name);
  if (source == nullptr) return {};
  return call.realm().string(compiler.plain_text(source->written, name, source->kind, compiler.jsx_options(name)));
}

Value page_mode(Call& call) { return call.realm().string(call.realm().state<Compiler>().mode()); }

Value compile_svelte_file(Call& call) {
  const auto settings = [&call] {
    const auto compiler =
        call.host().driver().files().read_file(call.string(2), call.host().request().limits.memory_bytes);
    return call.realm().state<Compiler>().mode() + '\n' + compiler.value_or("");
  };
  return call.realm().string(compile_svelte(call.string(0), call.string(1), settings));
}

const NativeModule compiler_module("native:compiler", [](Realm& /*realm*/, const Value& exports) {
  define<evaluate_source<SourceKind::script>>(exports, "runScript");
  define<evaluate_source<SourceKind::commonjs>>(exports, "compileCommonJs");
  define<first_syntax_error>(exports, "firstSyntaxError");
  define<module_requests>(exports, "moduleRequests");
  define<has_top_level_await>(exports, "hasTopLevelAwait");
  define<commonjs_exports>(exports, "commonJsExports");
  define<plain_source>(exports, "plainSource");
  define<page_mode>(exports, "mode");
  define<compile_svelte_file>(exports, "compileSvelte");
  define<source_line>(exports, "sourceLine");
  define<executed_column>(exports, "executedColumn");
  define<is_called_by_script>(exports, "isCalledByScript");
});

}  // namespace
}  // namespace phaseloop::js
