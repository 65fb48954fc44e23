// native:sockets
#include "bindings/node/net/socket_table.hpp"

namespace phaseloop::js {
namespace {

// What `write` and `send` answer when their callback is yet to come.
constexpr int still_sending = 1;

// As on the browser hosts.
constexpr Nanos stand_in_latency = 30 * millisecond;

SocketTable::Entry& socket_entry(const Call& call) { return SocketTable::of(call).sockets.at(int_argument(call, 0)); }

template <typename Kind = StreamSocket>
Kind& socket_argument(const Call& call) {
  return dynamic_cast<Kind&>(*socket_entry(call).socket);
}

Address address_arguments(const Call& call) { return {.host = call.string(1), .port = int_argument(call, 2)}; }
std::tuple<std::string, int> address_fields(const Address& address) { return {address.host, address.port}; }

// The callback that a socket calls again and again.
IoCallback listener_argument(const Call& call, std::string_view label) {
  IoCallback listener(call, 1, label);
  socket_entry(call).listener = listener.id();
  return listener;
}

StatusCallback in_pending_phase(const Call& call, IoCallback callback) {
  return SocketTable::of(call).network->in_pending_phase(std::move(callback));
}

Value open_stream(Call& call) {
  SocketTable& table = SocketTable::of(call);
  call.host().clock().charge(Cost::socket_open);
  return Value::number(table.add(table.network->open_stream(call.boolean(0) ? StreamKind::local : StreamKind::tcp)));
}

Value open_datagram(Call& call) {
  SocketTable& table = SocketTable::of(call);
  call.host().clock().charge(Cost::socket_open);
  return Value::number(table.add(table.network->open_datagram()));
}

Value bind_socket(Call& call) { return Value::number(socket_argument<Socket>(call).bind(address_arguments(call))); }

Value socket_address(Call& call) {
  const auto found =
      call.boolean(1) ? socket_argument(call).peer_address() : socket_argument<Socket>(call).local_address();
  return to_script(call.ctx, found.transform(address_fields));
}

Value configure_socket(Call& call) {
  const std::string option = call.string(1);
  const bool enabled = call.boolean(2);
  if (option == "broadcast") return Value::number(socket_argument<DatagramSocket>(call).set_broadcast(enabled));
  if (option == "referenced") socket_argument<Socket>(call).set_referenced(enabled);
  if (option == "noDelay") socket_argument(call).set_no_delay(enabled);
  if (option == "keepAlive") socket_argument(call).set_keep_alive(enabled, static_cast<unsigned>(call.integer(2)));
  if (option == "resetOnClose") socket_argument(call).reset_on_close();
  return Value::number(0);
}

Value close_socket(Call& call) {
  call.host().clock().charge(Cost::socket_close);
  const auto& [socket, listener] = socket_entry(call);
  if (listener != no_work_id) call.host().monitor().dropped(listener);
  std::optional<IoCallback> closed;
  if (call.has(1)) closed.emplace(call, 1, "socket.destroy", StepKind::close);
  socket->close([&table = SocketTable::of(call), id = int_argument(call, 0), closed = std::move(closed)]() mutable {
    table.sockets.erase(id);
    if (closed) (*closed)(0);
  });
  return {};
}

Value listen_on_socket(Call& call) {
  auto accept = [&table = SocketTable::of(call), &clock = call.host().clock(),
                 accepted = listener_argument(call, "server connection")](std::unique_ptr<StreamSocket> peer) mutable {
    clock.charge(Cost::socket_open);
    accepted(table.add(std::move(peer)));
  };
  return Value::number(socket_argument(call).listen(std::move(accept)));
}

Value connect_socket(Call& call) {
  call.host().clock().charge(Cost::socket_connect);
  return Value::number(socket_argument(call).connect(address_arguments(call), IoCallback(call, 3, "socket.connect")));
}

Value set_socket_reader(Call& call) {
  socket_argument(call).set_reader(
      [reader = listener_argument(call, "socket data")](Result<std::string_view> bytes) mutable {
        reader(bytes.transform([](std::string_view view) { return Bytes{std::string(view)}; }));
      });
  return {};
}

Value set_socket_reading(Call& call) {
  if (call.boolean(1)) return Value::number(socket_argument(call).start_reading());
  socket_argument(call).stop_reading();
  return Value::number(0);
}

Value write_to_socket(Call& call) {
  StreamSocket& socket = socket_argument(call);
  call.host().clock().charge(Cost::socket_write);
  const std::string_view bytes(call.bytes(1));
  const auto taken = socket.try_write(bytes);
  if (!taken || *taken == bytes.size()) return Value::number(taken.error_or(0));
  std::string rest(bytes.substr(*taken));
  const Status status = socket.write(std::move(rest), IoCallback(call, 2, "socket.write"));
  return Value::number(status < 0 ? status : still_sending);
}

Value shut_down_socket(Call& call) {
  IoCallback done(call, 1, "socket.end");
  const bool ends_in_poll = NodeHost::of(call).has(node::Switch::shuts_down_in_poll);
  return Value::number(
      socket_argument(call).shutdown(ends_in_poll ? std::move(done) : in_pending_phase(call, std::move(done))));
}

Value receive_datagrams(Call& call) {
  auto receive = [receiver = listener_argument(call, "socket message")](std::string_view bytes,
                                                                        const Address& from) mutable {
    receiver(std::tuple(Bytes{std::string(bytes)}, address_fields(from)));
  };
  return Value::number(socket_argument<DatagramSocket>(call).start_receiving(std::move(receive)));
}

Value send_datagram(Call& call) {
  auto& socket = socket_argument<DatagramSocket>(call);
  call.host().clock().charge(Cost::socket_write);
  const Address to = address_arguments(call);
  std::string bytes = copy_bytes(call, 3);
  Status status = NodeHost::of(call).has(Switch::datagram_send_is_pending) ? UV_EAGAIN : socket.try_send(bytes, to);
  if (status != UV_EAGAIN) return Value::number(status);
  status = socket.send(std::move(bytes), to, in_pending_phase(call, IoCallback(call, 4, "socket.send")));
  return Value::number(status < 0 ? status : still_sending);
}

Value look_up_name(Call& call) {
  const auto resolve = [resolver = SocketTable::of(call).network->resolver(), name = call.string(0),
                        family = int_argument(call, 1)] { return resolver(name, family); };
  return run_or_submit(call, 2, "dns.lookup", resolve, call.host().clock().next_cost(Cost::name_lookup), true);
}

Value await_stand_in(Call& call) {
  call.host().driver().expect({.done = [done = IoCallback(call, 0, "fetch")]() mutable { done(0); },
                               .typical = stand_in_latency,
                               .least = stand_in_latency});
  return {};
}

Value drain_in_callback(Call& call) {
  Checkpoint& checkpoint = NodeHost::of(call).loop().checkpoint();
  Value context = std::exchange(call.realm().async_context(), {});
  if (checkpoint.drain() == Completion::threw) checkpoint.report_uncaught();
  call.realm().async_context() = std::move(context);
  if (call.realm().is_stopped()) call.realm().unwind();
  return {};
}

Value charge_protocol_work(Call& call) {
  const std::string work = call.string(0);
  const Cost otherwise = work == "fetch" ? Cost::fetch : Cost::fetch_connect;
  call.host().clock().charge(work == "message" ? Cost::http_message : otherwise);
  return {};
}

const NativeModule sockets_module("native:sockets", [](Realm& realm, const Value& exports) {
  exports.set("reachesOtherMachines", Value::boolean(realm.state<SocketTable>().network->reaches_other_machines()));
  define<open_stream>(exports, "openStream");
  define<open_datagram>(exports, "openDatagram");
  define<bind_socket>(exports, "bind");
  define<socket_address>(exports, "address");
  define<configure_socket>(exports, "configure");
  define<close_socket>(exports, "close");
  define<listen_on_socket>(exports, "listen");
  define<connect_socket>(exports, "connect");
  define<set_socket_reader>(exports, "setReader");
  define<set_socket_reading>(exports, "setReading");
  define<write_to_socket>(exports, "write");
  define<shut_down_socket>(exports, "shutdown");
  define<receive_datagrams>(exports, "receive");
  define<send_datagram>(exports, "send");
  define<look_up_name>(exports, "lookup");
  define<await_stand_in>(exports, "awaitStandIn");
  define<drain_in_callback>(exports, "drain");
  define<charge_protocol_work>(exports, "charge");
});

}  // namespace
}  // namespace phaseloop::js
