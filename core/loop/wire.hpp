#pragma once

// Values as bytes, for this process and its own forks, which share one memory layout.

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace phaseloop {

class WireWriter {
 public:
  template <typename... Fields>
  void operator()(const Fields&... fields) {
    (put(fields), ...);
  }
  std::string take() { return std::move(bytes_); }

 private:
  template <typename Field>
  void put(const Field& field) {
    if constexpr (std::is_trivially_copyable_v<Field>) {
      bytes_.append(reinterpret_cast<const char*>(&field), sizeof field);
    } else if constexpr (std::is_same_v<Field, std::string>) {
      put(field.size());
      bytes_ += field;
    } else if constexpr (requires { field.size(); }) {
      put(field.size());
      for (const auto& element : field) put(element);
    } else {
      wire_fields(*this, const_cast<Field&>(field));
    }
  }

  std::string bytes_;
};

class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : bytes_(bytes) {}

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (get(fields), ...);
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(taken.size());
    return taken;
  }

  std::size_t take_size() {
    std::size_t size = 0;
    get(size);
    return size;
  }

  template <typename Field>
  void get(Field& field) {
    if constexpr (std::is_trivially_copyable_v<Field>) {
      const std::string_view taken = take(sizeof field);
      std::memcpy(static_cast<void*>(&field), taken.data(), taken.size());
    } else if constexpr (std::is_same_v<Field, std::string>) {
      field = take(take_size());
    } else if constexpr (requires { field.size(); }) {
      field.resize(take_size());
      for (auto& element : field) get(element);
    } else {
      wire_fields(*this, field);
    }
  }

  std::string_view bytes_;
};

// A struct that is not trivially copyable lists its fields in `void wire_fields(auto& wire, Struct& value)`.
template <typename Message>
std::string to_wire(const Message& message) {
  WireWriter writer;
  writer(message);
  return writer.take();
}

template <typename Message>
Message from_wire(std::string_view bytes) {
  Message message{};
  WireReader reader(bytes);
  reader(message);
  return message;
}

}  // namespace phaseloop
