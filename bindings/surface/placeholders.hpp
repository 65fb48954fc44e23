#pragma once

// A placeholder has the name and the type of something that the real host has and phaseloop lacks. So a feature test
// takes the branch that it would take there, and only using the thing is refused.

#include "bindings/engine/realm.hpp"
#include "bindings/surface/recorded.hpp"

namespace phaseloop::js {

void define_placeholder(const Value& object, const RecordedMember& member);

// Makes a method undefined for scripts, but not for our own modules.
void hide_from_scripts(const Value& object, JSAtom name, const Value& method);

// A property's name, as QuickJS takes it.
class Atom {
 public:
  Atom(JSContext* ctx, std::string_view name) : ctx_(ctx), atom_(JS_NewAtomLen(ctx, name.data(), name.size())) {
    if (atom_ == JS_ATOM_NULL) throw Thrown{};
  }
  Atom(const Atom&) = delete;
  Atom& operator=(const Atom&) = delete;
  ~Atom() { JS_FreeAtom(ctx_, atom_); }

  [[nodiscard]] JSAtom get() const { return atom_; }

 private:
  JSContext* ctx_;
  JSAtom atom_;
};

Value prototype_of(const Value& object);
bool has_member(const Value& object, JSAtom name);

// Reads an own property without calling its getter. An accessor gives `undefined`.
std::optional<Value> own_value(const Value& object, JSAtom name);

}  // namespace phaseloop::js
