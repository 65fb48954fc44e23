// native:fs: the system calls on files, at once or on the pool.
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bindings/node/fs/file_costs.hpp"
#include "bindings/node/fs/whole_file_read.hpp"
#include "bindings/node/io_callback.hpp"
#include "core/driver/file_system.hpp"

namespace phaseloop::js {
namespace {

// A call from script: the name of a system call, its arguments as an array and, for the pool, a label and a callback.
class FileCall {
 public:
  explicit FileCall(const Call& call) : call_(call), arguments_(call.value(1)) {}

  [[nodiscard]] std::string text(std::uint32_t index) const { return arguments_.at(index).to_string(); }
  [[nodiscard]] double number(std::uint32_t index) const { return arguments_.at(index).to_number(); }
  [[nodiscard]] std::int64_t wide(std::uint32_t index) const { return std::llround(number(index)); }
  [[nodiscard]] int integer(std::uint32_t index) const { return static_cast<int>(wide(index)); }
  [[nodiscard]] Links links(std::uint32_t index) const {
    return arguments_.at(index).to_bool() ? Links::keep : Links::follow;
  }
  [[nodiscard]] bool is_descriptor(std::uint32_t index) const { return JS_IsNumber(arguments_.at(index).get()) != 0; }
  [[nodiscard]] std::string bytes(std::uint32_t index) const {
    const Value view = arguments_.at(index);
    const std::span<char> found = bytes_of(call_.ctx, view.get());
    return {found.begin(), found.end()};
  }

  // Says that the call moves `bytes`, or as many of them as the file in the first argument has.
  [[nodiscard]] FileCall moving(Rate rate, double bytes) const {
    FileCall moved(call_);
    if (bytes <= small_transfer || !call_.host().has_rates()) return moved;
    if (rate != Rate::file_write) {
      FileSystem& files = call_.host().driver().files();
      const auto status = is_descriptor(0) ? files.status(integer(0)) : files.status(text(0), Links::follow);
      bytes = std::min(bytes, status ? static_cast<double>(status->st_size) : 0);
    }
    moved.transfer_ = transfer_time(call_.host(), rate, bytes);
    return moved;
  }
  [[nodiscard]] double size(std::uint32_t index) const {
    return static_cast<double>(bytes_of(call_.ctx, arguments_.at(index).get()).size());
  }

  void note_read_of_input() const {
    call_.realm().require("bindings/node/process/empty_input.ts").call_method("noteReadOfInput");
  }

  // Calls `operation` with the files and the arguments.
  template <typename Operation, typename... Arguments>
  Value run(Operation operation, Arguments... arguments) const {
    Driver& driver = call_.host().driver();
    driver.clock().charge(Cost::file_call);
    if (!call_.has(done_index)) driver.catch_up();
    return run_or_submit(
        call_, done_index, call_.has(done_index) ? call_.string(label_index) : "",
        [&files = driver.files(), operation, ... arguments = std::move(arguments)] {
          return std::invoke(operation, files, arguments...);
        },
        transfer_);
  }

  // One call from script, and many system calls.
  [[nodiscard]] Value read_whole_file() const {
    WholeFileRead::Plan plan{.path = is_descriptor(0) ? "" : text(0),
                             .flags = integer(1),
                             .descriptor = is_descriptor(0) ? integer(0) : -1,
                             .opens_and_closes = arguments_.at(2).to_bool(),
                             .largest_read = static_cast<std::size_t>(wide(3)),
                             .reads_to_empty = arguments_.at(4).to_bool(),
                             .signal = arguments_.at(5)};
    if (plan.descriptor == 0) note_read_of_input();
    plan.in_one_trip = plan.opens_and_closes && NodeHost::of(call_).has(Switch::whole_file_in_one_trip);
    if (!call_.has(done_index)) return WholeFileRead::at_once(call_.realm(), std::move(plan));
    WholeFileRead::on_pool(call_.realm(), std::move(plan), call_.string(label_index), call_[done_index]);
    return {};
  }

 private:
  static constexpr std::size_t label_index = 2;
  static constexpr std::size_t done_index = 3;

  const Call& call_;
  Value arguments_;
  Nanos transfer_ = 0;
};

// Reaches script as a Float64Array, which is made in one go.
struct StatusFields {
  std::array<double, 18> numbers;

