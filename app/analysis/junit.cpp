#include "app/analysis/junit.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>
#include <utility>

#include "app/cli/json.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

// XML 1.0 cannot hold control characters, U+FFFE, U+FFFF or half a surrogate pair in any form.
std::string xml_text(const std::string& text) {
  auto valid = Json::parse(dump_json(text)).get<std::string>();
  for (const std::string_view forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = valid.find(forbidden, at)) != std::string::npos;) valid.replace(at, 3, "\uFFFD");
  }
  std::string escaped;
  for (const std::string_view line : split_lines(valid)) {
    if (!escaped.empty()) escaped += "&#10;";
    for (const char character : escape_controls(line)) {
      const bool is_markup = std::string_view("&<>\"").contains(character);
      escaped += is_markup ? std::format("&#{};", static_cast<int>(character)) : std::string(1, character);
    }
  }
  return escaped;
}

std::string xml_attribute(std::string_view name, const std::string& value) {
  return value.empty() ? "" : std::format(" {}=\"{}\"", name, xml_text(value));
}

std::string junit_result(const JunitCase& test) {
  static constexpr std::array elements{"", "failure", "error", "skipped"};
  if (test.result == JunitCase::Result::passed) return {};
  const std::string_view element = elements.at(std::to_underlying(test.result));
  const std::string opening = xml_attribute("type", test.type) + xml_attribute("message", test.message);
  if (test.details.empty()) return std::format("<{}{}/>", element, opening);
  return std::format("<{0}{1}>{2}</{0}>", element, opening, xml_text(test.details));
}

std::string junit_counts(std::span<const JunitCase> cases) {
  const auto count = [cases](JunitCase::Result result) {
    return std::ranges::count(cases, result, &JunitCase::result);
  };
  const auto errors = count(JunitCase::Result::error);
  return std::format(R"( tests="{}" failures="{}" skipped="{}")", cases.size(), count(JunitCase::Result::failure),
                     count(JunitCase::Result::skipped)) +
         (errors == 0 ? "" : std::format(R"( errors="{}")", errors));
}

}  // namespace

std::string junit_xml(std::span<const JunitCase> cases) {
  std::string xml =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"phaseloop\"" + junit_counts(cases) + ">\n";
  const auto same_file = [](const JunitCase& first, const JunitCase& second) { return first.file == second.file; };
  for (const auto suite : std::views::chunk_by(cases, same_file)) {
    xml += std::format("  <testsuite name=\"{}\"{}>\n", xml_text(suite.front().file), junit_counts(suite));
    for (const JunitCase& test : suite) {
      xml += std::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", xml_text(test.file),
                         xml_text(test.name), junit_result(test));
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace phaseloop::app
