#include "bindings/node/fs/whole_file_read.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <span>
#include <tuple>

#include "bindings/node/fs/file_costs.hpp"
#include "bindings/node/io_callback.hpp"

namespace phaseloop::js {
namespace {

constexpr std::size_t read_of_unknown_size = std::size_t{64} << 10U;
// For each trip after the first. whole_files.ts counts the rest.
constexpr std::int64_t operations_spared_by_trip = 59;

}  // namespace

// A read on the pool, owned by the request that is in flight.
struct WholeFileRead::Trips {
  WholeFileRead read;
  std::string label;
  StoredCallback done;

  static void submit(std::unique_ptr<Trips> trips) {
    WholeFileRead& read = trips->read;
    const std::string& label = trips->label;
    NodeHost::of(read.realm_)
        .loop()
        .submit(
            label, [&read] { read.perform(); },
            [trips = std::move(trips)]() mutable { return go_on(std::move(trips)); }, read.time_of_transfer());
  }

  static Completion go_on(std::unique_ptr<Trips> trips) {
    WholeFileRead& read = trips->read;
    Value result;
    const Completion completion = read.realm_.attempt([&] {
      while (read.prepare()) {
        if (read.needs_trip()) {
          SparedOperations::count(read.realm_, operations_spared_by_trip);
          read.realm_.host().driver().course().note_next_trip();
          submit(std::move(trips));
          return;
        }
        read.perform_at_once();
      }
      result = read.result();
    });
    return result.is_undefined() ? completion : call_with_result(trips->done, result);
  }
};

WholeFileRead::WholeFileRead(Realm& realm, Plan plan)
    : realm_(realm),
      files_(realm.host().driver().files()),
      plan_(std::move(plan)),
      next_(plan_.opens_and_closes ? Next::open : Next::stat) {}

Value WholeFileRead::at_once(Realm& realm, Plan plan) {
  WholeFileRead read(realm, std::move(plan));
  while (read.prepare()) read.perform_at_once();
  return read.result();
}

void WholeFileRead::on_pool(Realm& realm, Plan plan, std::string label, JSValueConst done) {
  auto trips =
      std::make_unique<Trips>(WholeFileRead(realm, std::move(plan)), std::move(label), StoredCallback(realm, done));
  trips->read.prepare();
  Trips::submit(std::move(trips));
}

bool WholeFileRead::prepare() {
  Host& host = realm_.host();
  if (next_ == Next::read && plan_.signal.is_object() && plan_.signal["aborted"].to_bool()) fail("abort", UV_ECANCELED);
  if (next_ == Next::read) {
    const std::size_t room = std::min(size_ > filled_ ? size_ - filled_ : read_of_unknown_size, plan_.largest_read);
    if (filled_ + room > host.request().limits.memory_bytes) {
      host.monitor().stop(Stop::memory);
      realm_.unwind();
    }
    contents_.resize(filled_ + room);
  }
  if (next_ == Next::nothing) return false;
  host.clock().charge(Cost::file_call);
  return true;
}

void WholeFileRead::perform_at_once() {
  realm_.host().driver().catch_up();
  realm_.host().clock().charge_computation(time_of_transfer());
  perform();
}

Nanos WholeFileRead::time_of_transfer() const {
  const std::size_t bytes = next_ == Next::read ? contents_.size() - filled_ : 0;
  return transfer_time(realm_.host(), Rate::file_read, static_cast<double>(bytes));
}

void WholeFileRead::perform() {
  switch (next_) {
    case Next::open:
      return open();
    case Next::stat:
      return stat();
    case Next::read:
      return read();
    case Next::close:
      return close();
    case Next::nothing:
      return;
  }
}

void WholeFileRead::open() {
  next_ = Next::stat;
  if (plan_.descriptor >= 0) return;
  if (const Result<int> opened = files_.open(plan_.path, plan_.flags, 0666)) {
    plan_.descriptor = *opened;
  } else {
    plan_.opens_and_closes = false;
    fail("open", opened.error());
  }
}

void WholeFileRead::stat() {
  const Result<FileStatus> status = files_.status(plan_.descriptor);
  if (!status) return fail("fstat", status.error());
  if (S_ISREG(status->st_mode)) {
    size_ = status->st_size;
    is_small_ = size_ <= plan_.largest_read;
  }
  next_ = Next::read;
}

void WholeFileRead::read() {
  const Result<std::size_t> count =
      files_.read(plan_.descriptor, std::span(contents_).subspan(filled_), FileSystem::current_position);
  if (!count) return fail("read", count.error());
  filled_ += *count;
  if (*count == 0 || (size_ > 0 && filled_ >= size_ && !plan_.reads_to_empty)) stop_reading();
}

void WholeFileRead::close() {
  if (const Status status = plan_.descriptor > STDERR_FILENO ? files_.close(plan_.descriptor) : 0; status < 0)
    fail("close", status);
  next_ = Next::nothing;
}

void WholeFileRead::fail(const char* call, int error) {
  failed_call_ = call;
  error_ = error;
  stop_reading();
}

Value WholeFileRead::result() const {
  if (failed_call_ != nullptr) return to_script(realm_.context(), std::tuple(error_, std::string(failed_call_)));
  return Value::bytes(realm_.context(), std::span(contents_).first(filled_));
}

}  // namespace phaseloop::js
