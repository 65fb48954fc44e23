#pragma once

#include <uv.h>

#include <memory>

namespace phaseloop {

// A libuv loop for one run. It must outlive the owners of its handles. Starting a loop costs more than
// a small script does, so the last one returned is kept for the next run of the same process.
class BorrowedLoop {
 public:
  BorrowedLoop();
  BorrowedLoop(const BorrowedLoop&) = delete;
  BorrowedLoop& operator=(const BorrowedLoop&) = delete;
  ~BorrowedLoop();

  [[nodiscard]] uv_loop_t* get() const;

  struct Owned;

 private:
  std::unique_ptr<Owned> owned_;
};

}  // namespace phaseloop
