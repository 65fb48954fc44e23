#include "core/driver/virtual/overlay_file_system.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <random>

namespace phaseloop {
namespace {

Status write_file(FileSystem& files, const std::string& path, std::string_view text, int flags = O_TRUNC) {
  const auto descriptor = files.open(path, O_WRONLY | O_CREAT | flags, 0666);
  if (!descriptor) return descriptor.error();
  EXPECT_EQ(files.write(*descriptor, text, FileSystem::current_position), text.size());
  return files.close(*descriptor);
}

// Every name below `path`, with each file's contents and each link's target.
std::string snapshot(FileSystem& files, const std::string& path) {
  std::string text;
  for (const auto& [name, type] : files.list(path).value_or(std::vector<DirectoryEntry>())) {
    const std::string child = path + '/' + name;
    if (type == UV_DIRENT_DIR) text += name + "{" + snapshot(files, child) + "} ";
    if (type == UV_DIRENT_LINK) text += name + "->" + *files.read_link(child) + " ";
    if (type == UV_DIRENT_FILE) text += name + "=" + *files.read_file(child) + " ";
  }
  return text;
}

void remove_tree(FileSystem& files, const std::string& path) {
  for (const auto& [name, type] : files.list(path).value_or(std::vector<DirectoryEntry>())) {
    if (type == UV_DIRENT_DIR) remove_tree(files, path + '/' + name);
    files.unlink(path + '/' + name);
  }
  files.remove_directory(path);
}

class OverlayTest : public testing::Test {
 protected:
  void TearDown() override { remove_tree(real, scratch); }

  std::string make_sample(const std::string& name) {
    std::string root = scratch + '/' + name;
    real.make_directory(root, 0777);
    real.make_directory(root + "/a", 0777);
    write_file(real, root + "/a/b", "inner");
    write_file(real, root + "/b", "outer");
    real.symlink("a", root + "/c");
    return root;
  }

  static std::int64_t fixed_time() { return 1'700'000'000'500'000'000; }

  RealFileSystem real;
  std::string scratch = *real.real_path(*real.make_temporary_directory(testing::TempDir() + "overlay-"));
};

// Makes one call, chosen by `seed`, below `root`, and describes its result.
std::string random_call(FileSystem& files, const std::string& root, unsigned seed) {
  std::mt19937 random(seed);
  const auto name = [&] { return std::string(1, "abc"[random() % 3]); };
  const auto any_path = [&] { return root + '/' + name() + (random() % 2 == 0 ? "" : '/' + name()); };
  const std::string first = any_path();
  const std::string second = any_path();
  const auto text = [](const Result<std::string>& result) { return result ? *result : uv_err_name(result.error()); };
  const auto code = [](Status status) { return std::string(status == 0 ? "ok" : uv_err_name(status)); };
  const auto relative = [&](const std::string& path) { return path.substr(root.size()); };
  const std::string paths = " " + relative(first) + " " + relative(second) + ": ";

  switch (random() % 11) {
    case 0:
      return "write" + paths + code(write_file(files, first, name()));
    case 1:
      return "append" + paths + code(write_file(files, first, name(), O_APPEND));
    case 2:
      return "create" + paths + code(write_file(files, first, name(), O_EXCL));
    case 3:
      return "read" + paths + text(files.read_file(first));
    case 4:
      return "mkdir" + paths + code(files.make_directory(first, 0777));
    case 5:
      return "rmdir" + paths + code(files.remove_directory(first));
    case 6:
      return "unlink" + paths + code(files.unlink(first));
    case 7:
      return "rename" + paths + code(files.rename(first, second));
    case 8:
      return "symlink" + paths + code(files.symlink(name(), first));
    case 9:
      return "link" + paths + (files.link(first, second) == 0 ? "ok" : "failed");
    default:
      return "realpath" + paths + text(files.real_path(first).transform(relative));
  }
}

TEST_F(OverlayTest, AnswersAsTheKernelDoesAndLeavesRealFilesAlone) {
  const std::string covered = make_sample("covered");
  const std::string before = snapshot(real, covered);
  for (unsigned round = 0; round < 60; ++round) {
    const std::string bare = make_sample("bare" + std::to_string(round));
    OverlayFileSystem overlay(fixed_time);
    for (unsigned seed = round * 40; seed < (round + 1) * 40; ++seed) {
      ASSERT_EQ(random_call(overlay, covered, seed), random_call(real, bare, seed)) << "seed " << seed;
    }
    EXPECT_EQ(snapshot(overlay, covered), snapshot(real, bare));
  }
  EXPECT_EQ(snapshot(real, covered), before);
}

TEST_F(OverlayTest, RepeatsNamesDescriptorsAndTimes) {
  OverlayFileSystem first(fixed_time);
  OverlayFileSystem second(fixed_time);
  const std::string made = *first.make_temporary_directory(scratch + "/t-");
  EXPECT_EQ(second.make_temporary_directory(scratch + "/t-"), made);
  EXPECT_NE(second.make_temporary_directory(scratch + "/t-"), made);
  EXPECT_EQ(first.open(made, O_RDONLY, 0), second.open(made, O_RDONLY, 0));
  EXPECT_EQ(first.status(made, Links::follow)->st_mtim.tv_nsec, 500'000'000);
}

TEST_F(OverlayTest, AnOpenFileOutlivesItsName) {
  const std::string path = make_sample("root") + "/b";
  OverlayFileSystem overlay(fixed_time);
  const int descriptor = *overlay.open(path, O_RDWR, 0);
  ASSERT_EQ(overlay.unlink(path), 0);
  ASSERT_TRUE(overlay.write(descriptor, std::string_view("!"), 6));
  std::string bytes(7, ' ');
  EXPECT_EQ(overlay.read(descriptor, bytes, 0), 7);
  EXPECT_EQ(bytes, std::string("outer\0!", 7));
}

TEST_F(OverlayTest, ReadsNothingOutsideItsRoot) {
  const std::string root = make_sample("root");
  write_file(real, scratch + "/outside", "private");
  real.symlink("../outside", root + "/d");
  OverlayFileSystem overlay(fixed_time, root);
  EXPECT_EQ(overlay.read_file(root + "/c/b"), "inner");
  for (const char* path : {"/../outside", "/d", "/../absent"}) {
    EXPECT_EQ(overlay.read_file(root + path), std::unexpected(UV_EACCES)) << path;
  }
  EXPECT_EQ(overlay.list(scratch)->size(), 1);
}

TEST_F(OverlayTest, RefusesPipesAndWritesPastItsCapacity) {
  ASSERT_EQ(mkfifo((scratch + "/pipe").c_str(), 0600), 0);
  OverlayFileSystem overlay(fixed_time);
  EXPECT_EQ(overlay.open(scratch + "/pipe", O_RDONLY, 0), std::unexpected(UV_ENOTSUP));
  const int descriptor = *overlay.open(scratch + "/big", O_WRONLY | O_CREAT, 0666);
  EXPECT_EQ(overlay.truncate(descriptor, OverlayFileSystem::capacity + 1), UV_ENOSPC);
}

TEST_F(OverlayTest, KeepsItsOwnWorkingDirectory) {
  const auto before = real.working_directory();
  OverlayFileSystem overlay(fixed_time);
  ASSERT_EQ(overlay.change_directory(make_sample("root") + "/c"), 0);
  EXPECT_EQ(overlay.read_file("../b"), "outer");
  EXPECT_EQ(real.working_directory(), before);
}

}  // namespace
}  // namespace phaseloop
