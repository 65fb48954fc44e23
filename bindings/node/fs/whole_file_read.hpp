#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "bindings/engine/realm.hpp"
#include "core/driver/file_system.hpp"

namespace phaseloop::js {

// The system calls of one readFile: open, fstat, as many reads as it takes, and close.
class WholeFileRead {
 public:
  struct Plan {
    // Opened unless there is a descriptor.
    std::string path;
    int flags = 0;
    int descriptor = -1;
    // False for a descriptor that the script gave. A standard stream takes both trips, and does nothing in them.
    bool opens_and_closes = true;
    std::size_t largest_read = 0;
    // Whether it reads until it gets nothing, even when it has all that fstat promised.
    bool reads_to_empty = false;
    // Whether a small file needs no trip after the one that opens it.
    bool in_one_trip = false;
    // An AbortSignal, or undefined.
    Value signal;
  };

  // Both give the bytes, or the error's number and the name of the call that failed, which may be "abort".
  static Value at_once(Realm& realm, Plan plan);
  static void on_pool(Realm& realm, Plan plan, std::string label, JSValueConst done);

 private:
  enum class Next : std::uint8_t { open, stat, read, close, nothing };
  struct Trips;

  WholeFileRead(Realm& realm, Plan plan);

  // Gets ready for the next call. False if there is none.
  bool prepare();
  // Touches nothing of script's, so a pool thread may run it.
  void perform();
  void perform_at_once();
  [[nodiscard]] bool needs_trip() const { return !plan_.in_one_trip || (next_ != Next::stat && !is_small_); }
  [[nodiscard]] Nanos time_of_transfer() const;
  [[nodiscard]] Value result() const;

  void open();
  void stat();
  void read();
  void close();
  void stop_reading() { next_ = plan_.opens_and_closes ? Next::close : Next::nothing; }
  void fail(const char* call, int error);

  Realm& realm_;
  FileSystem& files_;
  Plan plan_;
  Next next_;
  // Zero stands for a size that is not known.
  std::size_t size_ = 0;
  bool is_small_ = false;
  // What has been read, and then the room for the next read.
  std::string contents_;
  std::size_t filled_ = 0;
  const char* failed_call_ = nullptr;
  int error_ = 0;
};

}  // namespace phaseloop::js
