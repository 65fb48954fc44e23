#pragma once

// QuickJS has no hook for a job being queued, but its queue is first in, first out. So before each event of a step
// the probes queue a marker, a job that does nothing: a real job was queued just before the first marker behind it.

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/engine/realm.hpp"
#include "core/trace/recorder.hpp"

namespace phaseloop::js {

// Tells a recorder about one realm's code. It is that realm's state, in a run with probes.
class Probes final : public trace::CodeProbe {
 public:
  explicit Probes(Realm& realm);
  ~Probes() override;

  trace::Caller caller() override;
  void mark_jobs(const trace::Position& position) override;

  // As JS_ExecutePendingJob, but passes over the markers.
  int run_job();
  // For queueMicrotask: a function that calls `callback`, having claimed the job that it runs in.
  Value claiming_microtask(JSValueConst callback);

  // See natives.d.ts.
  void entered(int lines_above, bool is_file);
  std::size_t reaction_site();
  std::size_t await_site();
  void returning();
  void importing() { recorder_.mark_jobs(); }
  void imported();
  void throwing(JSValueConst value);
  void claim_job(std::size_t site);
  void error_reported(std::string message, std::string_view path, int line);
  void unplaced_error_reported(std::string message, JSValueConst thrown);
  void page_painted(std::string elements) { recorder_.page_painted(std::move(elements)); }
  // As `throwing`, unless it is known where the value came from.
  void rejected_with(JSValueConst reason);

 private:
  struct Marker {
    trace::Position position;
    // The `await` or `return` that came last before it, which may have queued a job to adopt its operand.
    std::optional<trace::Origin> awaited;
    // The `import()` that queued the jobs between it and the marker before.
    std::optional<trace::Origin> imported;
  };
  struct Site {
    std::string name;
    trace::Origin origin;
    std::optional<trace::Place> resumes;

    auto operator<=>(const Site&) const = default;
  };
  struct ApiCall {
    trace::Caller caller;
    // The built-in function that the innermost of the script's frames has called.
    std::string api;
  };

  static JSValue run_marker(JSContext* ctx, int argc, JSValueConst* argv) noexcept;
  ApiCall current_call();
  // The name that a trace shows for a file; null for a built-in.
  const std::string* name_of_file(std::string_view path);
  std::size_t add_site(Site site);
  [[nodiscard]] const trace::Place* place_of_throw(JSValueConst value) const;

  Realm& realm_;
  trace::Recorder& recorder_;
  std::map<std::string, std::string, std::less<>> file_names_;
  std::deque<Marker> markers_;
  bool passed_marker_ = false;
  // A loop asks for jobs from the same few sites without end, so each is kept once.
  std::map<Site, std::size_t> site_indexes_;
  std::vector<Site> sites_;
  std::optional<trace::Origin> awaited_;
  std::optional<trace::Origin> imported_;
  // The latest values that were thrown and carry no stack, the newest first.
  std::deque<std::pair<Value, trace::Place>> thrown_;
};

}  // namespace phaseloop::js
