#include "app/cli/json_writer.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace phaseloop::app {
namespace {

constexpr std::size_t json_piece_bytes = std::size_t{64} << 10U;

bool needs_no_escape(char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; }

// The first piece of `text`, with the up to three bytes that end its last UTF-8 character.
std::string_view first_piece_of(std::string_view text) {
  std::size_t size = json_piece_bytes;
  while (size < std::min(text.size(), json_piece_bytes + 3) && (static_cast<unsigned char>(text[size]) >> 6U) == 2) {
    ++size;
  }
  return text.substr(0, size);
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  pending_ += ':';
  needs_comma_ = false;
  return *this;
}

void JsonWriter::members_of(const Json& object) {
  for (const auto& [name, content] : object.items()) member(name, content);
}

void JsonWriter::flush() {
  write_(pending_);
  pending_.clear();
}

void JsonWriter::tree(const Json& value) {
  if (value.is_object()) {
    object([&] { members_of(value); });
  } else if (value.is_array()) {
    array(value, [this](const Json& item) { tree(item); });
  } else if (value.is_string()) {
    string(value.get_ref<const std::string&>());
  } else {
    token(dump_json(value));
  }
}

void JsonWriter::string(std::string_view text) {
  token("\"");
  while (!text.empty()) {
    const std::string_view piece = first_piece_of(text);
    text.remove_prefix(piece.size());
    if (std::ranges::all_of(piece, needs_no_escape)) {
      append(piece);
    } else {
      const std::string quoted = dump_json(piece);
      append(std::string_view(quoted).substr(1, quoted.size() - 2));
    }
  }
  pending_ += '"';
}

void JsonWriter::token(std::string_view text) {
  if (std::exchange(needs_comma_, true)) pending_ += ',';
  append(text);
}

void JsonWriter::open(char bracket) {
  token({&bracket, 1});
  needs_comma_ = false;
}

void JsonWriter::close(char bracket) {
  pending_ += bracket;
  needs_comma_ = true;
}

void JsonWriter::append(std::string_view text) {
  pending_ += text;
  if (pending_.size() >= json_piece_bytes) flush();
}

TextStream json_object_stream(std::function<void(JsonWriter&)> write_members) {
  return [write_members = std::move(write_members)](const WriteText& write) {
    JsonWriter json(write);
    json.object([&] { write_members(json); });
    json.flush();
  };
}

TextStream json_line(Json object) {
  // Functions copy what they capture.
  const auto shared = std::make_shared<const Json>(std::move(object));
  return with_line_end(json_object_stream([shared](JsonWriter& json) { json.members_of(*shared); }));
}

}  // namespace phaseloop::app
