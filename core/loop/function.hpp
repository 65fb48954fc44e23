#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace phaseloop {

template <typename Signature>
class Function;

// What this project needs of std::move_only_function, which libc++ lacks.
template <typename Returned, typename... Arguments>
class Function<Returned(Arguments...)> {
 public:
  Function() = default;
  Function(std::nullptr_t) {}

  template <typename Callable>
    requires(!std::is_same_v<Callable, Function> && std::is_invocable_r_v<Returned, Callable&, Arguments...>)
  Function(Callable callable) {
    // A null pointer, or an empty function of another type.
    if constexpr (std::is_pointer_v<Callable> || requires { callable.swap(callable); }) {
      if (callable == nullptr) return;
    }
    if constexpr (fits<Callable>) {
      hold(std::move(callable));
    } else {
      hold([boxed = std::make_unique<Callable>(std::move(callable))](Arguments&&... arguments) {
        return std::invoke_r<Returned>(*boxed, std::forward<Arguments>(arguments)...);
      });
    }
  }

  Function(Function&& other) noexcept { take(other); }
  Function& operator=(Function other) noexcept {
    // What the old callable owns may look at this function as it goes.
    const Function old(std::move(*this));
    take(other);
    return *this;
  }
  ~Function() {
    if (methods_ != nullptr) methods_->destroy(storage_.data());
  }

  Returned operator()(Arguments... arguments) {
    return methods_->call(storage_.data(), std::forward<Arguments>(arguments)...);
  }
  explicit operator bool() const { return methods_ != nullptr; }
  bool operator==(std::nullptr_t) const { return methods_ == nullptr; }
  void swap(Function& other) noexcept { std::swap(*this, other); }

 private:
  using Storage = std::array<void*, 3>;

  struct Methods {
    Returned (*call)(void*, Arguments&&...);
    void (*move)(void* from, void* to);
    void (*destroy)(void*);
  };

  template <typename Callable>
  static constexpr bool fits = sizeof(Callable) <= sizeof(Storage) && alignof(Callable) <= alignof(Storage) &&
                               std::is_nothrow_move_constructible_v<Callable>;

  template <typename Callable>
  static constexpr Methods methods_for{
      [](void* held, Arguments&&... arguments) {
        return std::invoke_r<Returned>(*static_cast<Callable*>(held), std::forward<Arguments>(arguments)...);
      },
      [](void* from, void* to) {
        new (to) Callable(std::move(*static_cast<Callable*>(from)));
        std::destroy_at(static_cast<Callable*>(from));
      },
      [](void* held) { std::destroy_at(static_cast<Callable*>(held)); },
  };

  template <typename Callable>
  void hold(Callable callable) {
    new (storage_.data()) Callable(std::move(callable));
    methods_ = &methods_for<Callable>;
  }

  void take(Function& other) noexcept {
    methods_ = std::exchange(other.methods_, nullptr);
    if (methods_ != nullptr) methods_->move(other.storage_.data(), storage_.data());
  }

  Storage storage_{};
  const Methods* methods_ = nullptr;
};

}  // namespace phaseloop
