#include "core/schedule/token.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <ranges>
#include <set>
#include <vector>

#include "core/loop/hash.hpp"

namespace phaseloop {
namespace {

constexpr int token_format_version = 1;
constexpr int token_base = 36;
constexpr std::size_t digest_digits = 4;
constexpr std::size_t checksum_digits = 3;
// About 25 days, the longest that a timer can wait.
constexpr std::uint32_t largest_amount = 2'147'483'647;

constexpr std::uint32_t values_of(std::size_t digits) { return digits == 0 ? 1 : token_base * values_of(digits - 1); }

std::string fixed_digits(std::uint64_t value, std::size_t digits) {
  std::array<char, 8> buffer{};
  char* end = std::to_chars(buffer.begin(), buffer.end(), value % values_of(digits), token_base).ptr;
  const std::string text(buffer.data(), end);
  return std::string(digits - text.size(), '0') + text;
}

// Takes a letter and the number after it off the front of `text`.
std::optional<std::pair<char, std::uint32_t>> take_field(std::string_view& text) {
  if (text.size() < 2) return std::nullopt;
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), number);
  if (error != std::errc{}) return std::nullopt;
  const char letter = text.front();
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return std::pair(letter, number);
}

std::optional<Departure> parse_departure(std::string_view text) {
  const auto point = take_field(text);
  const auto amount = take_field(text);
  if (!point || !amount || !text.empty() || !is_point_kind(point->first) || point->second == 0 ||
      amount->second > largest_amount || (amount->first != 'p' && amount->first != 'm')) {
    return std::nullopt;
  }
  const std::int64_t size = amount->second;
  return Departure{.point = {.kind = static_cast<PointKind>(point->first), .ordinal = point->second},
                   .amount = amount->first == 'm' ? -size : size};
}

std::optional<Schedule> parse_schedule(std::string_view text) {
  Schedule schedule;
  if (text == "0") return schedule;
  std::set<Point> named;
  for (const auto piece : std::views::split(text, '.')) {
    const auto departure = parse_departure(std::string_view(piece));
    if (!departure || !named.insert(departure->point).second) return std::nullopt;
    schedule.push_back(*departure);
  }
  return schedule.empty() ? std::nullopt : std::optional(schedule);
}

}  // namespace

std::string checksum_of(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char character : text) hash = fold_hash(hash, static_cast<unsigned char>(character));
  return fixed_digits(hash, checksum_digits);
}

std::uint32_t short_digest(std::uint64_t order_digest) {
  return static_cast<std::uint32_t>(order_digest % values_of(digest_digits));
}

std::string encode_token(const Token& token) {
  std::string text =
      "v" + std::to_string(token_format_version) + "c" + std::to_string(token.cost_version) + "-" + token.host + "-";
  for (const Departure& departure : token.schedule) {
    if (&departure != token.schedule.data()) text += '.';
    text += static_cast<char>(departure.point.kind) + std::to_string(departure.point.ordinal);
    text += (departure.amount < 0 ? 'm' : 'p') + std::to_string(std::abs(departure.amount));
  }
  text += token.schedule.empty() ? "0-" : "-";
  text += fixed_digits(token.order_digest, digest_digits);
  return text + checksum_of(text);
}

std::expected<Token, std::string> decode_token(std::string_view text) {
  std::string_view rest = text;
  const auto format = take_field(rest);
  if (format && format->first == 'h') return std::unexpected("it is for phaseloop hunt --schedule");
  if (!format || format->first != 'v')
    return std::unexpected("it is not a schedule token; those look like v1c2-node24-…");
  if (format->second > token_format_version) return std::unexpected("it was made by a newer release of phaseloop");

  const std::unexpected<std::string> damaged("it is damaged or cut short; copy it again, whole");
  const auto costs = take_field(rest);
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(rest, '-')) parts.emplace_back(part);
  if (format->second == 0 || !costs || costs->first != 'c' || costs->second == 0 || parts.size() != 4 ||
      !parts[0].empty() || parts[3].size() != digest_digits + checksum_digits ||
      !text.ends_with(checksum_of(text.substr(0, text.size() - checksum_digits)))) {
    return damaged;
  }
  if (costs->second > cost_table_version) return std::unexpected("it was made by a newer release of phaseloop");

  Token token{.host = std::string(parts[1]), .cost_version = static_cast<int>(costs->second)};
  const auto schedule = parse_schedule(parts[2]);
  const char* digest_end = parts[3].data() + digest_digits;
  const auto digest = std::from_chars(digest_end - digest_digits, digest_end, token.order_digest, token_base);
  if (!schedule || digest.ptr != digest_end) return damaged;
  token.schedule = *schedule;
  return token;
}

}  // namespace phaseloop
