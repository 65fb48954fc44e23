#pragma once

#include <uv.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace phaseloop {

template <typename Handle>
uv_handle_t* as_uv_handle(Handle* handle) {
  return reinterpret_cast<uv_handle_t*>(handle);
}

// libuv uses a handle until its close callback has run, so that callback frees it.
template <typename Handle>
struct CloseHandle {
  void operator()(Handle* handle) const noexcept {
    uv_close(as_uv_handle(handle),
             [](uv_handle_t* closed) { std::default_delete<Handle>{}(reinterpret_cast<Handle*>(closed)); });
  }
};

template <typename Handle>
using OwnedHandle = std::unique_ptr<Handle, CloseHandle<Handle>>;

inline void check_uv(int status, const char* what) {
  if (status < 0) throw std::runtime_error(std::string(what) + ": " + uv_strerror(status));
}

// For example `open_handle(uv_timer_init, loop, this)`.
template <typename Handle, typename... Extra>
OwnedHandle<Handle> open_handle(int (*init)(uv_loop_t*, Handle*, Extra...), uv_loop_t* loop, void* data,
                                std::type_identity_t<Extra>... extra) {
  auto handle = std::make_unique<Handle>();
  check_uv(init(loop, handle.get(), extra...), "cannot open a libuv handle");
  handle->data = data;
  return OwnedHandle<Handle>(handle.release());
}

}  // namespace phaseloop
