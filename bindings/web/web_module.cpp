// native:web
#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bindings/web/browser_host.hpp"
#include "bindings/web/task_callback.hpp"

namespace phaseloop::js {
namespace {

using browser::RenderStep;
using browser::Reply;
using browser::Source;
using browser::TaskKind;

template <typename Meaning>
using Named = std::pair<std::string_view, Meaning>;

constexpr auto task_kinds = std::to_array<Named<TaskKind>>({
    {"message", {Source::posted_message, "postMessage"}},
    {"release", {Source::input, "release of the click", Rule::web_input}},
    {"toggle", {Source::dom, "toggle event"}},
    {"hashchange", {Source::dom, "hashchange event"}},
    {"loading", {Source::dom, "page load"}},
    {"intersection", {Source::dom, "IntersectionObserver", Rule::web_frame_intersections}},
    {"performance", {Source::background, "PerformanceObserver"}},
    {"abort-timeout", {Source::timer, "AbortSignal.timeout", Rule::web_timer}},
    {"user-blocking", {Source::user_blocking, "postTask", Rule::web_priority}},
    {"user-visible", {Source::user_visible, "postTask"}},
    {"background", {Source::background, "postTask", Rule::web_priority}},
    {"user-blocking continuation", {Source::user_blocking_continuation, "yield", Rule::web_priority}},
    {"user-visible continuation", {Source::user_visible_continuation, "yield", Rule::web_priority}},
    {"background continuation", {Source::background_continuation, "yield", Rule::web_priority}},
});

struct LabelledReply {
  Reply reply;
  std::string_view label;
};

constexpr auto reply_kinds = std::to_array<Named<LabelledReply>>({
    {"data-url", {Reply::data_url, "response"}},
    {"local-file", {Reply::local_file, "response"}},
    {"network", {Reply::network, "response"}},
    {"body", {Reply::body, "body"}},
    {"own-body", {Reply::own_body, "body"}},
    {"blob", {Reply::blob, "blob read"}},
    {"history", {Reply::history, "history traversal"}},
});

constexpr auto render_step_names = std::to_array<Named<RenderStep>>({
    {"resize", RenderStep::resize},
    {"scroll", RenderStep::scroll},
    {"media-query", RenderStep::media_query},
    {"animation", RenderStep::animation},
    {"fullscreen", RenderStep::fullscreen},
    {"layout", RenderStep::layout},
    {"intersection", RenderStep::intersection},
    {"paint", RenderStep::paint},
});

template <typename Meaning, std::size_t size>
Meaning meaning_of(const std::array<Named<Meaning>, size>& table, const std::string& name) {
  const auto* found = std::ranges::find(table, name, &Named<Meaning>::first);
  if (found == table.end()) throw std::invalid_argument("native:web knows no " + name);
  return found->second;
}

browser::Agent& agent_of(const Call& call) { return GlobalScope::of(call).agent(); }
browser::Ports& ports_of(const Call& call) { return BrowserHost::of(call).loop().ports(); }
browser::PortId port_of(const Call& call) { return static_cast<browser::PortId>(call.integer(0)); }
WorkId task_of(const Call& call) { return static_cast<WorkId>(call.integer(0)); }

Callback task_callback(const Call& call, std::size_t index) {
  return [callback = callback_for_another_task(call.realm(), call[index])]() mutable { return callback.call(); };
}

browser::FrameCallback render_callback(const Call& call, std::size_t index) {
  return [callback = callback_for_another_task(call.realm(), call[index])](double timestamp) mutable {
    JSValue argument = Value::number(timestamp).get();
    return callback.call_with({&argument, 1});
  };
}

Value queue_web_task(Call& call) {
  constexpr Millis longest_delay = Millis{1} << 40U;
  const Nanos delay = std::clamp<Millis>(call.integer(2), 0, longest_delay) * millisecond;
  const WorkId id = agent_of(call).tasks().post(meaning_of(task_kinds, call.string(0)), task_callback(call, 1), delay);
  return Value::number(static_cast<double>(id));
}

Value await_reply(Call& call) {
  const auto [reply, label] = meaning_of(reply_kinds, call.string(0));
  return Value::number(static_cast<double>(agent_of(call).tasks().await_reply(reply, label, task_callback(call, 1))));
}

Value cancel_task(Call& call) {
  agent_of(call).tasks().cancel(task_of(call));
  return {};
}

Value move_task(Call& call) {
  agent_of(call).tasks().move(task_of(call), meaning_of(task_kinds, call.string(1)));
  return {};
}

Value run_web_callback(Call& call) {
  browser::Dispatcher& dispatcher = agent_of(call).dispatcher();
  dispatcher.begin_next_callback(call.string(1));
  dispatcher.finish(call.realm().attempt([&] { call.value(0).call(); }));
  return {};
}

Value parser_departs(Call& call) {
  return Value::boolean(agent_of(call).dispatcher().departs(PointKind::parser_pause));
}

Value at_render_step(Call& call) {
  agent_of(call).rendering().request(meaning_of(render_step_names, call.string(0)), render_callback(call, 1));
  return {};
}

Value at_quiet_paint(Call& call) {
  agent_of(call).rendering().request_quiet_paint(render_callback(call, 0));
  return {};
}

Value trace_paint(Call& call) {
  std::vector<std::string> changes;
  for (const JSValue change : call.arguments) changes.push_back(Value::retain(call.ctx, change).to_string());
  if (TraceSink* sink = call.host().monitor().sink()) sink->painted(changes);
  return {};
}

Value is_page_hidden(Call& call) { return Value::boolean(agent_of(call).is_hidden()); }

Value set_page_hidden(Call& call) {
  agent_of(call).set_hidden(call.boolean(0));
  return {};
}

Value open_web_channel(Call& call) {
  const auto [first, second] = ports_of(call).open_pair(browser::Ports::Kind::channel);
  Value pair = Value::array(call.ctx);
  pair.set_at(0, Value::number(first));
  pair.set_at(1, Value::number(second));
  return pair;
}

Value open_broadcast(Call& call) { return Value::number(ports_of(call).open_broadcast(call.string(0))); }

Value post_to_web_port(Call& call) {
  ports_of(call).post(agent_of(call).dispatcher(), port_of(call), call.string(1));
  return {};
}

Value listen_to_port(Call& call) {
  auto receive = [&realm = call.realm(), callback = call.value(1)](const std::string& message) {
    return realm.attempt([&] { callback.call({realm.string(message).get()}); });
  };
  ports_of(call).listen(port_of(call), agent_of(call).dispatcher(), std::move(receive));
  return {};
}

Value hold_port(Call& call) {
  ports_of(call).hold(port_of(call));
  return {};
}

Value close_web_port(Call& call) {
  ports_of(call).close(port_of(call), agent_of(call).dispatcher().profile);
  return {};
}

Value spawn_web_worker(Call& call) {
  return Value::number(BrowserHost::of(call).spawn_worker(GlobalScope::of(call), call.string(0)));
}

Value terminate_web_worker(Call& call) {
  BrowserHost::of(call).terminate_worker(port_of(call));
  return {};
}

Value close_web_worker(Call& call) {
  agent_of(call).close();
  return {};
}

Value expect_package_code(Call& call) {
  BrowserHost::of(call).expect_compiling(static_cast<std::size_t>(call.integer(0)));
  return {};
}

Value read_page_file(Call& call) {
  const Host& host = call.host();
  const auto contents = host.driver().files().read_file(call.string(0), host.request().limits.memory_bytes);
  return contents ? Value::bytes(call.ctx, *contents) : Value::null();
}

Value describe_page(Realm& realm) {
  const RunRequest& request = realm.host().request();
  Value page = Value::object(realm.context());
  page.set("path", realm.string(request.script.path));
  page.set("body", realm.string(request.page.body));
  page.set("paints", Value::boolean(request.page.paints));
  page.set("isConfined", Value::boolean(request.confined_to.has_value()));
  page.set("isMarkup", Value::boolean(request.script.is_markup()));
  page.set("isWorker", Value::boolean(GlobalScope::of(realm).is_worker()));
  return page;
}

void fill_web_module(Realm& realm, const Value& exports) {
  exports.set("page", describe_page(realm));
  define<queue_web_task>(exports, "queueTask");
  define<await_reply>(exports, "awaitReply");
  define<cancel_task>(exports, "cancelTask");
  define<move_task>(exports, "moveTask");
  define<run_web_callback>(exports, "runCallback");
  define<parser_departs>(exports, "parserDeparts");
  define<at_render_step>(exports, "atRenderStep");
  define<at_quiet_paint>(exports, "atQuietPaint");
  define<trace_paint>(exports, "tracePaint");
  define<is_page_hidden>(exports, "isHidden");
  define<set_page_hidden>(exports, "setHidden");
  define<open_web_channel>(exports, "openChannel");
  define<open_broadcast>(exports, "openBroadcast");
  define<post_to_web_port>(exports, "postToPort");
  define<listen_to_port>(exports, "listenToPort");
  define<hold_port>(exports, "holdPort");
  define<close_web_port>(exports, "closePort");
  define<spawn_web_worker>(exports, "spawnWorker");
  define<terminate_web_worker>(exports, "terminateWorker");
  define<close_web_worker>(exports, "closeWorker");
  define<expect_package_code>(exports, "expectCompiling");
  define<read_page_file>(exports, "readFile");
}

const NativeModule web_module("native:web", fill_web_module);

}  // namespace
}  // namespace phaseloop::js
