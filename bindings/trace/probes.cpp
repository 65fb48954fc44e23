#include "bindings/trace/probes.hpp"

#include <stdexcept>
#include <utility>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/language/language.hpp"
#include "bindings/rewrite/compiler.hpp"
#include "bindings/trace/backtrace.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::js {
namespace {

constexpr std::string_view probes_script = "bindings/trace/probes.ts";
constexpr std::string_view async_context_script = "bindings/language/async_context.ts";
constexpr std::size_t largest_source_kept = std::size_t{512} << 10U;
constexpr std::size_t most_thrown_values_kept = 64;

// The script as the user named it, and other files relative to the working directory.
std::string short_name(std::string_view path, const Script& script) {
  if (path.starts_with("file://")) path.remove_prefix(std::string_view("file://").size());
  if (path == script.path) return script.name;
  const std::string here = RealFileSystem().working_directory().value_or("") + "/";
  return std::string(path.starts_with(here) ? path.substr(here.size()) : path);
}

std::string reaction_name(const std::string& api) {
  if (api.empty()) return "then";
  const bool combines = api == "all" || api == "allSettled" || api == "any" || api == "race";
  if (combines) return "Promise." + api;
  return api == "catch" || api == "finally" ? api : "then in " + api;
}

}  // namespace

Probes::Probes(Realm& realm) : realm_(realm), recorder_(*realm.host().probed_by()) {
  realm.state<Compiler>().probe_sources();
  realm.require(probes_script).call_method("probeReactions");
  recorder_.add_probe(*this);
  realm.set_probes(this);
}

Probes::~Probes() {
  realm_.set_probes(nullptr);
  recorder_.remove_probe(*this);
}

trace::Caller Probes::caller() { return current_call().caller; }

void Probes::mark_jobs(const trace::Position& position) {
  auto awaited = std::exchange(awaited_, std::nullopt);
  auto imported = std::exchange(imported_, std::nullopt);
  if (realm_.has_jobs() && JS_EnqueueJob(realm_.context(), run_marker, 0, nullptr) == 0) {
    markers_.push_back({.position = position, .awaited = std::move(awaited), .imported = std::move(imported)});
  }
}

JSValue Probes::run_marker(JSContext* ctx, int /*argc*/, JSValueConst* /*argv*/) noexcept {
  Probes& probes = *Realm::of(ctx).probes();
  probes.markers_.pop_front();
  probes.passed_marker_ = true;
  return JS_UNDEFINED;
}

int Probes::run_job() {
  while (realm_.has_jobs()) {
    if (!markers_.empty()) {
      const Marker& marker = markers_.front();
      recorder_.job_queued_at(marker.position);
      if (marker.imported) recorder_.job_is_of_import(marker.imported->place);
    }
    passed_marker_ = false;
    const int status = JS_ExecutePendingJob(realm_.runtime(), nullptr);
    if (!passed_marker_) return status;
  }
  // Only markers were left, so the step and the time charged for it are taken back.
  recorder_.no_job();
  realm_.host().clock().charge_runtime(-realm_.host().costs()[Cost::microtask].later);
  return 0;
}

Value Probes::claiming_microtask(JSValueConst callback) {
  const ApiCall call = current_call();
  const bool is_direct = !call.caller.in_built_in || call.api.empty();
  const std::size_t site = add_site(
      {.name = is_direct ? "queueMicrotask" : "microtask of " + call.api, .origin = recorder_.origin_of(call.caller)});
  return realm_.require(probes_script).call_method("claimingMicrotask", {Value::number(site).get(), callback});
}

void Probes::entered(int lines_above, bool is_file) {
  if (awaited_) recorder_.mark_jobs();
  if (!recorder_.awaits_entry()) return;
  trace::Stack stack = caller().stack;
  if (stack.empty()) return;
  stack.front().place.line -= lines_above;
  is_file ? recorder_.entered_file(stack.front().place) : recorder_.entered(stack.front());
}

std::size_t Probes::reaction_site() {
  const ApiCall call = current_call();
  if (!call.caller.stack.empty() || call.caller.in_built_in) {
    return add_site({.name = reaction_name(call.api), .origin = recorder_.origin_of(call.caller)});
  }
  // No script is running, so the engine calls `then` itself: for `finally`, or to resolve one promise with another.
  if (!recorder_.is_unnamed_job()) return add_site({.name = "finally", .origin = recorder_.origin_of(call.caller)});
  trace::Origin origin = recorder_.inherited_origin();
  if (!markers_.empty() && markers_.front().awaited) origin = *markers_.front().awaited;
  recorder_.job_is("adopt a promise", origin);
  return add_site({.name = "adopted promise settles", .origin = std::move(origin)});
}

std::size_t Probes::await_site() {
  recorder_.mark_jobs();
  trace::Caller from = caller();
  awaited_ = recorder_.origin_of(from);
  Site site{.name = "await", .origin = *awaited_};
  if (!from.stack.empty()) {
    if (!from.stack.front().name.empty()) site.name += " in " + from.stack.front().name;
    if (site.origin.owner.empty()) site.resumes = from.stack.front().place;
  }
  return add_site(std::move(site));
}

void Probes::returning() {
  recorder_.mark_jobs();
  awaited_ = recorder_.origin_of(caller());
}

void Probes::imported() {
  imported_ = recorder_.origin_of(caller());
  recorder_.mark_jobs();
}

