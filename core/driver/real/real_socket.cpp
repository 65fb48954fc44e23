#include "core/driver/real/real_socket.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <map>
#include <optional>
#include <utility>

#include "core/loop/uv_handle.hpp"

namespace phaseloop {
namespace {

constexpr int listen_backlog = 511;

Result<sockaddr_storage> to_kernel_address(const Address& address) {
  sockaddr_storage storage{};
  const Status status = address.host.contains(':')
                            ? uv_ip6_addr(address.host.c_str(), address.port, reinterpret_cast<sockaddr_in6*>(&storage))
                            : uv_ip4_addr(address.host.c_str(), address.port, reinterpret_cast<sockaddr_in*>(&storage));
  if (status < 0) return std::unexpected(status);
  return storage;
}

Status with_kernel_address(const Address& address, auto use) {
  const auto storage = to_kernel_address(address);
  return storage ? use(reinterpret_cast<const sockaddr*>(&*storage)) : storage.error();
}

Address from_kernel_address(const sockaddr* address) {
  std::array<char, INET6_ADDRSTRLEN> host{};
  uv_ip_name(address, host.data(), host.size());
  // The port has the same place in both families.
  return {.host = host.data(), .port = ntohs(reinterpret_cast<const sockaddr_in*>(address)->sin_port)};
}

template <typename Handle>
Result<Address> query_address(int (*query)(const Handle*, sockaddr*, int*), const Handle* handle) {
  sockaddr_storage storage{};
  int size = sizeof storage;
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  if (const Status status = query(handle, address, &size); status < 0) return std::unexpected(status);
  return from_kernel_address(address);
}

uv_buf_t as_uv_buffer(std::string_view bytes) { return {const_cast<char*>(bytes.data()), bytes.size()}; }

// Every read is handed on before the next begins, so one buffer serves them all.
void lend_read_buffer(uv_handle_t* /*handle*/, std::size_t /*suggested*/, uv_buf_t* buffer) noexcept {
  static std::array<char, 65536> space;
  *buffer = {space.data(), space.size()};
}

// A handle that outlives its socket until libuv has closed it. Its `data` is the socket, or null once that is gone.
class SocketHandle {
 public:
  explicit SocketHandle(void* socket) : state_(std::make_unique<State>().release()) { get()->data = socket; }
  SocketHandle(const SocketHandle&) = delete;
  SocketHandle& operator=(const SocketHandle&) = delete;
  ~SocketHandle() {
    get()->data = nullptr;
    state_->closed = nullptr;
    if (state_->finished) {
      std::default_delete<State>{}(state_);
    } else if (uv_is_closing(get()) == 0) {
      uv_close(get(), on_closed);
    }
  }

  template <typename Handle = uv_handle_t>
  [[nodiscard]] Handle* get() const {
    return reinterpret_cast<Handle*>(&state_->handle);
  }

  void set_referenced(bool referenced) const { (referenced ? uv_ref : uv_unref)(get()); }

  void close(Action closed) {
    state_->closed = std::move(closed);
    uv_close(get(), on_closed);
  }

 private:
  struct State {
    uv_any_handle handle{};
    Action closed;
    bool finished = false;
  };

  static void on_closed(uv_handle_t* handle) noexcept {
    auto* state = reinterpret_cast<State*>(handle);
    if (handle->data == nullptr) return std::default_delete<State>{}(state);
    state->finished = true;
    std::exchange(state->closed, nullptr)();
  }

  State* state_;
};

// A socket's connects, writes, shutdowns and sends. libuv may hold one for longer than the socket lives, but its
// callback goes with the socket.
class SocketRequests {
 public:
  // `begin` gets the request, its bytes and its callback, and calls libuv.
  template <typename Request>
  Status start(StatusCallback done, std::string bytes, auto begin) {
    auto held = std::make_unique<Held<Request>>(Request{}, std::move(bytes), this);
    const uv_buf_t buffer = as_uv_buffer(held->bytes);
    const Status status = begin(&held->request, &buffer, on_finished<Request>);
    if (status < 0) return status;
    Request& request = held->request;
    request.data = held.release();
    callbacks_[&request] = std::move(done);
    return status;
  }

 private:
  template <typename Request>
  struct Held {
    Request request;
    std::string bytes;
    SocketRequests* owner;
  };

  template <typename Request>
  static void on_finished(Request* request, int status) noexcept {
    const std::unique_ptr<Held<Request>> held(static_cast<Held<Request>*>(request->data));
    if (request->handle->data != nullptr) held->owner->callbacks_.extract(request).mapped()(status);
  }

