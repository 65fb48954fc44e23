// native:zlib
#include <zlib.h>

#include "bindings/node/io_callback.hpp"

namespace phaseloop::js {
namespace {

// What Node's own zlib takes for a byte of input. See docs/virtual-io.md.
constexpr Nanos zlib_byte_cost = 20;

class Codec {
 public:
  Codec(bool compresses, int window_bits, int level, int memory_level, int strategy)
      : compresses_(compresses), reads_gzip_(!compresses && window_bits > MAX_WBITS) {
    const int status = compresses ? deflateInit2(&stream_, level, Z_DEFLATED, window_bits, memory_level, strategy)
                                  : inflateInit2(&stream_, window_bits);
    if (status != Z_OK) throw std::invalid_argument("zlib does not accept these options");
  }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  ~Codec() { compresses_ ? deflateEnd(&stream_) : inflateEnd(&stream_); }

  [[nodiscard]] bool compresses() const { return compresses_; }

  void set_input(std::string bytes) {
    input_ = std::move(bytes);
    stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
    stream_.avail_in = static_cast<uInt>(input_.size());
    uncharged_ = static_cast<Nanos>(input_.size()) * zlib_byte_cost;
  }

  // The first step on some input is charged for all of it.
  Nanos take_cost() { return std::exchange(uncharged_, 0); }

  std::tuple<Bytes, int, uInt, std::string> step(int flush, uInt room) {
    Bytes output{std::string(room, '\0')};
    stream_.next_out = reinterpret_cast<Bytef*>(output.data.data());
    stream_.avail_out = room;
    int status = compresses_ ? deflate(&stream_, flush) : inflate(&stream_, flush);
    // A gzip file may hold several members, and zeros after the last.
    while (reads_gzip_ && status == Z_STREAM_END && stream_.avail_in > 0 && *stream_.next_in != 0) {
      inflateReset(&stream_);
      status = inflate(&stream_, flush);
    }
    output.data.resize(room - stream_.avail_out);
    return {std::move(output), status, stream_.avail_in, stream_.msg == nullptr ? "" : stream_.msg};
  }

 private:
  z_stream stream_{};
  bool compresses_;
  bool reads_gzip_;
  std::string input_;
  Nanos uncharged_ = 0;
};

// The pool shares a codec while it works on it.
using SharedCodec = std::shared_ptr<Codec>;

Value open_codec(Call& call) {
  auto codec = std::make_shared<Codec>(call.boolean(0), int_argument(call, 1), int_argument(call, 2),
                                       int_argument(call, 3), int_argument(call, 4));
  return NativeClass<SharedCodec>::create(call.ctx, std::move(codec));
}

Value set_codec_input(Call& call) {
  NativeClass<SharedCodec>::expect(call.ctx, call[0])->set_input(copy_bytes(call, 1));
  return {};
}

Value step_codec(Call& call) {
  const SharedCodec codec = NativeClass<SharedCodec>::expect(call.ctx, call[0]);
  const auto step = [codec, flush = int_argument(call, 1), room = static_cast<uInt>(call.integer(2))] {
    return codec->step(flush, room);
  };
  return run_or_submit(call, 3, codec->compresses() ? "zlib.deflate" : "zlib.inflate", step, codec->take_cost());
}

Value checksum(Call& call) {
  const auto start = static_cast<uLong>(call.integer(1));
  const std::string bytes = copy_bytes(call, 0);
  return to_script(call.ctx, crc32_z(start, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

const NativeModule zlib_module("native:zlib", [](Realm& realm, const Value& exports) {
  NativeClass<SharedCodec>::install(realm, "Codec");
  define<open_codec>(exports, "open");
  define<set_codec_input>(exports, "setInput");
  define<step_codec>(exports, "step");
  define<checksum>(exports, "crc32");
});

}  // namespace
}  // namespace phaseloop::js
