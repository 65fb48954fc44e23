#include "core/driver/virtual/virtual_datagram.hpp"

#include <poll.h>

#include <utility>

namespace phaseloop {
namespace {

constexpr std::size_t largest_datagram = 65507;
constexpr int datagrams_per_poll = 32;

}  // namespace

Status VirtualDatagram::bind(const Address& address) {
  const auto claimed = ports_.claim(address, *this);
  if (claimed) local_ = *claimed;
  return claimed.error_or(0);
}

void VirtualDatagram::set_referenced(bool referenced) {
  referenced_ = referenced;
  update_liveness();
}

void VirtualDatagram::close(Action closed) {
  ports_.release(*this);
  close_watcher([this, closed = std::move(closed)]() mutable {
    report_sends();
    closed();
  });
}

Status VirtualDatagram::start_receiving(Receiver receiver) {
  receiver_ = std::move(receiver);
  watch(POLLIN);
  update_liveness();
  return 0;
}

Status VirtualDatagram::try_send(std::string_view bytes, const Address& to) {
  if (bytes.size() > largest_datagram) return UV_EMSGSIZE;
  if (!is_this_machine(to.host)) return UV_ENETUNREACH;
  const std::string loopback = loopback_for(to.host);
  if (VirtualDatagram* receiver = ports_.owner_of({is_wildcard(to.host) ? loopback : to.host, to.port})) {
    receiver->inbox_.emplace_back(std::string(bytes), Address{loopback, local_.port});
    receiver->notify();
  }
  return 0;
}

Status VirtualDatagram::send(std::string bytes, const Address& to, StatusCallback done) {
  sends_.emplace_back(std::move(done), try_send(bytes, to));
  feed();
  update_liveness();
  return 0;
}

unsigned VirtualDatagram::readiness() const { return inbox_.empty() ? 0 : POLLIN; }

void VirtualDatagram::on_events(unsigned events) {
  if ((events & POLLOUT) != 0) return report_sends();
  for (int count = 0; count < datagrams_per_poll && !inbox_.empty() && !is_closed(); ++count) {
    const Datagram datagram = std::move(inbox_.front());
    inbox_.pop_front();
    receiver_(datagram.bytes, datagram.sender);
  }
}

void VirtualDatagram::report_sends() {
  for (FinishedSend& send : std::exchange(sends_, {})) send.done(send.status);
  update_liveness();
}

void VirtualDatagram::update_liveness() { keep_loop_alive((referenced_ && watches(POLLIN)) || !sends_.empty()); }

}  // namespace phaseloop
