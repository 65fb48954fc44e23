#pragma once

#include <string>
#include <string_view>

#include "app/cli/text_stream.hpp"

namespace phaseloop::app {

// The viewer as one self-contained HTML file. `document_json` is a PageDocument: see page_format.ts.
std::string viewer_page(std::string_view document_json);
std::string viewer_page(const TextStream& document_json);

}  // namespace phaseloop::app
