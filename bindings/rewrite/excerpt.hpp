#pragma once

// The parser is interpreted, and takes a second for 200 KB. So it gets an excerpt: the words that matter, the
// statements around them, and a comment in place of each stretch between. An excerpt parses as the source does.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace phaseloop::js {

// How much an excerpt must show of the code at a word.
enum class Need : std::uint8_t {
  nothing,
  // The word, the heads of all that encloses it, and the first and last statement of each block on the way.
  word,
  // Also all that follows the word, to the end of the next pair of braces or of its statement.
  construct,
  // Also the whole of the block that it stands in.
  block,
};

struct WordInSource {
  std::string_view text;
  // The source from the end of the word.
  std::string_view rest;
  // Whether it is somewhere inside an async function. This may be true wrongly.
  bool in_async = false;
};

class Excerpt {
 public:
  using Judge = std::function<Need(const WordInSource&)>;

  // Empty if the lexer cannot follow the source, which must outlive the excerpt.
  static std::optional<Excerpt> of(std::string_view source, const Judge& judge);

  // Whether any word was needed.
  [[nodiscard]] bool has_matter() const { return has_matter_; }
  [[nodiscard]] std::string text() const;
  // Puts what was left out back into an edited `text()`.
  [[nodiscard]] std::string restore(std::string_view edited) const;

 private:
  Excerpt(std::string_view source, std::vector<std::string_view> cuts, bool has_matter)
      : source_(source), cuts_(std::move(cuts)), has_matter_(has_matter) {}

  std::string_view source_;
  // Parts of the source, in order.
  std::vector<std::string_view> cuts_;
  bool has_matter_;
};

}  // namespace phaseloop::js