  friend Value to_script(JSContext* ctx, const StatusFields& fields) {
    const Value buffer =
        Value::adopt(ctx, JS_NewArrayBufferCopy(ctx, reinterpret_cast<const std::uint8_t*>(&fields), sizeof fields));
    std::array<JSValueConst, 3> arguments{buffer.get(), JS_UNDEFINED, JS_UNDEFINED};
    return Value::adopt(ctx, JS_NewTypedArray(ctx, arguments.size(), arguments.data(), JS_TYPED_ARRAY_FLOAT64));
  }
};

StatusFields status_fields(const FileStatus& of) {
  const auto as_numbers = [](auto... fields) { return std::array{static_cast<double>(fields)...}; };
  return {as_numbers(of.st_dev, of.st_mode, of.st_nlink, of.st_uid, of.st_gid, of.st_rdev, of.st_blksize, of.st_ino,
                     of.st_size, of.st_blocks, of.st_atim.tv_sec, of.st_atim.tv_nsec, of.st_mtim.tv_sec,
                     of.st_mtim.tv_nsec, of.st_ctim.tv_sec, of.st_ctim.tv_nsec, of.st_birthtim.tv_sec,
                     of.st_birthtim.tv_nsec)};
}

Value file_status(const FileCall& call, Links links) {
  if (call.is_descriptor(0)) {
    return call.run([](FileSystem& files, int file) { return files.status(file).transform(status_fields); },
                    call.integer(0));
  }
  return call.run([links](FileSystem& files,
                          const std::string& path) { return files.status(path, links).transform(status_fields); },
                  call.text(0));
}

Value change_file(const FileCall& call, const FileAttributes& attributes) {
  if (call.is_descriptor(0)) {
    return call.run([attributes](FileSystem& files, int file) { return files.change(file, attributes); },
                    call.integer(0));
  }
  return call.run([attributes](FileSystem& files, const std::string& path,
                               Links links) { return files.change(path, links, attributes); },
                  call.text(0), call.links(3));
}

Result<Bytes> read_bytes(FileSystem& files, int descriptor, std::int64_t length, std::int64_t position) {
  Bytes bytes{std::string(static_cast<std::size_t>(length), '\0')};
  const auto count = files.read(descriptor, bytes.data, position);
  if (!count) return std::unexpected(count.error());
  bytes.data.resize(*count);
  return bytes;
}

Value open_path(const FileCall& call) {
  if (call.text(0) == "/dev/stdin") call.note_read_of_input();
  return call.run(&FileSystem::open, call.text(0), call.integer(1), call.integer(2));
}

Value read_descriptor(const FileCall& call) {
  if (call.integer(0) == 0) call.note_read_of_input();
  return call.moving(Rate::file_read, call.number(1)).run(read_bytes, call.integer(0), call.wide(1), call.wide(2));
}

// Script knows a type as the top bits of a mode.
Result<std::vector<std::tuple<std::string, unsigned>>> list_entries(FileSystem& files, const std::string& path) {
  static constexpr std::array<unsigned, 8> modes{0, S_IFREG, S_IFDIR, S_IFLNK, S_IFIFO, S_IFSOCK, S_IFCHR, S_IFBLK};
  const auto entries = files.list(path);
  if (!entries) return std::unexpected(entries.error());
  std::vector<std::tuple<std::string, unsigned>> described;
  for (const auto& [name, type] : *entries) described.emplace_back(name, modes.at(type) >> 12U);
  return described;
}

struct SystemCall {
  std::string_view name;
  Value (*make)(const FileCall&);
};

using In = const FileCall&;

// clang-format off
constexpr auto system_calls = std::to_array<SystemCall>({
    {"idle", [](In in) { return in.run([](FileSystem&) { return 0; }); }},
    {"readFile", [](In in) { return in.read_whole_file(); }},
    {"open", open_path},
    {"close", [](In in) { return in.run(&FileSystem::close, in.integer(0)); }},
    {"read", read_descriptor},
    {"write", [](In in) {
      return in.moving(Rate::file_write, in.size(1)).run(&FileSystem::write, in.integer(0), in.bytes(1), in.wide(2));
    }},
    {"ftruncate", [](In in) { return in.run(&FileSystem::truncate, in.integer(0), in.wide(1)); }},
    {"fsync", [](In in) { return in.run(&FileSystem::flush, in.integer(0)); }},
    {"stat", [](In in) { return file_status(in, Links::follow); }},
    {"lstat", [](In in) { return file_status(in, Links::keep); }},
    {"access", [](In in) { return in.run(&FileSystem::access, in.text(0), in.integer(1)); }},
    {"chmod", [](In in) { return change_file(in, {.mode = in.integer(1)}); }},
    {"chown", [](In in) { return change_file(in, {.owner = {{uv_uid_t(in.wide(1)), uv_gid_t(in.wide(2))}}}); }},
    {"utime", [](In in) { return change_file(in, {.times = {{in.number(1), in.number(2)}}}); }},
    {"scandir", [](In in) { return in.run(list_entries, in.text(0)); }},
    {"mkdir", [](In in) { return in.run(&FileSystem::make_directory, in.text(0), in.integer(1)); }},
    {"mkdtemp", [](In in) { return in.run(&FileSystem::make_temporary_directory, in.text(0)); }},
    {"rmdir", [](In in) { return in.run(&FileSystem::remove_directory, in.text(0)); }},
    {"unlink", [](In in) { return in.run(&FileSystem::unlink, in.text(0)); }},
    {"rename", [](In in) { return in.run(&FileSystem::rename, in.text(0), in.text(1)); }},
    {"copyfile", [](In in) {
      return in.moving(Rate::file_copy, HUGE_VAL).run(&FileSystem::copy, in.text(0), in.text(1), in.integer(2));
    }},
    {"link", [](In in) { return in.run(&FileSystem::link, in.text(0), in.text(1)); }},
    {"symlink", [](In in) { return in.run(&FileSystem::symlink, in.text(0), in.text(1)); }},
    {"readlink", [](In in) { return in.run(&FileSystem::read_link, in.text(0)); }},
    {"realpath", [](In in) { return in.run(&FileSystem::real_path, in.text(0)); }},
    {"cwd", [](In in) { return in.run(&FileSystem::working_directory); }},
    {"chdir", [](In in) { return in.run(&FileSystem::change_directory, in.text(0)); }},
});
// clang-format on

Value make_system_call(Call& call) {
  const auto* found = std::ranges::find(system_calls, Utf8(call.ctx, call[0]).view(), &SystemCall::name);
  if (found == system_calls.end()) throw std::invalid_argument("unknown system call");
  return found->make(FileCall(call));
}

Value submit_next_trip(Call& call) {
  call.host().driver().course().note_next_trip();
  return make_system_call(call);
}

Value note_promise(Call& call) {
  call.host().driver().course().note_promise(JS_VALUE_GET_PTR(call[0]));
  return call.value(0);
}

Value note_sharing(Call& call) {
  call.host().driver().course().note_sharing_with_program();
  return {};
}

Value count_spared(Call& call) {
  SparedOperations::count(call.realm(), call.integer(0));
  return {};
}

constexpr auto open_flags = std::to_array<std::pair<const char*, int>>({{"O_RDONLY", O_RDONLY},
                                                                        {"O_WRONLY", O_WRONLY},
                                                                        {"O_RDWR", O_RDWR},
                                                                        {"O_CREAT", O_CREAT},
                                                                        {"O_EXCL", O_EXCL},
                                                                        {"O_NOCTTY", O_NOCTTY},
                                                                        {"O_TRUNC", O_TRUNC},
                                                                        {"O_APPEND", O_APPEND},
                                                                        {"O_DIRECTORY", O_DIRECTORY},
                                                                        {"O_NOFOLLOW", O_NOFOLLOW},
                                                                        {"O_SYNC", O_SYNC},
                                                                        {"O_DSYNC", O_DSYNC},
                                                                        {"O_NONBLOCK", O_NONBLOCK}});

const NativeModule fs_module("native:fs", [](Realm& realm, const Value& exports) {
  define<make_system_call>(exports, "perform");
  define<make_system_call>(exports, "submit");
  define<submit_next_trip>(exports, "submitNext");
  define<note_promise>(exports, "promised");
  define<note_sharing>(exports, "noteSharing");
  define<count_spared>(exports, "countSpared");
  Value flags = Value::object(realm.context());
  for (const auto& [name, flag] : open_flags) flags.set(name, Value::number(flag));
  exports.set("openFlags", std::move(flags));
});

}  // namespace
}  // namespace phaseloop::js
