// native:watchers
#include <map>
#include <memory>

#include "bindings/node/io_callback.hpp"

namespace phaseloop::js {
namespace {

struct OpenWatches {
  struct Entry {
    std::unique_ptr<PathWatch> watch;
    WorkId listener = no_work_id;
  };

  explicit OpenWatches(Realm& /*realm*/) {}

  std::map<int, Entry> by_id;
  int last_id = 0;
};

Value open_watch(Call& call) {
  IoCallback listener(call, 1, "fs.watch");
  const WorkId listener_id = listener.id();
  auto watch =
      call.host().driver().watch_path(call.string(0), [listener = std::move(listener)](const PathEvent& event) mutable {
        listener(std::tuple(event.renamed, Bytes{event.name}));
      });
  if (!watch) {
    call.host().monitor().dropped(listener_id);
    return Value::number(watch.error());
  }
  auto& watches = call.realm().state<OpenWatches>();
  watches.by_id[++watches.last_id] = {.watch = std::move(*watch), .listener = listener_id};
  return Value::number(watches.last_id);
}

Value set_watch_referenced(Call& call) {
  const auto& entry = call.realm().state<OpenWatches>().by_id.at(int_argument(call, 0));
  entry.watch->set_referenced(call.boolean(1));
  call.host().monitor().referenced(entry.listener, call.boolean(1));
  return {};
}

Value close_watch(Call& call) {
  const auto entry = call.realm().state<OpenWatches>().by_id.extract(int_argument(call, 0));
  call.host().monitor().dropped(entry.mapped().listener);
  NodeHost::of(call).loop().close({});
  return {};
}

node::FilePolls& file_polls(const Call& call) { return NodeHost::of(call).loop().file_polls(); }

Value open_poll(Call& call) {
  auto look = [callback = StoredCallback(call.realm(), call[1])]() mutable { callback.call_with({}); };
  return Value::number(file_polls(call).open(call.integer(0), std::move(look)));
}

Value rest_poll(Call& call) {
  file_polls(call).rest(int_argument(call, 0));
  return {};
}

Value set_poll_referenced(Call& call) {
  file_polls(call).set_referenced(int_argument(call, 0), call.boolean(1));
  return {};
}

Value close_poll(Call& call) {
  file_polls(call).close(int_argument(call, 0));
  NodeHost::of(call).loop().close({});
  return {};
}

const NativeModule watchers_module("native:watchers", [](Realm& /*realm*/, const Value& exports) {
  define<open_watch>(exports, "open");
  define<set_watch_referenced>(exports, "setReferenced");
  define<close_watch>(exports, "close");
  define<open_poll>(exports, "openPoll");
  define<rest_poll>(exports, "restPoll");
  define<set_poll_referenced>(exports, "setPollReferenced");
  define<close_poll>(exports, "closePoll");
});

}  // namespace
}  // namespace phaseloop::js
