#include "bindings/engine/native.hpp"

namespace phaseloop::js {
namespace {

Value class_id_of(Call& call) { return Value::number(JS_GetClassID(call[0])); }

const NativeModule values_module("native:values", [](Realm& /*realm*/, const Value& exports) {
  define<class_id_of>(exports, "classId");
});

}  // namespace
}  // namespace phaseloop::js
