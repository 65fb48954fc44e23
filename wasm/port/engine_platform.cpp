#include <algorithm>
#include <array>

#include "bindings/engine/host.hpp"
#include "bindings/engine/platform.hpp"
#include "bindings/engine/realm.hpp"
#include "bindings/rewrite/lexer.hpp"
#include "wasm/port/host_call.hpp"

// clang-tidy reads the native program's quickjs.h, which no longer has this.
extern "C" void JS_SetUncatchableError(JSContext* ctx, JSValueConst val, JS_BOOL flag);  // NOLINT

namespace phaseloop::js {
namespace {

// Notes a gap if the native program might not have thrown the error that has this message.
void note_platform_limit(Realm& realm, std::string_view message) {
  // What this release says to the `v` flag, to modifiers such as `(?i:a)`, and to a group's name in two alternatives.
  constexpr std::array<std::string_view, 3> about_newer_patterns{"invalid regular expression flags", "invalid group",
                                                                 "duplicate group name"};
  if (std::ranges::contains(about_newer_patterns, message)) {
    realm.host().note_gap(GapKind::unsupported, "the newest syntax of regular expressions in its WebAssembly build",
                          "The native program for Linux has it.");
  } else if (message == "stack overflow" && !stack_room().is_enough) {
    // Finding the line takes a little more stack.
    JS_SetMaxStackSize(realm.runtime(), 0);
    realm.host().note_gap(GapKind::unsupported, "recursion this deep in a web page",
                          "If the recursion is meant to end, run the script with phaseloop's command.");
    JS_SetMaxStackSize(realm.runtime(), stack_room().for_script);
  }
}

}  // namespace

const StackRoom& stack_room() {
  static const StackRoom room = [] {
    const wasm::Words reply = wasm::ask_host("machine.stack");
    const auto bytes = static_cast<std::size_t>(wasm::as_integer(reply.front()));
    return StackRoom{.for_script = bytes, .for_parser = bytes, .is_enough = reply.at(1) == "enough"};
  }();
  return room;
}

void make_uncatchable(JSContext* ctx) {
  const JSValue error = JS_GetException(ctx);
  JS_SetUncatchableError(ctx, error, 1);
  JS_Throw(ctx, error);
}

// Import attributes, as in `from './a.json' with { type: 'json' }`. The file's name decides how it is loaded.
void hide_newer_syntax(std::string& module_source) {
  if (!module_source.contains("with")) return;
  const std::string original = module_source;
  Lexer lexer(original);
  for (Lexeme before, each = lexer.next(); each.kind != Lexeme::Kind::end; before = std::exchange(each, lexer.next())) {
    // A module cannot have a `with` statement.
    if (before.kind != Lexeme::Kind::literal || !each.is_word("with")) continue;
    const std::size_t start = each.offset;
    if (each = lexer.next(); !each.is_sign("{")) continue;
    while (!each.is_sign("}") && each.kind != Lexeme::Kind::end) each = lexer.next();
    for (char& letter : std::span(module_source).subspan(start, each.end() - start)) {
      if (letter != '\n') letter = ' ';
    }
  }
}

// QuickJS calls this for each error of its own, which a script may catch unseen. See tools/wasm/corrections.ts.
extern "C" void on_engine_error(JSContext* ctx, const char* message) noexcept {
  if (JS_GetContextOpaque(ctx) != nullptr) note_platform_limit(Realm::of(ctx), message);
}

}  // namespace phaseloop::js
