#pragma once

// How the results of I/O reach script.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "bindings/node/node_host.hpp"
#include "core/driver/result.hpp"

namespace phaseloop::js {

// Becomes a Uint8Array, where a plain string becomes text.
struct Bytes {
  std::string data;
};

inline std::string copy_bytes(const Call& call, std::size_t index) {
  const std::span<char> bytes = call.bytes(index);
  return {bytes.begin(), bytes.end()};
}

inline int int_argument(const Call& call, std::size_t index) { return static_cast<int>(call.integer(index)); }

// Numbers, text, bytes, and tuples and vectors of them as arrays. A failed Result is its negative error code.
template <typename T>
Value to_script(JSContext* ctx, const T& from) {
  if constexpr (std::is_arithmetic_v<T>) {
    return Value::number(static_cast<double>(from));
  } else if constexpr (std::is_same_v<T, Value>) {
    return from.copy();
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Value::string(ctx, from);
  } else if constexpr (std::is_same_v<T, Bytes>) {
    return Value::bytes(ctx, from.data);
  } else if constexpr (requires { from.error(); }) {
    return from ? to_script(ctx, *from) : to_script(ctx, from.error());
  } else {
    Value array = Value::array(ctx);
    std::uint32_t length = 0;
    const auto append = [&](const auto& item) { array.set_at(length++, to_script(ctx, item)); };
    if constexpr (requires { from.begin(); }) {
      for (const auto& item : from) append(item);
    } else {
      std::apply([&](const auto&... items) { (append(items), ...); }, from);
    }
    return array;
  }
}

template <typename T>
Completion call_with_result(StoredCallback& callback, const T& result) noexcept {
  Value argument;
  Realm& realm = callback.realm();
  if (realm.attempt([&] { argument = to_script(realm.context(), result); }) == Completion::threw) {
    return Completion::threw;
  }
  JSValue plain = argument.get();
  return callback.call_with({&plain, 1});
}

// A script function that the loop calls, once or many times, as a step of its own with a drain after it.
class IoCallback {
 public:
  IoCallback(const Call& call, std::size_t index, std::string_view label, StepKind kind = StepKind::io)
      : callback_(call.realm(), call[index]), kind_(kind), id_(call.host().monitor().queue(kind, label)) {}

  template <typename T>
  void operator()(const T& result) {
    loop().run_callback(kind_, id_, [&] { return call_with_result(callback_, result); });
  }

  [[nodiscard]] node::Loop& loop() const { return NodeHost::of(callback_.realm()).loop(); }
  [[nodiscard]] WorkId id() const { return id_; }

 private:
  StoredCallback callback_;
  StepKind kind_;
  WorkId id_;
};

// Does `work` at once and returns its result or, if argument `done` is a function, does it on the pool and passes the
// result to that. The work may touch nothing of script's.
template <typename Work>
Value run_or_submit(const Call& call, std::size_t done, std::string_view label, Work work, Nanos computation = 0,
                    bool slow = false) {
  if (!call.has(done)) {
    call.host().clock().charge_computation(computation);
    return to_script(call.ctx, work());
  }
  const auto result = std::make_shared<std::optional<std::invoke_result_t<Work>>>();
  NodeHost::of(call).loop().submit(
      label, [result, work = std::move(work)]() mutable { result->emplace(work()); },
      [result, callback = StoredCallback(call.realm(), call[done])]() mutable {
        return call_with_result(callback, **result);
      },
      computation, slow);
  return {};
}

}  // namespace phaseloop::js
