#include "app/viewer/page.hpp"

#include "app/embedded_files.hpp"

namespace phaseloop::app {

std::string viewer_page(std::string_view document_json) {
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
