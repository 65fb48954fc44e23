#include "core/driver/file_system.hpp"

#include <array>

namespace phaseloop {

Result<std::string> FileSystem::read_file(const std::string& path, std::size_t limit) {
  const auto descriptor = open(path, UV_FS_O_RDONLY, 0);
  if (!descriptor) return std::unexpected(descriptor.error());

  std::string contents;
  std::array<char, 32768> chunk;
  Result<std::size_t> count;
  while ((count = read(*descriptor, chunk, current_position)) && *count > 0 && contents.size() <= limit) {
    contents.append(chunk.data(), *count);
  }
  close(*descriptor);
  if (!count) return std::unexpected(count.error());
  if (contents.size() > limit) return std::unexpected(UV_EFBIG);
  return contents;
}

}  // namespace phaseloop
