#include "core/schedule/token.hpp"

#include <gmock/gmock.h>

#include <random>

namespace phaseloop {
namespace {

Token sample_token() {
  return {.host = "node24",
          .schedule = {{.point = {PointKind::timer_set, 2}, .amount = 1},
                       {.point = {PointKind::timers_phase, 1}, .amount = -4}},
          .order_digest = 12345,
          .cost_version = 1};
}

// Users store tokens, so this text must open in every later release.
TEST(Token, KeepsItsFormat) {
  EXPECT_EQ(encode_token(sample_token()), "v1c1-node24-s2p1.t1m4-09ixr6o");
  EXPECT_EQ(decode_token("v1c1-node24-s2p1.t1m4-09ixr6o"), sample_token());
}

TEST(Token, RandomOnesComeBackWholeAndAreShellSafe) {
  std::mt19937 random(1);
  const std::string_view kinds = "steiwcrkfaboq";
  for (int round = 0; round < 500; ++round) {
    Token token{.host = "chromium", .order_digest = short_digest(random())};
    for (std::uint32_t ordinal = 1; random() % 4 != 0; ordinal += 1 + (random() % 1000)) {
      token.schedule.push_back({.point = {static_cast<PointKind>(kinds[random() % kinds.size()]), ordinal},
                                .amount = static_cast<std::int64_t>(random() % 200) - 100});
    }
    const std::string text = encode_token(token);
    ASSERT_THAT(text, testing::MatchesRegex("[a-z0-9.-]+"));
    ASSERT_EQ(decode_token(text), token);
  }
}

TEST(Token, IsRefusedWhenCutShortOrChangedInAnyPlace) {
  const std::string whole = encode_token(sample_token());
  for (std::size_t at = 0; at < whole.size(); ++at) {
    EXPECT_FALSE(decode_token(whole.substr(0, at))) << at;
    std::string changed = whole;
    changed[at] = changed[at] == '3' ? '4' : '3';
    EXPECT_FALSE(decode_token(changed)) << changed;
  }
}

TEST(Token, SaysWhenItIsFromANewerRelease) {
  Token newer = sample_token();
  newer.cost_version = cost_table_version + 1;
  EXPECT_THAT(decode_token(encode_token(newer)).error(), testing::HasSubstr("newer release"));
  EXPECT_THAT(decode_token("v9-anything").error(), testing::HasSubstr("newer release"));
}

}  // namespace
}  // namespace phaseloop
