#include "bindings/rewrite/bytecode.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

#include "bindings/engine/platform.hpp"
#include "bindings/engine/value.hpp"

namespace phaseloop::js {
namespace {

// QuickJS looks for a module's imports as it compiles it. Each is noted, and gets an empty module.
char* note_request(JSContext* ctx, const char* /*importer*/, const char* specifier, void* requests) noexcept {
  static_cast<std::vector<std::string>*>(requests)->emplace_back(specifier);
  return js_strdup(ctx, "<request>");
}

JSModuleDef* make_empty_module(JSContext* ctx, const char* name, void* /*requests*/) noexcept {
  return JS_NewCModule(ctx, name, nullptr);
}

SyntaxFault take_syntax_fault(JSContext* ctx) {
  const Value error = Value::adopt(ctx, JS_GetException(ctx));
  if (!error.is_object()) throw std::bad_alloc();
  SyntaxFault fault{.message = error["message"].to_string()};
  if (!error["lineNumber"].is_undefined()) {
    fault.line = static_cast<int>(error["lineNumber"].to_number());
    fault.column = static_cast<int>(error["columnNumber"].to_number());
  }
  return fault;
}

}  // namespace

std::expected<Bytecode, SyntaxFault> compile_to_bytecode(const std::string& text, const std::string& name,
                                                         bool is_module) {
  const std::unique_ptr<JSRuntime, decltype(&JS_FreeRuntime)> runtime(JS_NewRuntime(), JS_FreeRuntime);
  if (!runtime) throw std::bad_alloc();
  const std::unique_ptr<JSContext, decltype(&JS_FreeContext)> context(JS_NewContextRaw(runtime.get()), JS_FreeContext);
  if (!context) throw std::bad_alloc();
  JSContext* ctx = context.get();
  JS_AddIntrinsicEval(ctx);
  JS_AddIntrinsicRegExpCompiler(ctx);
  JS_SetMaxStackSize(runtime.get(), stack_room().for_parser);

  Bytecode bytecode;
  JS_SetModuleLoaderFunc(runtime.get(), note_request, make_empty_module, &bytecode.requests);
  const int flags = JS_EVAL_FLAG_COMPILE_ONLY | (is_module ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL);
  const JSValue result = JS_Eval(ctx, text.c_str(), text.size(), name.c_str(), flags);
  if (JS_IsException(result) != 0) return std::unexpected(take_syntax_fault(ctx));

  const Value compiled = Value::adopt(ctx, result);
  std::size_t size = 0;
  const auto release = [ctx](std::uint8_t* bytes) { js_free(ctx, bytes); };
  const std::unique_ptr<std::uint8_t, decltype(release)> written(
      JS_WriteObject(ctx, &size, compiled.get(), JS_WRITE_OBJ_BYTECODE), release);
  if (!written) throw std::bad_alloc();
  bytecode.bytes.assign(reinterpret_cast<const char*>(written.get()), size);
  return bytecode;
}

}  // namespace phaseloop::js
