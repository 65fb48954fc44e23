#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace phaseloop::app {

using WriteText = std::function<void(std::string_view piece)>;

// Text that is made piece by piece as it is written, so that no one holds all of it. It refers to what it is made from.
using TextStream = std::function<void(const WriteText& write)>;

inline TextStream stream_of(std::string text) {
  return [text = std::move(text)](const WriteText& write) { write(text); };
}

inline TextStream with_line_end(TextStream text) {
  return [text = std::move(text)](const WriteText& write) {
    text(write);
    write("\n");
  };
}

}  // namespace phaseloop::app
