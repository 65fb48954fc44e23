// compile-bytecode (NAME SOURCE OUTPUT)...
// Compiles scripts to QuickJS bytecode, with line numbers and the hooks of catch clauses, but without their text.

#include <quickjs.h>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>

#include "bindings/rewrite/catch_hooks.hpp"

namespace {

void print_and_free(JSContext* context, JSValue value) {
  const char* text = JS_ToCString(context, value);
  std::fprintf(stderr, "%s\n", text);
  JS_FreeCString(context, text);
  JS_FreeValue(context, value);
}

bool compile(JSContext* context, const char* name, const char* source_path, const char* output_path) {
  std::ifstream input(source_path, std::ios::binary);
  const std::string written(std::istreambuf_iterator<char>(input), {});
  const std::string source = phaseloop::js::with_catch_hooks(written, phaseloop::js::find_catch_hooks(written));
  const JSValue script = JS_Eval(context, source.c_str(), source.size(), name, JS_EVAL_FLAG_COMPILE_ONLY);
  if (JS_IsException(script)) {
    const JSValue error = JS_GetException(context);
    print_and_free(context, JS_GetPropertyStr(context, error, "stack"));
    print_and_free(context, error);
    return false;
  }
  size_t size = 0;
  uint8_t* bytecode = JS_WriteObject(context, &size, script, JS_WRITE_OBJ_BYTECODE);
  std::ofstream output(output_path, std::ios::binary);
  output.write(reinterpret_cast<const char*>(bytecode), static_cast<std::streamsize>(size));
  js_free(context, bytecode);
  JS_FreeValue(context, script);
  return input.is_open() && output.flush().good();
}

}  // namespace

int main(int argc, char** argv) {
  const std::unique_ptr<JSRuntime, decltype(&JS_FreeRuntime)> runtime(JS_NewRuntime(), JS_FreeRuntime);
  const std::unique_ptr<JSContext, decltype(&JS_FreeContext)> context(JS_NewContext(runtime.get()), JS_FreeContext);
  JS_SetStripInfo(runtime.get(), JS_STRIP_SOURCE);
  for (int i = 1; i + 2 < argc; i += 3) {
    if (!compile(context.get(), argv[i], argv[i + 1], argv[i + 2])) return 1;
  }
}
