// native:children
#include "bindings/node/net/socket_table.hpp"

namespace phaseloop::js {
namespace {

template <typename Item>
std::vector<Item> items_of(const Value& array, auto convert) {
  std::vector<Item> items(static_cast<std::size_t>(array["length"].to_number()));
  for (std::uint32_t index = 0; index < items.size(); ++index) items[index] = std::invoke(convert, array.at(index));
  return items;
}

ChildCommand command_argument(const Call& call) {
  call.host().clock().charge(Cost::child_spawn);
  const Value command = call.value(0);
  return {.file = command["file"].to_string(),
          .arguments = items_of<std::string>(command["args"], &Value::to_string),
          .environment = items_of<std::string>(command["environment"], &Value::to_string),
          .directory = command["directory"].to_string(),
          .descriptors = items_of<int>(command["descriptors"],
                                       [](const Value& item) { return static_cast<int>(item.to_number()); }),
          .detached = command["detached"].to_bool()};
}

Value spawn_child(Call& call) {
  SocketTable& table = SocketTable::of(call);
  const ChildCommand command = command_argument(call);
  const int id = ++table.last_id;
  auto spawned =
      table.network->spawn(command, [&table, id, exited = IoCallback(call, 1, "child exit")](ChildExit exit) mutable {
        table.children.erase(id);
        exited(std::tuple(exit.code, exit.signal));
      });
  if (!spawned) return Value::number(spawned.error());
  std::vector<int> pipes;
  for (auto& pipe : spawned->pipes) pipes.push_back(pipe ? table.add(std::move(pipe)) : 0);
  const Child& child = *(table.children[id] = std::move(spawned->child));
  return to_script(call.ctx, std::tuple(id, child.id(), pipes));
}

Child& child_argument(const Call& call) { return *SocketTable::of(call).children.at(int_argument(call, 0)); }

Value kill_child(Call& call) { return Value::number(child_argument(call).kill(int_argument(call, 1))); }

Value set_child_referenced(Call& call) {
  child_argument(call).set_referenced(call.boolean(1));
  return {};
}

Value run_child(Call& call) {
  const Value limits = call.value(2);
  const auto limit = [&](const char* name) { return static_cast<std::int64_t>(limits[name].to_number()); };
  const Millis timeout = limit("timeout");
  auto child = SocketTable::of(call).network->run({.command = command_argument(call),
                                                   .input = copy_bytes(call, 1),
                                                   .timeout = timeout > 0 ? std::optional(timeout) : std::nullopt,
                                                   .max_bytes = static_cast<std::size_t>(limit("maxBuffer")),
                                                   .kill_signal = static_cast<int>(limit("killSignal"))});
  if (!child) return Value::number(child.error());
  std::vector<Bytes> output;
  for (std::string& bytes : child->output) output.push_back({std::move(bytes)});
  return to_script(call.ctx, std::tuple(child->id, std::tuple(child->exit.code, child->exit.signal), std::move(output),
                                        child->error));
}

const NativeModule children_module("native:children", [](Realm& realm, const Value& exports) {
  const Network::ChildRules rules = realm.state<SocketTable>().network->child_rules();
  exports.set("allowed", Value::boolean(rules.allowed));
  exports.set("shareDescriptors", Value::boolean(rules.share_descriptors));
  define<spawn_child>(exports, "spawn");
  define<kill_child>(exports, "kill");
  define<set_child_referenced>(exports, "setReferenced");
  define<run_child>(exports, "run");
});

}  // namespace
}  // namespace phaseloop::js