  std::map<const void*, StatusCallback> callbacks_;
};

// Runs `writable` once, in the first poll that finds a socket so. libuv allows one watcher on a descriptor, so this
// watches a copy.
class WritableWatcher {
 public:
  WritableWatcher(uv_loop_t* loop, int descriptor, Action writable)
      : copy_(fcntl(descriptor, F_DUPFD_CLOEXEC, 0)),
        writable_(std::move(writable)),
        handle_(open_handle(uv_poll_init, loop, this, copy_)) {
    uv_poll_start(handle_.get(), UV_WRITABLE, [](uv_poll_t* handle, int /*status*/, int /*events*/) noexcept {
      std::exchange(static_cast<WritableWatcher*>(handle->data)->writable_, nullptr)();
    });
  }
  WritableWatcher(const WritableWatcher&) = delete;
  WritableWatcher& operator=(const WritableWatcher&) = delete;
  ~WritableWatcher() {
    handle_.reset();
    ::close(copy_);
  }

 private:
  int copy_;
  Action writable_;
  OwnedHandle<uv_poll_t> handle_;
};

class RealStream final : public StreamSocket {
 public:
  RealStream(uv_loop_t* loop, StreamKind kind, SocketRules rules) : kind_(kind), rules_(rules), handle_(this) {
    is_tcp() ? uv_tcp_init(loop, tcp()) : uv_pipe_init(loop, pipe(), 0);
  }

  [[nodiscard]] uv_stream_t* stream() const { return handle_.get<uv_stream_t>(); }

  Status bind(const Address& address) override {
    if (!is_tcp()) return uv_pipe_bind2(pipe(), address.host.data(), address.host.size(), 0);
    return with_kernel_address(address, [&](const sockaddr* to) { return uv_tcp_bind(tcp(), to, 0); });
  }

  Result<Address> local_address() override { return is_tcp() ? query_address(uv_tcp_getsockname, tcp()) : Address{}; }
  Result<Address> peer_address() override { return is_tcp() ? query_address(uv_tcp_getpeername, tcp()) : Address{}; }
  void set_referenced(bool referenced) override { handle_.set_referenced(referenced); }

  void close(Action closed) override {
    next_poll_.reset();
    handle_.close([this, closed = std::move(closed)]() mutable {
      if (delayed_shutdown_) delayed_shutdown_(UV_ECANCELED);
      closed();
    });
  }

  Status listen(Acceptor acceptor) override {
    acceptor_ = std::move(acceptor);
    return uv_listen(stream(), listen_backlog, [](uv_stream_t* listener, int status) noexcept {
      if (status == 0) static_cast<RealStream*>(listener->data)->accept();
    });
  }

  Status connect(const Address& address, StatusCallback done) override {
    return requests_.start<uv_connect_t>(std::move(done), {}, [&](auto* request, auto*, auto finished) {
      if (!is_tcp()) return uv_pipe_connect2(request, pipe(), address.host.data(), address.host.size(), 0, finished);
      return with_kernel_address(address, [&](auto* to) { return uv_tcp_connect(request, tcp(), to, finished); });
    });
  }

  Status start_reading() override {
    return uv_read_start(stream(), lend_read_buffer, [](uv_stream_t* from, ssize_t size, const uv_buf_t* in) noexcept {
      static_cast<RealStream*>(from->data)->on_read(size, *in);
    });
  }

  void stop_reading() override { uv_read_stop(stream()); }

  Result<std::size_t> try_write(std::string_view bytes) override {
    const uv_buf_t buffer = as_uv_buffer(bytes);
    const int count = uv_try_write(stream(), &buffer, 1);
    if (count < 0 && count != UV_EAGAIN) return std::unexpected(count);
    return std::max(count, 0);
  }

  Status write(std::string bytes, StatusCallback done) override {
    return requests_.start<uv_write_t>(std::move(done), std::move(bytes), [&](auto* request, auto* in, auto finished) {
      return uv_write(request, stream(), in, 1, finished);
    });
  }

  Status shutdown(StatusCallback done) override {
    if (!rules_.shuts_down_in_poll) {
      return requests_.start<uv_shutdown_t>(std::move(done), {}, [&](auto* request, auto*, auto finished) {
        return uv_shutdown(request, stream(), finished);
      });
    }
    delayed_shutdown_ = std::move(done);
    next_poll_.emplace(stream()->loop, descriptor(), [this] {
      next_poll_.reset();
      const Status status = ::shutdown(descriptor(), SHUT_WR) == 0 ? 0 : uv_translate_sys_error(errno);
      std::exchange(delayed_shutdown_, nullptr)(status);
    });
    return 0;
  }

