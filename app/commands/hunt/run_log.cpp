#include "app/commands/hunt/run_log.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "app/cli/json.hpp"

namespace phaseloop::app::hunt {
namespace {

constexpr auto sort_names =
    std::to_array<std::string_view>({"timer", "repeat", "request", "query", "data", "callback", "start", "clock"});

constexpr double longest_request = 30;

class LogReader {
 public:
  void add(const Json& line) {
    Thread& thread = threads_.try_emplace(line.at(0), Thread{.index = threads_.size()}).first->second;
    const std::string event = line.at(1);
    if (event == "site") add_site(line);
    if (event == "begin") add_work(thread, line);
    if (event == "end" || event == "cancel" || event == "due") update_work(thread, event, line);
    if (event == "delay") log_.delayed_places.emplace(line.at(2).get<std::string>(), line.at(3).get<double>());
    if (event == "limit") log_.expired_limits.insert(line.at(2).get<std::string>());
  }

  RunLog finish() && {
    log_.threads = threads_.size();
    for (const auto& [name, thread] : threads_) {
      for (const auto& [id, index] : thread.works) {
        Work& work = log_.works[index];
        // A timer or a recent request was pending to the last. Anything else may have failed at once.
        const bool is_request = work.site->sort == Sort::request || work.site->sort == Sort::query;
        const bool was_pending = work.is_timer() || (is_request && thread.last_time - work.begin < longest_request);
        work.is_unanswered = work.end == 0 && is_request && was_pending;
        if (work.end == 0) work.end = was_pending ? thread.last_time + 1 : work.begin;
      }
    }
    return std::move(log_);
  }

 private:
  struct Thread {
    std::size_t index = 0;
    std::map<int, std::size_t> works;
    double last_time = 0;
  };

  void add_site(const Json& line) {
    const auto source_line = [](const Json& pair) { return SourceLine{.file = pair.at(0), .line = pair.at(1)}; };
    const auto sort = std::ranges::find(sort_names, line.at(3).get<std::string>()) - sort_names.begin();
    const std::string key = line.at(2);
    sites_.try_emplace(key, std::make_shared<Site>(Site{.key = key,
                                                        .sort = static_cast<Sort>(sort),
                                                        .what = line.at(4),
                                                        .line = source_line(line.at(5)),
                                                        .caller = source_line(line.at(6)),
                                                        .library = line.at(7),
                                                        .test = line.at(8),
                                                        .in_loop = line.at(9)}));
  }

  void add_work(Thread& thread, const Json& line) {
    const auto site = sites_.find(line.at(4));
    if (site == sites_.end()) return;
    Work work{.site = site->second,
              .occurrence = line.at(5),
              .thread = thread.index,
              .begin = line.at(3),
              .wait = line.at(7)};
    work.due = work.begin + work.wait;
    if (const auto cause = thread.works.find(line.at(6)); cause != thread.works.end()) work.cause = cause->second;
    thread.last_time = work.begin;
    thread.works.emplace(line.at(2).get<int>(), log_.works.size());
    log_.works.push_back(std::move(work));
  }

  void update_work(Thread& thread, const std::string& event, const Json& line) {
    const auto index = thread.works.find(line.at(2));
    if (index == thread.works.end()) return;
    Work& work = log_.works[index->second];
    if (event == "due") {
      work.due = line.at(3);
    } else if (work.end == 0) {
      work.end = thread.last_time = line.at(3);
      work.called_back = event == "end";
    }
  }

  RunLog log_;
  std::map<std::string, Thread> threads_;
  std::map<std::string, std::shared_ptr<const Site>> sites_;
};

}  // namespace

RunLog read_log(std::istream& lines) {
  LogReader reader;
  for (std::string line; std::getline(lines, line);) {
    if (const Json parsed = Json::parse(line, nullptr, false); parsed.is_array()) reader.add(parsed);
  }
  return std::move(reader).finish();
}

}  // namespace phaseloop::app::hunt