void Probes::throwing(JSValueConst value) {
  if (JS_IsError(realm_.context(), value) != 0) return;
  const trace::Stack stack = caller().stack;
  if (stack.empty()) return;
  thrown_.emplace_front(Value::retain(realm_.context(), value), stack.front().place);
  if (thrown_.size() > most_thrown_values_kept) thrown_.pop_back();
}

void Probes::rejected_with(JSValueConst reason) {
  if (place_of_throw(reason) == nullptr) throwing(reason);
}

const trace::Place* Probes::place_of_throw(JSValueConst value) const {
  for (const auto& [thrown, place] : thrown_) {
    if (JS_SameValue(realm_.context(), thrown.get(), value) != 0) return &place;
  }
  return nullptr;
}

void Probes::unplaced_error_reported(std::string message, JSValueConst thrown) {
  if (const trace::Place* place = place_of_throw(thrown)) {
    recorder_.error_reported({.message = std::move(message), .at = *place});
  }
}

void Probes::claim_job(std::size_t site) {
  if (!recorder_.is_unnamed_job() || site >= sites_.size()) return;
  recorder_.job_is(sites_[site].name, sites_[site].origin);
  if (sites_[site].resumes) recorder_.entered({.place = *sites_[site].resumes});
}

void Probes::error_reported(std::string message, std::string_view path, int line) {
  if (const std::string* file = name_of_file(path)) {
    recorder_.error_reported({.message = std::move(message), .at = {.file = *file, .line = line}});
  }
}

Probes::ApiCall Probes::current_call() {
  std::string backtrace;
  try {
    backtrace = capture_backtrace(realm_).to_string();
  } catch (const Thrown&) {
    // There is no room left on the stack.
    JS_FreeValue(realm_.context(), JS_GetException(realm_.context()));
  }
  ApiCall call;
  for (const BacktraceFrame& frame : parse_backtrace(backtrace)) {
    if (frame.file == probes_script || frame.file == async_context_script) {
      // These wrap `then`, and the natives that they call are not the script's doing.
      if (!call.caller.in_built_in && call.caller.stack.empty()) call.api.clear();
    } else if (const std::string* file = name_of_file(frame.file)) {
      call.caller.stack.push_back({.name = std::string(frame.name), .place = {.file = *file, .line = frame.line}});
    } else if (call.caller.stack.empty()) {
      call.caller.in_built_in = call.caller.in_built_in || !frame.file.empty();
      call.api = frame.name;
    }
  }
  return call;
}

const std::string* Probes::name_of_file(std::string_view path) {
  if (const auto known = file_names_.find(path); known != file_names_.end()) return &known->second;
  const CompiledSource* source = realm_.state<Compiler>().find(path);
  if (source == nullptr) return nullptr;
  const std::string& name = file_names_[std::string(path)] = short_name(path, realm_.host().request().script);
  if (source->written.size() <= largest_source_kept) recorder_.source_loaded({.file = name, .text = source->written});
  return &name;
}

std::size_t Probes::add_site(Site site) {
  const auto [entry, is_new] = site_indexes_.try_emplace(site, sites_.size());
  if (is_new) sites_.push_back(std::move(site));
  return entry->second;
}

namespace {

Probes& probes_of(const Call& call) {
  if (call.realm().probes() == nullptr) throw std::logic_error("this run has no probes");
  return *call.realm().probes();
}

Value has_probes(Call& call) { return Value::boolean(call.realm().probes() != nullptr); }

Value note_entry(Call& call) {
  probes_of(call).entered(static_cast<int>(call.integer(0)), call.has(1));
  return {};
}

Value new_reaction_site(Call& call) { return Value::number(probes_of(call).reaction_site()); }

Value new_await_site(Call& call) { return Value::number(probes_of(call).await_site()); }

Value note_return(Call& call) {
  if (JS_IsObject(call[0]) != 0) probes_of(call).returning();
  return call.value(0);
}

Value note_listener(Call& call) {
  const std::string file = call.string(0);
  if (const std::string_view package = trace::package_of(file); !package.empty()) {
    call.host().probed_by()->listener_is_inside(package);
  }
  return {};
}

Value note_import_begun(Call& call) {
  probes_of(call).importing();
  return {};
}

Value note_import(Call& call) {
  probes_of(call).imported();
  return call.value(0);
}

Value note_throw(Call& call) {
  probes_of(call).throwing(call[0]);
  return call.value(0);
}

Value note_unplaced_error(Call& call) {
  probes_of(call).unplaced_error_reported(call.string(0), call[1]);
  return {};
}

Value note_page(Call& call) {
  probes_of(call).page_painted(call.string(0));
  return {};
}

Value claim_running_job(Call& call) {
  probes_of(call).claim_job(call.integer(0));
  return {};
}

Value note_error(Call& call) {
  probes_of(call).error_reported(call.string(0), call.string(1), static_cast<int>(call.integer(2)));
  return {};
}

const NativeModule probes_module("native:probes", [](Realm& /*realm*/, const Value& exports) {
  define<has_probes>(exports, "hasProbes");
  define<note_entry>(exports, "entered");
  define<new_reaction_site>(exports, "reactionSite");
  define<new_await_site>(exports, "awaitSite");
  define<note_return>(exports, "returning");
  define<note_listener>(exports, "callingListenerIn");
  define<note_import_begun>(exports, "importing");
  define<note_import>(exports, "imported");
  define<note_throw>(exports, "throwing");
  define<note_unplaced_error>(exports, "unplacedErrorReported");
  define<note_page>(exports, "pagePainted");
  define<claim_running_job>(exports, "claimJob");
  define<note_error>(exports, "errorReported");
});

}  // namespace
}  // namespace phaseloop::js