  void reset_on_close() override {
    const linger at_once{.l_onoff = 1, .l_linger = 0};
    setsockopt(descriptor(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
  }

  void set_no_delay(bool enabled) override {
    if (is_tcp()) uv_tcp_nodelay(tcp(), enabled ? 1 : 0);
  }

  void set_keep_alive(bool enabled, unsigned seconds) override {
    if (is_tcp()) uv_tcp_keepalive(tcp(), enabled ? 1 : 0, seconds);
  }

 private:
  [[nodiscard]] bool is_tcp() const { return kind_ == StreamKind::tcp; }
  [[nodiscard]] uv_tcp_t* tcp() const { return handle_.get<uv_tcp_t>(); }
  [[nodiscard]] uv_pipe_t* pipe() const { return handle_.get<uv_pipe_t>(); }

  // Negative once the socket is closed.
  [[nodiscard]] int descriptor() const {
    uv_os_fd_t found = -1;
    uv_fileno(handle_.get(), &found);
    return found;
  }

  void accept() {
    auto peer = std::make_unique<RealStream>(stream()->loop, kind_, rules_);
    if (uv_accept(stream(), peer->stream()) == 0) acceptor_(std::move(peer));
    while (rules_.accepts_all_at_once) {
      const int accepted = ::accept(descriptor(), nullptr, nullptr);
      if (accepted < 0) return;
      fcntl(accepted, F_SETFD, FD_CLOEXEC);
      peer = std::make_unique<RealStream>(stream()->loop, kind_, rules_);
      is_tcp() ? uv_tcp_open(peer->tcp(), accepted) : uv_pipe_open(peer->pipe(), accepted);
      acceptor_(std::move(peer));
    }
  }

  void on_read(ssize_t size, const uv_buf_t& buffer) {
    if (size < 0) return deliver(std::unexpected(static_cast<Status>(size)));
    if (size == 0) return;
    const bool was_last = rules_.ends_with_last_read && is_hung_up_and_empty();
    deliver(std::string_view(buffer.base, static_cast<std::size_t>(size)));
    if (!was_last || uv_is_active(handle_.get()) == 0) return;
    stop_reading();
    deliver(std::unexpected(UV_EOF));
  }

  [[nodiscard]] bool is_hung_up_and_empty() const {
    pollfd query{.fd = descriptor(), .events = POLLIN, .revents = 0};
    char next = 0;
    return ::poll(&query, 1, 0) == 1 && (query.revents & POLLHUP) != 0 && recv(query.fd, &next, 1, MSG_PEEK) == 0;
  }

  StreamKind kind_;
  SocketRules rules_;
  SocketHandle handle_;
  SocketRequests requests_;
  Acceptor acceptor_;
  StatusCallback delayed_shutdown_;
  std::optional<WritableWatcher> next_poll_;
};

class RealDatagram final : public DatagramSocket {
 public:
  explicit RealDatagram(uv_loop_t* loop) : handle_(this) { uv_udp_init(loop, udp()); }

  Status bind(const Address& address) override {
    return with_kernel_address(address, [&](const sockaddr* to) { return uv_udp_bind(udp(), to, 0); });
  }

  Result<Address> local_address() override { return query_address(uv_udp_getsockname, udp()); }
  void set_referenced(bool referenced) override { handle_.set_referenced(referenced); }
  void close(Action closed) override { handle_.close(std::move(closed)); }
  Status set_broadcast(bool enabled) override { return uv_udp_set_broadcast(udp(), enabled ? 1 : 0); }

  Status start_receiving(Receiver receiver) override {
    receiver_ = std::move(receiver);
    return uv_udp_recv_start(udp(), lend_read_buffer, on_received);
  }

  Status try_send(std::string_view bytes, const Address& to) override {
    const uv_buf_t buffer = as_uv_buffer(bytes);
    return std::min(0, with_kernel_address(to, [&](auto* peer) { return uv_udp_try_send(udp(), &buffer, 1, peer); }));
  }

  Status send(std::string bytes, const Address& to, StatusCallback done) override {
    return requests_.start<uv_udp_send_t>(
        std::move(done), std::move(bytes), [&](auto* request, auto* in, auto finished) {
          return with_kernel_address(to,
                                     [&](auto* peer) { return uv_udp_send(request, udp(), in, 1, peer, finished); });
        });
  }

 private:
  [[nodiscard]] uv_udp_t* udp() const { return handle_.get<uv_udp_t>(); }

  static void on_received(uv_udp_t* udp, ssize_t size, const uv_buf_t* in, const sockaddr* sender,
                          unsigned /*flags*/) noexcept {
    if (size < 0 || sender == nullptr) return;
    static_cast<RealDatagram*>(udp->data)->receiver_({in->base, static_cast<std::size_t>(size)},
                                                     from_kernel_address(sender));
  }

  SocketHandle handle_;
  SocketRequests requests_;
  Receiver receiver_;
};

}  // namespace

std::unique_ptr<StreamSocket> open_real_stream(uv_loop_t* loop, StreamKind kind, SocketRules rules) {
  return std::make_unique<RealStream>(loop, kind, rules);
}

std::unique_ptr<DatagramSocket> open_real_datagram(uv_loop_t* loop) { return std::make_unique<RealDatagram>(loop); }

uv_stream_t* uv_stream_of(StreamSocket& socket) { return static_cast<RealStream&>(socket).stream(); }

}  // namespace phaseloop
