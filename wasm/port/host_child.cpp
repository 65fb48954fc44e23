#include "wasm/port/host_child.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "app/cli/json.hpp"
#include "core/driver/real/captured_child.hpp"
#include "wasm/port/host_call.hpp"

namespace phaseloop::wasm {
namespace {

// So that a signal is soon noticed.
constexpr Millis longest_wait = 50;

Status status_named(const std::string& name) {
#define PHASELOOP_MATCH_ERROR(code, message) \
  if (name == #code) return UV_##code;
  UV_ERRNO_MAP(PHASELOOP_MATCH_ERROR)
#undef PHASELOOP_MATCH_ERROR
  return UV_UNKNOWN;
}

}  // namespace

Result<std::unique_ptr<HostChild>> HostChild::start(const ChildCommand& command, Environment environment) {
  const Words reply = ask_host("child.start", app::dump_json({{"file", command.file},
                                                              {"words", command.arguments},
                                                              {"settings", command.environment},
                                                              {"inherits", environment == Environment::on_top_of_ours},
                                                              {"directory", command.directory},
                                                              {"descriptors", command.descriptors},
                                                              {"detached", command.detached}}));
  if (reply.front() == "failed") return std::unexpected(status_named(reply.at(1)));
  return std::make_unique<HostChild>(static_cast<int>(as_integer(reply.at(1))), command);
}

HostChild::HostChild(int id, const ChildCommand& command) : id_(id), output_(command.descriptors.size()) {}

HostChild::~HostChild() { ask_host("child.release", id_); }

void HostChild::send_input(std::string bytes) { ask_host("child.write", id_, bytes); }

void HostChild::end_input() { ask_host("child.endInput", id_); }

void HostChild::close_pipes() { ask_host("child.closePipes", id_); }

Status HostChild::kill(int signal) { return ask_host("child.kill", id_, signal).empty() ? UV_ESRCH : 0; }

Status HostChild::wait(std::optional<Millis> timeout, std::size_t max_bytes) {
  using std::chrono::steady_clock;
  const auto began = steady_clock::now();
  for (bool is_first = true; bytes_collected_ <= max_bytes; is_first = false) {
    if (exit_ && !has_open_output_) return 0;
    const Millis taken = std::chrono::floor<std::chrono::milliseconds>(steady_clock::now() - began).count();
    if (timeout && taken >= *timeout && !is_first) return UV_ETIMEDOUT;
    take_news(timeout ? std::clamp<Millis>(*timeout - taken, 0, longest_wait) : longest_wait);
  }
  return UV_ENOBUFS;
}

void HostChild::take_news(Millis patience) {
  const Words news = ask_host("child.news", id_, patience);
  if (!news.at(0).empty()) exit_ = {.code = as_integer(news.at(0)), .signal = static_cast<int>(as_integer(news.at(1)))};
  has_open_output_ = as_integer(news.at(2)) > 0;
  for (std::size_t descriptor = 0; descriptor < output_.size(); ++descriptor) {
    output_[descriptor] += news.at(3 + descriptor);
    bytes_collected_ += news.at(3 + descriptor).size();
  }
}

std::string HostChild::take_output(std::size_t descriptor) {
  bytes_collected_ -= output_[descriptor].size();
  return std::exchange(output_[descriptor], {});
}

}  // namespace phaseloop::wasm

phaseloop::Result<std::unique_ptr<phaseloop::CapturedChild>> phaseloop::start_captured_child(
    const ChildCommand& command) {
  return wasm::HostChild::start(command, wasm::HostChild::Environment::as_given);
}
