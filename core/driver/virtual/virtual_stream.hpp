#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "core/driver/socket.hpp"
#include "core/driver/virtual/poll_set.hpp"
#include "core/driver/virtual/port_table.hpp"
#include "core/driver/virtual/virtual_driver.hpp"

namespace phaseloop {

class VirtualStream;

// What the virtual stream sockets of one run share. It outlives them.
struct StreamNetwork {
  PollSet& poll_set;
  SocketRules rules;
  PortTable<VirtualStream> ports;
};

// A stream socket in memory: Linux's loopback below, and libuv's stream above. As on loopback, what one end sends is
// with the other before the call returns.
class VirtualStream final : public StreamSocket, private Watcher {
 public:
  VirtualStream(StreamNetwork& network, StreamKind kind);
  ~VirtualStream() override { release(); }

  // Joins two new sockets, as socketpair does.
  static void pair(VirtualStream& first, VirtualStream& second);

  Status bind(const Address& address) override;
  Result<Address> local_address() override { return local_; }
  Result<Address> peer_address() override;
  void set_referenced(bool referenced) override;
  void close(Action closed) override;

  Status listen(Acceptor acceptor) override;
  Status connect(const Address& address, StatusCallback done) override;
  Status start_reading() override;
  void stop_reading() override;
  Result<std::size_t> try_write(std::string_view bytes) override;
  Status write(std::string bytes, StatusCallback done) override;
  Status shutdown(StatusCallback done) override;
  void reset_on_close() override { resets_ = true; }

 private:
  struct QueuedWrite {
    std::string bytes;
    StatusCallback done;
    std::size_t sent = 0;
  };

  // The kernel's side.
  [[nodiscard]] unsigned readiness() const override;
  [[nodiscard]] std::size_t room() const;
  [[nodiscard]] bool is_hung_up() const { return was_reset_ || (sent_end_ && received_end_); }
  Status join_listener(const Address& address);
  Result<std::size_t> send(std::string_view bytes);
  Result<std::string> receive();
  void send_end();
  void receive_reset();
  void release();

  // libuv's side.
  void on_events(unsigned events) override;
  void accept();
  void finish_connecting();
  void read(bool hung_up);
  void flush_writes();
  void cancel_requests();
  void update_liveness();

  StreamNetwork& network_;
  StreamKind kind_;
  Address local_;
  std::optional<Address> remote_;
  VirtualStream* peer_ = nullptr;
  std::deque<std::unique_ptr<VirtualStream>> backlog_;
  std::string inbox_;
  Status error_ = 0;
  bool sent_end_ = false;
  bool received_end_ = false;
  bool was_reset_ = false;
  bool resets_ = false;

  Acceptor acceptor_;
  StatusCallback connected_;
  std::deque<QueuedWrite> writes_;
  StatusCallback shut_down_;
  bool referenced_ = true;
};

}  // namespace phaseloop
