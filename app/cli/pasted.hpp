// Text that comes with no file name to say what it is: from -e, standard input or the playground's editor.
#pragma once

#include <string>
#include <string_view>

namespace phaseloop::app {

struct PastedCode {
  // Without any Markdown around it. Every line keeps its number.
  std::string source;
  // ".ts", ".tsx" or ".html". Empty for JavaScript.
  std::string_view extension;
};

PastedCode understand_pasted(std::string_view text);

}  // namespace phaseloop::app
