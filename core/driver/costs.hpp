#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/loop/time.hpp"

namespace phaseloop {

// Work that the runtime does on the script's behalf.
enum class Cost : std::uint8_t {
  timer_set,    // up to its clock read
  timer_armed,  // after it
  immediate_set,
  log,
  object_log,  // on top of `log`
  timer_callback,
  immediate_callback,
  io_callback,
  microtask,    // a tick or a job
  enter_loop,   // from the end of the script, or of beforeExit, to the first timers phase
  turn,         // once round the loop
  wake,         // how much later than asked a blocked poll returns
  pool_submit,  // the first one starts the threads
  pool_trip,    // from the request to its completion, beside the loop
  // Parts of Node's library that it loads once, when first needed.
  stream_load,
  net_load,
  fs_promises_load,
  messaging_load,
  builtin_load,  // the first require of each built-in module
  file_load,     // each module read from a file
  file_call,     // the script's side of each system call on a file
  socket_open,   // each socket, opened or accepted
  socket_connect,
  socket_close,
  socket_write,
  name_lookup,   // on top of `pool_trip`
  http_message,  // each head written or parsed
  fetch,         // the call
  child_spawn,
  fetch_connect,  // on top of the socket; the first one compiles the HTTP parser
  // More parts of the library.
  fetch_load,
  assert_load,
  child_process_load,
  crypto_load,
  http_load,
  locale_load,
  performance_load,
  readline_load,
  web_streams_load,
  zlib_load,
  count,
};

// Work whose time grows with its input. The unit is a byte, unless another is named.
enum class Rate : std::uint8_t {
  native_call,  // each call that is charged by the byte
  hash_call,    // each digest
  md5,
  sha256,  // and SHA-1
  sha512,
  other_hash,
  random,
  json_parse_part,  // each key and each value
  json_parse_byte,
  json_stringify_part,
  json_stringify_byte,
  clone,       // each object
  sort_typed,  // each comparison
  sort_as_text,
  sort_by_function,
  join,  // each item
  split,
  copy,       // into new memory
  overwrite,  // into memory that is in use
  fill,
  compare,
  to_latin1,  // from bytes to text
  from_latin1,
  from_ascii,
  to_utf8,
  from_utf8,
  to_base64,
  from_base64,
  to_hex,
  from_hex,
  file_read,
  file_write,
  file_copy,
  count,
};

// Nanoseconds for each unit.
using Rates = std::array<double, static_cast<std::size_t>(Rate::count)>;

// Tokens name the tables that they were made with. Changing a figure after a release takes a new
// version, with the old tables kept for old tokens.
inline constexpr int cost_table_version = 2;

// A runtime compiles its own code on first use, so the first time costs far more than the rest.
struct CostRow {
  Nanos first = 0;
  Nanos later = 0;
};

// What work takes in the typical run. The empty table is a machine on which nothing takes time.
struct CostTable {
  std::array<CostRow, static_cast<std::size_t>(Cost::count)> rows{};
  // How far into a millisecond the script starts.
  Nanos start_fraction = 0;
  // A thousand calls or loop turns of the script's own code, and a thousand turns of an empty loop.
  Nanos thousand_operations = 0;
  Nanos thousand_empty_iterations = 0;
  // Whether the host compares times finer than a millisecond, so that a span can lose only whole ones.
  bool fine_grained = false;
  Rates rates{};
  // The table of the version before, if that differs.
  const CostTable* previous = nullptr;

  // To be asked of a table of the current version.
  [[nodiscard]] constexpr const CostTable& in_version(int version) const {
    const CostTable* table = this;
    for (int own = cost_table_version; own > version && table->previous != nullptr; --own) table = table->previous;
    return *table;
  }
  [[nodiscard]] constexpr Nanos time_for(Rate rate, double units) const {
    return static_cast<Nanos>(rates.at(static_cast<std::size_t>(rate)) * units);
  }

  constexpr double& operator[](Rate rate) { return rates.at(static_cast<std::size_t>(rate)); }
  constexpr CostRow& operator[](Cost cost) { return rows.at(static_cast<std::size_t>(cost)); }
  constexpr const CostRow& operator[](Cost cost) const { return rows.at(static_cast<std::size_t>(cost)); }
};

}  // namespace phaseloop
