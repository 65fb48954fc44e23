#include "app/cli/report_paths.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <format>
#include <fstream>

#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

struct ReportFlag {
  std::string_view name;
  const std::optional<std::string>& path;
  // How such a report begins and what follows soon after, in this release and all earlier ones.
  std::string_view opening;
  std::string_view mark;
};

std::array<ReportFlag, 3> report_flags(const Options& options) {
  return {{{"--html", options.html, "<!doctype html>", "<title>phaseloop</title>"},
           {"--junit", options.junit, "<?xml ", "<testsuites name=\"phaseloop\""},
           {"--trace-out", options.explain.trace_out, R"({"displayTimeUnit":"ms","traceEvents":[)",
            R"("tid":1,"args":{"name":"Phases"})"}}};
}

bool holds_report_of(const ReportFlag& flag, const std::filesystem::path& file) {
  std::array<char, 1024> bytes{};
  std::ifstream input(file, std::ios::binary);
  const std::string_view head(bytes.data(), input.read(bytes.data(), bytes.size()).gcount());
  return head.starts_with(flag.opening) && head.contains(flag.mark);
}

void check_report_flag(const ReportFlag& flag, const std::string& path, const Options& options) {
  if (path.empty()) throw UsageError(std::format("{} needs a PATH", flag.name));
  if (standard_stream_at(path) != nullptr) return;
  const std::string name = escape_controls(path);
  std::error_code absent;
  if (std::filesystem::is_directory(path, absent)) refuse_to_write(name, EISDIR);
  const auto file = replaceable_file_at(path);
  if (!file) return;

  for (const std::string& script : options.files) {
    if (replaceable_file_at(script) == file) throw UsageError("will not write over the script " + name);
  }
  for (const ReportFlag& other : report_flags(options)) {
    if (other.name != flag.name && other.path && replaceable_file_at(*other.path) == file) {
      throw UsageError(std::format("{} and {} both name {}; give each its own file", flag.name, other.name, name));
    }
  }
  const std::uintmax_t size = std::filesystem::file_size(*file, absent);
  if (!absent && size > 0 && !holds_report_of(flag, *file)) {
    throw UsageError(std::format(
        "will not write over {0}, which is not a report that {1} wrote. The word after {1} is the file to write; "
        "name another, or delete that one first",
        name, flag.name));
  }
  if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse_to_write(name, errno);
  if (::access(file->parent_path().c_str(), W_OK | X_OK) != 0) refuse_to_write(name, errno);
}

}  // namespace

void check_report_path(const std::string& path, const Options& options) {
  for (const ReportFlag& flag : report_flags(options)) {
    if (flag.path == path) check_report_flag(flag, path, options);
  }
}

void check_report_paths(const Options& options) {
  for (const ReportFlag& flag : report_flags(options)) {
    if (flag.path) check_report_flag(flag, *flag.path, options);
  }
}

std::FILE* standard_stream_at(const std::string& path) {
  struct stat named{};
  if (::stat(path.c_str(), &named) != 0) return nullptr;
  for (std::FILE* stream : {stdout, stderr}) {
    struct stat open{};
    if (::fstat(::fileno(stream), &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino) {
      return stream;
    }
  }
  return nullptr;
}

std::optional<std::filesystem::path> replaceable_file_at(const std::string& path) {
  std::error_code absent;
  if (std::filesystem::is_other(path, absent)) return std::nullopt;
  std::filesystem::path file = std::filesystem::absolute(path, absent);
  // A link may lead to a file that is yet to be made, or round in a circle.
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && std::filesystem::is_symlink(file, absent); ++links) {
    file = file.parent_path() / std::filesystem::read_symlink(file, absent);
  }
  const std::filesystem::path folder = std::filesystem::canonical(file.parent_path(), absent);
  return absent ? file : folder / file.filename();
}

void refuse_to_write(std::string_view name, int error_number) {
  throw UsageError(std::format("cannot write {}: {}", name, std::strerror(error_number)));
}

}  // namespace phaseloop::app
