#include "app/viewer/page.hpp"

#include <openssl/evp.h>
#include <zlib.h>

#include <new>
#include <vector>

#include "app/cli/embedded_files.hpp"

namespace phaseloop::app {
namespace {

// Past this size, a browser inflates a document sooner than it reads it as HTML.
constexpr std::size_t largest_plain_document = std::size_t{2} << 20U;

// A JSON string: the text deflated, in base64.
std::string packed_document(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::vector<Bytef> bytes(size);
  if (compress2(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(), Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  std::string base64((size + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(base64.data()), bytes.data(), static_cast<int>(size));
  return '"' + base64 + '"';
}

}  // namespace

std::string viewer_page(std::string_view document_json) {
  std::string packed;
  if (document_json.size() > largest_plain_document) document_json = packed = packed_document(document_json);
  constexpr std::string_view gap = "@DOCUMENT@";
  const std::string_view shell = embedded_file("app/viewer.html");
  const std::size_t gap_start = shell.find(gap);

  std::string page(shell.substr(0, gap_start));
  page.reserve(shell.size() + document_json.size());
  // In JSON a '<' can only be inside a string, and without one no text can end the script element.
  for (const char character : document_json) {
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
