#include "bindings/rewrite/compiler.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <unordered_map>
#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/engine/platform.hpp"
#include "bindings/flaky/test_file.hpp"
#include "bindings/rewrite/lexer.hpp"
#include "bindings/rewrite/needed_passes.hpp"
#include "bindings/rewrite/shared_results.hpp"
#include "bindings/rewrite/tools.hpp"
#include "core/loop/uncounted_work.hpp"
#include "core/loop/wire.hpp"

namespace phaseloop::js {

void wire_fields(auto& wire, CatchHook& hook) { wire(hook.offset, hook.text); }

namespace {

using SourceCache = std::unordered_map<std::string, std::shared_ptr<const CompiledSource>>;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view commonjs_head = "(function (exports, require, module, __filename, __dirname) {";

// The most of a package's source that is parsed on the mere chance that the program uses AsyncLocalStorage.
constexpr std::size_t largest_speculative_parse = 16'384;
// The parser takes about a second for this much. A larger source is traced by its call stacks alone.
constexpr std::size_t largest_probed_source = 200'000;

std::string name_of_kind(SourceKind kind) {
  static constexpr std::array names{"script", "commonjs", "module"};
  return names.at(static_cast<std::size_t>(kind));
}

bool needs_type_stripping(std::string_view name) {
  constexpr std::array extensions{".ts", ".mts", ".cts", ".tsx", ".jsx"};
  return std::ranges::any_of(extensions, [name](const char* extension) { return has_extension(name, extension); });
}

void compile_with_hooks(CompiledSource& source) {
  const bool is_module = source.kind == SourceKind::module;
  source.catch_hooks = find_catch_hooks(source.executed);
  if (!source.catch_hooks.empty()) {
    source.bytecode =
        compile_to_bytecode(with_catch_hooks(source.executed, source.catch_hooks), source.name, is_module);
    if (source.bytecode) return;
    // Either the lexer was misled, or the source has a fault, which is to be reported at its own column.
    source.catch_hooks.clear();
  }
  source.bytecode = compile_to_bytecode(source.executed, source.name, is_module);
}

// As a bundler does. A page that has made a `process` of its own keeps it.
std::string with_mode(const std::string& code, const std::string& mode) {
  constexpr std::string_view variable = "process.env.NODE_ENV";
  if (!code.contains(variable)) return code;
  std::string result;
  std::size_t copied = 0;
  Lexer lexer(code);
  for (Lexeme lexeme = lexer.next(); lexeme.kind != Lexeme::Kind::end; lexeme = lexer.next()) {
    if (!lexeme.is_word("process") || !std::string_view(code).substr(lexeme.offset).starts_with(variable)) continue;
    const std::size_t end = lexeme.offset + variable.size();
    Lexer rest(std::string_view(code).substr(end));
    const Lexeme next = rest.next();
    const bool is_longer_name = next.offset == 0 && next.kind != Lexeme::Kind::sign && next.kind != Lexeme::Kind::end;
    if (is_longer_name || (next.is_sign("=") && !rest.next().is_sign("="))) continue;
    result.append(code, copied, lexeme.offset - copied);
    result.append("String(globalThis.process?.env?.NODE_ENV??\"").append(mode).append("\")");
    copied = end;
  }
  return result.append(code, copied);
}

// Not yet rewritten.
CompiledSource surveyed(std::string_view text, std::string plain, const std::string& name, SourceKind kind) {
  CompiledSource source{.name = name, .kind = kind, .written = std::string(text), .executed = std::move(plain)};
  const std::string& code = source.executed;
  source.names_async_hooks = code.contains("async_hooks") || code.contains("scheduler.yield");
  constexpr std::array last_match_names{"RegExp.$", "RegExp.l", "RegExp.input", "RegExp.right"};
  source.names_last_match =
      std::ranges::any_of(last_match_names, [&](const char* each) { return code.contains(each); });
  source.loads_files = may_load_files(code);
  return source;
}

void rewrite_and_compile(CompiledSource& source, const std::string& passes) {
  std::string& code = source.executed;
  if (!passes.empty()) code = rewrite_source(code, source.name, name_of_kind(source.kind), passes);
  if (source.kind == SourceKind::module) hide_newer_syntax(code);
  if (source.kind == SourceKind::commonjs) code.insert(0, commonjs_head).append("\n})");
  compile_with_hooks(source);
}

void shared_fields(auto& wire, CompiledSource& source) {
  wire(source.executed, source.catch_hooks, source.bytecode->bytes, source.bytecode->requests);
}

// One with a fault is compiled again by whoever needs it.
void share_with_search(const std::string& key, CompiledSource& source) {
  if (!source.bytecode || !shares_results()) return;
  WireWriter writer;
  shared_fields(writer, source);
  share_result(key, source.written, writer.take());
}

}  // namespace

Compiler::Compiler(Realm& realm) : realm_(realm) {
  const HostProfile& host = realm.host().request().host;
  is_page_ = !host.node;
  has_using_ = !host.node || host.has(Switch::has_disposal);
}

std::string Compiler::mode() const {
  const char* const given = realm_.host().request().confined_to ? nullptr : std::getenv("NODE_ENV");
  return given != nullptr && std::string_view(given) == "production" ? "production" : "development";
}

std::string Compiler::jsx_options(const std::string& name) const {
  if (!has_extension(name, ".jsx") && !has_extension(name, ".tsx")) return "";
  return realm_.require("bindings/modules/tsconfig.ts")
      .call_method("jsxOptionsFor", {realm_.string(name).get()})
      .to_string();
}

std::string Compiler::plain_text(std::string_view text, const std::string& name, SourceKind kind,
                                 const std::string& options) const {
  std::string code(text);
  if (code.starts_with("#!")) code.replace(0, 2, "//");
  if (needs_type_stripping(name)) code = strip_types(code, name, options);
  return is_page_ && kind != SourceKind::script ? with_mode(code, mode()) : code;
}

// All that `passes_for` depends on, beside the source.
std::string Compiler::situation() const {
  std::string key;
  for (const bool flag : {probes_, is_page_, has_using_, seen_async_hooks_, has_several_files_}) {
    key += flag ? '+' : '-';
  }
  return key;
}

std::string Compiler::passes_for(const CompiledSource& source) const {
  const std::string_view text = source.executed;
  const bool is_own = !source.name.contains("/node_modules/");
  // A file is compiled before those that it loads, any of which may turn out to use AsyncLocalStorage.
  // The test runners use it too, to tell which test an error came from.
  const bool may_meet_async_hooks = (has_several_files_ || source.loads_files || looks_like_tests(text)) &&
                                    (is_own || text.size() <= largest_speculative_parse);

  std::string passes;
  if (probes_ && text.size() <= largest_probed_source && (is_own || may_await(text))) {
    passes += is_own ? " asyncContext awaitProbes entryProbes" : " asyncContext awaitProbes";
  }
  if (may_import_dynamically(text)) passes += " dynamicImport";
  if (may_iterate_asynchronously(text)) passes += " forAwait asyncGenerators yieldInLoopHead";
  if (may_yield_in_loop_head(text)) passes += " yieldInLoopHead";
  if (has_using_ && may_declare_using(text)) passes += " using";
  if (is_own && may_count_far(text)) passes += " countingLoops";
  if ((seen_async_hooks_ || source.names_async_hooks || may_meet_async_hooks) && may_await(text)) {
    passes += " asyncContext";
  }
  return passes;
}

// Many situations call for the same passes, and share the result.
std::shared_ptr<const CompiledSource> Compiler::build(std::string_view text, const std::string& name, SourceKind kind,
                                                      const std::string& options) const {
  static SourceCache cache;
  CompiledSource source = surveyed(text, plain_text(text, name, kind, options), name, kind);
  const std::string passes = passes_for(source);
  const std::string key = name_of_kind(kind) + passes + (is_page_ ? ';' : ':') + options + name;
  std::shared_ptr<const CompiledSource>& cached = cache[key];
  if (cached && cached->written == text) return cached;

  if (const auto shared = find_shared_result(key, text)) {
    WireReader reader(*shared);
    shared_fields(reader, source);
  } else {
    rewrite_and_compile(source, passes);
    share_with_search(key, source);
  }
  return cached = std::make_shared<CompiledSource>(std::move(source));
}

const CompiledSource& Compiler::compile(std::string_view text, const std::string& name, SourceKind kind) {
  static SourceCache cache;
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::shared_ptr<const CompiledSource>& current = sources_[name];
  // A source is asked about before it is loaded. Only news of async_hooks in between makes a difference to it.
  const bool is_current = current && current->kind == kind && current->written == text;
  if (is_current && !seen_async_hooks_) return *current;

  // Asked in every run, since reading it takes the script's time.
  const std::string options = jsx_options(name);
  std::shared_ptr<const CompiledSource>& cached = cache[situation() + options + name_of_kind(kind) + name];
  if (!cached || cached->written != text) {
    // A script that changes a source again and again pays for that.
    std::optional<UncountedWork> uncounted;
    if (!cached) uncounted.emplace();
    cached = build(text, name, kind, options);
  }
  current = cached;
  seen_async_hooks_ = seen_async_hooks_ || current->names_async_hooks;
  has_several_files_ = has_several_files_ || current->loads_files;
  return *current;
}

void Compiler::throw_if_faulty(const CompiledSource& source) const {
  if (source.bytecode) return;
  const SyntaxFault& fault = source.bytecode.error();
  const std::string parsers = describe_syntax_error(source.written, source.name, name_of_kind(source.kind));
  realm_.require("bindings/language/syntax_error.ts")
      .call_method("throwSyntaxError",
                   {realm_.string(source.name).get(), realm_.string(parsers).get(), realm_.string(fault.message).get(),
                    Value::number(fault.line).get(), Value::number(fault.column).get()});
}

Value Compiler::load(const CompiledSource& source) {
  throw_if_faulty(source);
  if (source.names_last_match) realm_.require("bindings/language/last_match.ts");
  const std::string& bytes = source.bytecode->bytes;
  JSContext* ctx = realm_.context();
  return Value::adopt(
      ctx, JS_ReadObject(ctx, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), JS_READ_OBJ_BYTECODE));
}

const CompiledSource* Compiler::find(std::string_view name) const {
  const auto found = sources_.find(name);
  return found == sources_.end() ? nullptr : found->second.get();
}

}  // namespace phaseloop::js
