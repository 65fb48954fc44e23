#include "app/viewer/page.hpp"

#include <zlib.h>

#include <array>
#include <new>
#include <utility>

#include "app/cli/embedded_files.hpp"
#include "bindings/node/crypto/algorithms.hpp"

namespace phaseloop::app {
namespace {

// Past this size, a browser inflates a document sooner than it reads it as HTML.
constexpr std::size_t largest_plain_document = std::size_t{2} << 20U;

// Collects a document for the page: as it is while it is small, and from then on deflated.
class EmbeddedDocument {
 public:
  EmbeddedDocument() = default;
  EmbeddedDocument(const EmbeddedDocument&) = delete;
  EmbeddedDocument& operator=(const EmbeddedDocument&) = delete;
  ~EmbeddedDocument() { deflateEnd(&stream_); }

  void add(std::string_view piece) {
    if (!is_large_ && bytes_.size() + piece.size() <= largest_plain_document) {
      bytes_ += piece;
      return;
    }
    if (!std::exchange(is_large_, true)) {
      if (deflateInit(&stream_, Z_BEST_SPEED) != Z_OK) throw std::bad_alloc();
      add_deflated(std::exchange(bytes_, {}), Z_NO_FLUSH);
    }
    add_deflated(piece, Z_NO_FLUSH);
  }

  // A large one becomes a JSON string, in base64.
  std::string take_json() {
    if (!is_large_) return std::move(bytes_);
    add_deflated("", Z_FINISH);
    return '"' + js::algorithms::to_base64(std::exchange(bytes_, {})) + '"';
  }

 private:
  void add_deflated(std::string_view text, int flush) {
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
    stream_.avail_in = text.size();
    std::array<char, 16384> chunk{};
    for (stream_.avail_out = 0; stream_.avail_out == 0;) {
      stream_.next_out = reinterpret_cast<Bytef*>(chunk.data());
      stream_.avail_out = chunk.size();
      deflate(&stream_, flush);
      bytes_.append(chunk.data(), chunk.size() - stream_.avail_out);
    }
  }

  z_stream stream_{};
  bool is_large_ = false;
  std::string bytes_;
};

}  // namespace

std::string viewer_page(std::string_view document_json) {
  return viewer_page([document_json](const WriteText& write) { write(document_json); });
}

std::string viewer_page(const TextStream& document_json) {
  EmbeddedDocument document;
  document_json([&document](std::string_view piece) { document.add(piece); });
  const std::string json = document.take_json();
  constexpr std::string_view gap = "@DOCUMENT@";
  const std::string_view shell = embedded_file("app/viewer.html");
  const std::size_t gap_start = shell.find(gap);

  std::string page(shell.substr(0, gap_start));
  page.reserve(shell.size() + json.size());
  // In JSON a '<' can only be inside a string, and without one no text can end the script element.
  for (const char character : json) {
    if (character == '<') {
      page += "\\u003c";
    } else {
      page += character;
    }
  }
  page += shell.substr(gap_start + gap.size());
  return page;
}

}  // namespace phaseloop::app
