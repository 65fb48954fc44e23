#pragma once

// The names that the real hosts have, which `./dev surface` records in recorded.tsv.
//
// A line has an owner, the hosts that it is true of, and entries. An owner is a path such as `globalThis`,
// `Blob.prototype` or `node:fs.constants`; `worker` is a worker's global object, and `elements` has each tag's class.
// An entry is a member's name, a `Kind` and a detail. The member `^` is the owner's prototype.

#include <optional>
#include <span>
#include <string_view>

#include "bindings/releases/host_profile.hpp"

namespace phaseloop::js {

struct RecordedMember {
  enum class Kind : char {
    // For these three the detail is the owner that has the value's own members, if any.
    function = '(',
    object = ':',
    changing_object = '>',
    // The detail is JSON, or `undefined`: the value itself, or an empty one of its type.
    constant = '=',
    changing_value = '?',
    event_handler = '*',
    // The detail is the attribute that an element's property stands for.
    text_attribute = '@',
    nullable_attribute = '#',
    flag_attribute = '!',
  };

  std::string_view owner;
  std::string_view name;
  Kind kind;
  std::string_view detail;
};

// Sorted by name.
std::span<const RecordedMember> recorded_members(const HostProfile& host, std::string_view owner);

std::optional<RecordedMember> find_own_member(const HostProfile& host, std::string_view owner, std::string_view name);
// Looks in the owner's prototypes too.
std::optional<RecordedMember> find_member(const HostProfile& host, std::string_view owner, std::string_view name);

// What `owner` has only in other releases of Node, or only in other browsers.
std::span<const RecordedMember> members_elsewhere(const HostProfile& host, std::string_view owner);

}  // namespace phaseloop::js
