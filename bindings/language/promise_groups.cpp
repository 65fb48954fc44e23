// Tells a search which requests a Promise.all waits for, since the order in which those finish may not matter.
#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/language/language.hpp"

namespace phaseloop::js {
namespace {

JSValue combine_as_group(JSContext* ctx, JSValueConst self, int /*argc*/, JSValueConst* argv, int /*magic*/,
                         JSValue* combine) noexcept {
  CourseRecorder& course = Realm::of(ctx).host().driver().course();
  const std::uint32_t outer = course.begin_group();
  const JSValue promise = JS_Call(ctx, *combine, self, 1, argv);
  course.end_group(outer);
  return promise;
}

}  // namespace

void install_promise_groups(Realm& realm) {
  const Value promise = realm.global()["Promise"];
  for (const char* name : {"all", "allSettled"}) wrap_method(promise, name, 1, combine_as_group);
}

void note_promise_reaction(JSContext* ctx, JSValueConst promise, JSValueConst reaction) {
  CourseRecorder& course = Realm::of(ctx).host().driver().course();
  if (!course.is_in_group()) return;
  // The combinator's own reaction is of the same class as a wrapper. An iterator of the program's could add others.
  const Value wrapper = Value::adopt(ctx, JS_NewCFunctionData(ctx, combine_as_group, 0, 0, 0, nullptr));
  if (JS_GetClassID(reaction) == JS_GetClassID(wrapper.get())) course.join(JS_VALUE_GET_PTR(promise));
}

}  // namespace phaseloop::js
