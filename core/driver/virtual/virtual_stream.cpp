#include "core/driver/virtual/virtual_stream.hpp"

#include <poll.h>

#include <algorithm>
#include <utility>

namespace phaseloop {
namespace {

// About what Linux takes from a writer before the reader has read anything.
constexpr std::size_t tcp_capacity = std::size_t{2560} * 1024;
constexpr std::size_t local_capacity = std::size_t{208} * 1024;

constexpr std::size_t read_size = 65536;
constexpr int reads_per_poll = 32;

}  // namespace

VirtualStream::VirtualStream(StreamNetwork& network, StreamKind kind)
    : Watcher(network.poll_set), network_(network), kind_(kind) {}

void VirtualStream::pair(VirtualStream& first, VirtualStream& second) {
  first.peer_ = &second;
  second.peer_ = &first;
  first.remote_ = second.local_;
  second.remote_ = first.local_;
}

Status VirtualStream::bind(const Address& address) {
  auto& ports = network_.ports;
  const auto claimed = kind_ == StreamKind::tcp ? ports.claim(address, *this) : ports.claim_path(address, *this);
  if (claimed) local_ = *claimed;
  return claimed.error_or(0);
}

Result<Address> VirtualStream::peer_address() {
  if (!remote_ || was_reset_) return std::unexpected(UV_ENOTCONN);
  return *remote_;
}

void VirtualStream::set_referenced(bool referenced) {
  referenced_ = referenced;
  update_liveness();
}

void VirtualStream::close(Action closed) {
  release();
  close_watcher([this, closed = std::move(closed)]() mutable {
    cancel_requests();
    closed();
  });
}

Status VirtualStream::listen(Acceptor acceptor) {
  acceptor_ = std::move(acceptor);
  return start_reading();
}

Status VirtualStream::connect(const Address& address, StatusCallback done) {
  const bool is_tcp = kind_ == StreamKind::tcp;
  if (is_tcp && !is_this_machine(address.host)) return UV_ENETUNREACH;
  error_ = join_listener(address);
  connected_ = std::move(done);
  // A local socket knows of its failure at once, while TCP first answers "in progress".
  !is_tcp&& error_ < 0 ? feed() : watch(POLLOUT);
  update_liveness();
  return 0;
}

Status VirtualStream::start_reading() {
  watch(POLLIN);
  update_liveness();
  return 0;
}

void VirtualStream::stop_reading() {
  unwatch(POLLIN);
  update_liveness();
}

Result<std::size_t> VirtualStream::try_write(std::string_view bytes) {
  return connected_ || !writes_.empty() ? 0 : send(bytes);
}

Status VirtualStream::write(std::string bytes, StatusCallback done) {
  writes_.emplace_back(std::move(bytes), std::move(done));
  watch(POLLOUT);
  update_liveness();
  return 0;
}

Status VirtualStream::shutdown(StatusCallback done) {
  if (!remote_ || shut_down_ || is_closed()) return UV_ENOTCONN;
  shut_down_ = std::move(done);
  network_.rules.shuts_down_in_poll ? watch(POLLOUT) : feed();
  update_liveness();
  return 0;
}

unsigned VirtualStream::readiness() const {
  unsigned events = 0;
  if (!backlog_.empty() || !inbox_.empty() || received_end_ || was_reset_) events |= POLLIN;
  if (!acceptor_ && room() > 0) events |= POLLOUT;
  if (error_ < 0) events |= POLLERR;
  if (is_hung_up()) events |= POLLHUP;
  return events;
}

std::size_t VirtualStream::room() const {
  return (kind_ == StreamKind::tcp ? tcp_capacity : local_capacity) - (peer_ == nullptr ? 0 : peer_->inbox_.size());
}

Status VirtualStream::join_listener(const Address& address) {
  const bool is_tcp = kind_ == StreamKind::tcp;
  Address target = address;
  if (is_tcp && is_wildcard(target.host)) target.host = loopback_for(target.host);
  VirtualStream* listener = network_.ports.owner_of(target);
  if (listener == nullptr || !listener->acceptor_) return is_tcp ? UV_ECONNREFUSED : UV_ENOENT;

  if (is_tcp && local_.port == 0) local_ = {.host = loopback_for(target.host), .port = network_.ports.next_free_port()};
  VirtualStream& accepted = *listener->backlog_.emplace_back(std::make_unique<VirtualStream>(network_, kind_));
  accepted.local_ = target;
  pair(*this, accepted);
  if (listener->local_.host == "::" && !target.host.contains(':')) {
    accepted.local_.host.insert(0, "::ffff:");
    accepted.remote_->host.insert(0, "::ffff:");
  }
  listener->notify();
  return 0;
}

Result<std::size_t> VirtualStream::send(std::string_view bytes) {
  if (error_ < 0) return std::unexpected(std::exchange(error_, 0));
  if (sent_end_ || was_reset_ || !remote_) return std::unexpected(UV_EPIPE);
  if (bytes.empty()) return 0;
  if (peer_ == nullptr) {
    // TCP learns that the other end has closed only from the reset that answers these bytes.
    receive_reset();
    return bytes.size();
  }
  const std::size_t count = std::min(bytes.size(), room());
  peer_->inbox_.append(bytes.substr(0, count));
  peer_->notify();
  return count;
}

Result<std::string> VirtualStream::receive() {
  if (inbox_.empty()) {
    if (received_end_) return std::unexpected(UV_EOF);
    if (error_ < 0) return std::unexpected(std::exchange(error_, 0));
    return std::unexpected(was_reset_ ? UV_EOF : UV_EAGAIN);
  }
  std::string bytes = inbox_.substr(0, read_size);
  inbox_.erase(0, bytes.size());
  if (peer_ != nullptr && peer_->watches(POLLOUT)) peer_->notify();
  return bytes;
}

void VirtualStream::send_end() {
  sent_end_ = true;
  if (peer_ != nullptr) {
    peer_->received_end_ = true;
    peer_->notify();
  }
  notify();
}

void VirtualStream::receive_reset() {
  error_ = received_end_ ? UV_EPIPE : UV_ECONNRESET;
  was_reset_ = true;
  notify();
}

void VirtualStream::release() {
  network_.ports.release(*this);
  for (const auto& waiting : std::exchange(backlog_, {})) waiting->resets_ = true;
  VirtualStream* peer = std::exchange(peer_, nullptr);
  if (peer == nullptr) return;
  peer->peer_ = nullptr;
  // Closing with bytes unread tells the other end that they were lost.
  if (kind_ == StreamKind::tcp && (resets_ || !inbox_.empty())) return peer->receive_reset();
  peer->received_end_ = true;
  if (kind_ == StreamKind::local) peer->sent_end_ = true;
  peer->notify();
}

void VirtualStream::on_events(unsigned events) {
  if (acceptor_) return accept();
  if (connected_) return finish_connecting();
  if ((events & (POLLIN | POLLERR | POLLHUP)) != 0) read((events & POLLHUP) != 0);
  if ((events & (POLLOUT | POLLERR | POLLHUP)) != 0) flush_writes();
}

void VirtualStream::accept() {
  do {
    std::unique_ptr<VirtualStream> accepted = std::move(backlog_.front());
    backlog_.pop_front();
    acceptor_(std::move(accepted));
  } while (network_.rules.accepts_all_at_once && !backlog_.empty());
}

void VirtualStream::finish_connecting() {
  StatusCallback done = std::exchange(connected_, nullptr);
  if (writes_.empty()) unwatch(POLLOUT);
  update_liveness();
  done(std::exchange(error_, 0));
}

// A short read shows that nothing is left, so libuv tries no further and meets the end only in the next poll.
void VirtualStream::read(bool hung_up) {
  for (int count = 0; count < reads_per_poll && watches(POLLIN); ++count) {
    const Result<std::string> bytes = receive();
    if (!bytes && bytes.error() == UV_EAGAIN) return;
    if (!bytes) stop_reading();
    deliver(bytes);
    if (bytes && bytes->size() < read_size && !(hung_up && network_.rules.ends_with_last_read)) return;
  }
}

void VirtualStream::flush_writes() {
  while (!writes_.empty() && !is_closed()) {
    QueuedWrite& write = writes_.front();
    const auto count = send(std::string_view(write.bytes).substr(write.sent));
    write.sent += count.value_or(0);
    if (count && write.sent < write.bytes.size()) return;
    StatusCallback done = std::move(write.done);
    writes_.pop_front();
    done(count.error_or(0));
  }
  if (is_closed()) return;
  unwatch(POLLOUT);
  StatusCallback done = std::exchange(shut_down_, nullptr);
  update_liveness();
  if (!done) return;
  if (!was_reset_) send_end();
  done(was_reset_ ? UV_ENOTCONN : 0);
}

void VirtualStream::cancel_requests() {
  if (connected_) std::exchange(connected_, nullptr)(UV_ECANCELED);
  for (QueuedWrite& write : std::exchange(writes_, {})) write.done(UV_ECANCELED);
  if (shut_down_) std::exchange(shut_down_, nullptr)(UV_ECANCELED);
}

// A request keeps the loop alive even on an unreferenced socket.
void VirtualStream::update_liveness() {
  keep_loop_alive((referenced_ && watches(POLLIN)) || connected_ || shut_down_ || !writes_.empty());
}

}  // namespace phaseloop
