#pragma once

#include <expected>

namespace phaseloop {

// A value, or one of libuv's negative error codes.
template <typename T>
using Result = std::expected<T, int>;

// Zero, or one of libuv's negative error codes.
using Status = int;

}  // namespace phaseloop
