#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>

#include "app/cli/json.hpp"
#include "app/cli/text_stream.hpp"

namespace phaseloop::app {

// Writes what `dump_json` would, without a tree of values, which takes ten times the memory of its text.
class JsonWriter {
 public:
  explicit JsonWriter(const WriteText& write) : write_(write) {}

  template <typename Value>
  void value(const Value& value) {
    if constexpr (std::convertible_to<Value, std::string_view> && !std::same_as<Value, Json>) {
      string(value);
    } else if constexpr (std::integral<Value> && !std::same_as<Value, bool>) {
      token(std::to_string(value));
    } else {
      tree(value);
    }
  }

  void object(const auto& write_members) {
    open('{');
    write_members();
    close('}');
  }
  void array(const auto& write_items) {
    open('[');
    write_items();
    close(']');
  }
  void array(const auto& items, const auto& write_item) {
    array([&] {
      for (const auto& item : items) write_item(item);
    });
  }

  // Within an object.
  JsonWriter& key(std::string_view name);
  void member(std::string_view name, const auto& content) { key(name).value(content); }
  void members_of(const Json& object);

  void flush();

 private:
  void tree(const Json& value);
  void string(std::string_view text);
  void token(std::string_view text);
  void open(char bracket);
  void close(char bracket);
  void append(std::string_view text);

  const WriteText& write_;
  std::string pending_;
  bool needs_comma_ = false;
};

TextStream json_object_stream(std::function<void(JsonWriter&)> write_members);

// `object` and a line end.
TextStream json_line(Json object);

}  // namespace phaseloop::app
