#pragma once

#include <deque>
#include <string>

#include "core/driver/socket.hpp"
#include "core/driver/virtual/poll_set.hpp"
#include "core/driver/virtual/port_table.hpp"

namespace phaseloop {

// A datagram socket in memory. What is sent to an address that no socket of this run has is lost.
class VirtualDatagram final : public DatagramSocket, private Watcher {
 public:
  VirtualDatagram(PollSet& poll_set, PortTable<VirtualDatagram>& ports) : Watcher(poll_set), ports_(ports) {}
  ~VirtualDatagram() override { ports_.release(*this); }

  Status bind(const Address& address) override;
  Result<Address> local_address() override { return local_; }
  void set_referenced(bool referenced) override;
  void close(Action closed) override;

  Status start_receiving(Receiver receiver) override;
  Status try_send(std::string_view bytes, const Address& to) override;
  Status send(std::string bytes, const Address& to, StatusCallback done) override;

 private:
  struct Datagram {
    std::string bytes;
    Address sender;
  };
  struct FinishedSend {
    StatusCallback done;
    Status status;
  };

  [[nodiscard]] unsigned readiness() const override;
  void on_events(unsigned events) override;
  void report_sends();
  void update_liveness();

  PortTable<VirtualDatagram>& ports_;
  Address local_;
  std::deque<Datagram> inbox_;
  Receiver receiver_;
  std::deque<FinishedSend> sends_;
  bool referenced_ = true;
};

}  // namespace phaseloop
