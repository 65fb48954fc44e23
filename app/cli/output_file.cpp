#include "app/cli/output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "app/cli/report_paths.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

constexpr std::string_view standard_output_name = "to standard output";

void require_written(bool succeeded, std::string_view name) {
  if (!succeeded) refuse_to_write(name, errno);
}

WriteText writer_to(std::FILE* file, std::string_view name) {
  return [file, name](std::string_view piece) {
    require_written(piece.empty() || std::fwrite(piece.data(), 1, piece.size(), file) == piece.size(), name);
  };
}

void write_and_flush(std::FILE* file, const TextStream& contents, std::string_view name) {
  require_written(file != nullptr, name);
  contents(writer_to(file, name));
  require_written(std::fflush(file) == 0, name);
}

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

// Those of the file that is there, or else those that a new file gets.
mode_t permissions_for(const std::filesystem::path& file) {
  if (struct stat earlier{}; ::stat(file.c_str(), &earlier) == 0) return earlier.st_mode & 0777U;
  const mode_t mask = ::umask(0);
  ::umask(mask);
  return 0666U & ~mask;
}

void replace_file(const std::filesystem::path& file, const TextStream& contents, std::string_view name) {
  // Past `ulimit -f`, a write has to fail and not end the process, so that the draft is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  std::string draft_path = file.parent_path() / ".phaseloop-XXXXXX";
  const int descriptor = ::mkstemp(draft_path.data());
  require_written(descriptor >= 0, name);
  const auto remove = [](const char* path) { ::unlink(path); };
  std::unique_ptr<const char, decltype(remove)> unfinished(draft_path.c_str());

  const OpenFile draft(::fdopen(descriptor, "wb"));
  // Some file systems have no permissions to set.
  ::fchmod(descriptor, permissions_for(file));
  write_and_flush(draft.get(), contents, name);
  require_written(::fsync(descriptor) == 0 && std::rename(draft_path.c_str(), file.c_str()) == 0, name);
  std::ignore = unfinished.release();
}

}  // namespace

void print(std::string_view text) { writer_to(stdout, standard_output_name)(text); }

void print(const TextStream& text) { text(writer_to(stdout, standard_output_name)); }

void flush_printed() {
  require_written(std::fflush(stdout) == 0, standard_output_name);
  if (std::ferror(stdout) != 0) refuse_to_write(standard_output_name, EIO);
}

void save_file(const std::string& path, std::string_view contents, const Options& options) {
  save_file(path, [contents](const WriteText& write) { write(contents); }, options);
}

void save_file(const std::string& path, const TextStream& contents, const Options& options) {
  // A search can take long enough for something else to be saved there.
  check_report_path(path, options);
  const std::string name = escape_controls(path);
  if (std::FILE* stream = standard_stream_at(path)) {
    write_and_flush(stream, contents, name);
  } else if (const auto file = replaceable_file_at(path)) {
    replace_file(*file, contents, name);
  } else {
    write_and_flush(OpenFile(std::fopen(path.c_str(), "wb")).get(), contents, name);
  }
  std::fprintf(stderr, "phaseloop: wrote %s\n", name.c_str());
}

}  // namespace phaseloop::app
