// V8's wording for the errors that the engine throws by itself. QuickJS has no hook for them, but it formats each
// message, and then the first frame of its backtrace, with vsnprintf, which the linker sends here.
#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/language/language.hpp"

extern "C" int __real_vsnprintf(char* buffer, std::size_t size, const char* format, va_list arguments);

namespace phaseloop::js {
namespace {

struct Wording {
  std::string_view engines;
  std::string_view type;
  // Both take the arguments of the engine's format.
  const char* current;
  const char* legacy = nullptr;
  // Whether wording.ts can do better by looking at the source.
  bool depends_on_source = false;
};

constexpr auto wordings = std::to_array<Wording>({
    {"cannot read property '%s' of undefined", "TypeError", "Cannot read properties of undefined (reading '%s')",
     "Cannot read property '%s' of undefined"},
    {"cannot read property '%s' of null", "TypeError", "Cannot read properties of null (reading '%s')",
     "Cannot read property '%s' of null"},
    {"cannot set property '%s' of undefined", "TypeError", "Cannot set properties of undefined (setting '%s')",
     "Cannot set property '%s' of undefined"},
    {"cannot set property '%s' of null", "TypeError", "Cannot set properties of null (setting '%s')",
     "Cannot set property '%s' of null"},
    {"cannot read property of %s", "TypeError", "Cannot read properties of %s", nullptr, true},
    {"'%s' is not defined", "ReferenceError", "%s is not defined"},
    {"%s is not initialized", "ReferenceError", "Cannot access '%s' before initialization", "%s is not defined"},
    {"this is not initialized", "ReferenceError",
     "Must call super constructor in derived class before accessing 'this' or returning from derived constructor"},
    {"'%s' is read-only", "TypeError", "Cannot assign to read only property '%s' of object '#<Object>'", nullptr, true},
    {"not a function", "TypeError", "(intermediate value) is not a function", nullptr, true},
    {"not a constructor", "TypeError", "(intermediate value) is not a constructor", nullptr, true},
    {"value is not iterable", "TypeError", "(intermediate value) is not iterable", nullptr, true},
    {"cannot convert to object", "TypeError", "Cannot convert undefined or null to object", nullptr, true},
    {"class constructors must be invoked with 'new'", "TypeError", "Class constructor cannot be invoked without 'new'",
     nullptr, true},
    {"object is not extensible", "TypeError", "Cannot add property, object is not extensible", nullptr, true},
    {"cannot convert symbol to string", "TypeError", "Cannot convert a Symbol value to a string"},
    {"cannot convert symbol to number", "TypeError", "Cannot convert a Symbol value to a number"},
    {"cannot convert bigint to number", "TypeError", "Cannot mix BigInt and other types, use explicit conversions"},
    {"toPrimitive", "TypeError", "Cannot convert object to primitive value"},
    {"circular reference", "TypeError", "Converting circular structure to JSON"},
    {"empty array", "TypeError", "Reduce of empty array with no initial value"},
    {"invalid 'instanceof' right operand", "TypeError", "Right-hand side of 'instanceof' is not callable"},
    {"cannot invoke a running generator", "TypeError", "Generator is already running"},
    {"promise self resolution", "TypeError", "Chaining cycle detected for promise #<Promise>"},
    {"invalid array length", "RangeError", "Invalid array length"},
    {"invalid repeat count", "RangeError", "Invalid count value"},
    {"Date value is NaN", "RangeError", "Invalid time value"},
    {"stack overflow", "RangeError", "Maximum call stack size exceeded"},
});

// The size of the buffer that QuickJS formats a message in, and the format of a frame.
constexpr std::size_t message_buffer_size = 256;
constexpr std::string_view frame_format = "    at %s";

thread_local Host* wording_host = nullptr;
// The first line for the backtrace of the error that is being thrown.
thread_local std::string pending_header;

class WordingScope {
 public:
  explicit WordingScope(const Realm& realm) : is_first_(wording_host == nullptr) {
    if (is_first_) wording_host = &realm.host();
  }
  WordingScope(const WordingScope&) = delete;
  WordingScope& operator=(const WordingScope&) = delete;
  ~WordingScope() {
    if (is_first_) wording_host = nullptr;
  }

 private:
  bool is_first_;
};

std::string format_message(const char* format, va_list arguments) {
  std::array<char, message_buffer_size> buffer{};
  __real_vsnprintf(buffer.data(), buffer.size(), format, arguments);
  return buffer.data();
}

std::string reword_from_source(std::string message) {
  // Whatever goes wrong in here is not worded in turn.
  Host* host = std::exchange(wording_host, nullptr);
  Realm& realm = host->realm();
  try {
    message = realm.require("bindings/language/wording.ts")
                  .call_method("rewordFromSource", {realm.string(message).get(), capture_backtrace(realm).get()})
                  .to_string();
  } catch (const Thrown&) {
    JS_FreeValue(realm.context(), JS_GetException(realm.context()));
  }
  wording_host = host;
  return message;
}

std::string reword_message(const Wording& wording, va_list arguments) {
  const bool is_legacy = wording.legacy != nullptr && wording_host->request().host.has(Switch::legacy_error_wording);
  std::string message = format_message(is_legacy ? wording.legacy : wording.current, arguments);
  return wording.depends_on_source ? reword_from_source(std::move(message)) : message;
}

int copy_as_formatted(std::string_view text, char* buffer, std::size_t size) {
  buffer[text.copy(buffer, size - 1)] = '\0';
  return static_cast<int>(text.size());
}

}  // namespace

void install_engine_messages(Realm& realm) { realm.state<WordingScope>(); }

extern "C" int __wrap_vsnprintf(char* buffer, std::size_t size, const char* format, va_list arguments) noexcept {
  if (wording_host == nullptr) return __real_vsnprintf(buffer, size, format, arguments);
  if (!pending_header.empty() && format == frame_format) {
    const std::string text = pending_header + format_message(format, arguments);
    // Otherwise the engine asks again, with more room.
    if (text.size() < size) pending_header.clear();
    return copy_as_formatted(text, buffer, size);
  }
  if (size != message_buffer_size) return __real_vsnprintf(buffer, size, format, arguments);
  pending_header.clear();
  const auto* wording = std::ranges::find(wordings, format, &Wording::engines);
  if (wording == wordings.end()) return __real_vsnprintf(buffer, size, format, arguments);
  const std::string message = reword_message(*wording, arguments);
  pending_header = std::string(wording->type) + ": " + message + "\n";
  return copy_as_formatted(message, buffer, size);
}

}  // namespace phaseloop::js
