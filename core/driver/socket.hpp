#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/driver/result.hpp"
#include "core/loop/program.hpp"

namespace phaseloop {

// An IP address and port, or the path of a local socket.
struct Address {
  std::string host;
  int port = 0;

  friend bool operator==(const Address&, const Address&) = default;
};

enum class StreamKind : std::uint8_t { tcp, local };

// Where releases of libuv differ in how they serve a socket.
struct SocketRules {
  // A listener takes every waiting connection in one poll, and not one a turn.
  bool accepts_all_at_once = false;
  // A hang-up is reported straight after the last data, and not in the next poll.
  bool ends_with_last_read = false;
  // A shutdown waits for the next poll, and not for the pending phase.
  bool shuts_down_in_poll = false;
};

// The two phases beside poll in which a socket has callbacks.
class SocketPhases {
 public:
  SocketPhases() = default;
  SocketPhases(const SocketPhases&) = delete;
  SocketPhases& operator=(const SocketPhases&) = delete;
  virtual ~SocketPhases() = default;

  virtual void run_when_pending(Action action) = 0;
  virtual void run_when_closing(Action action) = 0;
};

using StatusCallback = Function<void(Status)>;

// What libuv's stream and datagram handles share. Destroying one closes it, with no further callbacks. Apart from
// `closed`, no callback may destroy its own socket.
class Socket {
 public:
  Socket() = default;
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  virtual ~Socket() = default;

  virtual Status bind(const Address& address) = 0;
  virtual Result<Address> local_address() = 0;
  // Whether it keeps the loop alive while it listens or reads.
  virtual void set_referenced(bool referenced) = 0;
  // Closes at once. In the close phase, unfinished requests end with UV_ECANCELED and then `closed` runs.
  virtual void close(Action closed) = 0;
};

class StreamSocket : public Socket {
 public:
  using Acceptor = Function<void(std::unique_ptr<StreamSocket>)>;
  // Gets some bytes or, last of all, UV_EOF or another error.
  using Reader = Function<void(Result<std::string_view>)>;

  virtual Status listen(Acceptor acceptor) = 0;
  virtual Status connect(const Address& address, StatusCallback done) = 0;
  virtual Result<Address> peer_address() = 0;

  // The reader is set once, before the first start_reading.
  void set_reader(Reader reader) { reader_ = std::move(reader); }
  virtual Status start_reading() = 0;
  virtual void stop_reading() = 0;

  // Writes what the kernel takes at once, which may be nothing.
  virtual Result<std::size_t> try_write(std::string_view bytes) = 0;
  // Queues what try_write left.
  virtual Status write(std::string bytes, StatusCallback done) = 0;
  virtual Status shutdown(StatusCallback done) = 0;

  // Makes `close` reset the connection.
  virtual void reset_on_close() = 0;
  virtual void set_no_delay(bool /*enabled*/) {}
  virtual void set_keep_alive(bool /*enabled*/, unsigned /*seconds*/) {}

 protected:
  void deliver(Result<std::string_view> result) { reader_(result); }

 private:
  Reader reader_;
};

class DatagramSocket : public Socket {
 public:
  using Receiver = Function<void(std::string_view bytes, const Address& sender)>;

  virtual Status start_receiving(Receiver receiver) = 0;
  // Gives UV_EAGAIN if the kernel has no room.
  virtual Status try_send(std::string_view bytes, const Address& to) = 0;
  // If the kernel takes it at once, `done` is a pending callback.
  virtual Status send(std::string bytes, const Address& to, StatusCallback done) = 0;
  virtual Status set_broadcast(bool /*enabled*/) { return 0; }
};

}  // namespace phaseloop
