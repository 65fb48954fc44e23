#pragma once

#include <uv.h>

#include <memory>

#include "core/driver/socket.hpp"

namespace phaseloop {

// Sockets on libuv's own handles.
std::unique_ptr<StreamSocket> open_real_stream(uv_loop_t* loop, StreamKind kind, SocketRules rules);
std::unique_ptr<DatagramSocket> open_real_datagram(uv_loop_t* loop);

// The handle behind a socket from open_real_stream, for uv_spawn.
uv_stream_t* uv_stream_of(StreamSocket& socket);

}  // namespace phaseloop
