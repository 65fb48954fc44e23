#include "bindings/surface/recorded.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "bindings/engine/embedded.hpp"

namespace phaseloop::js {
namespace {

constexpr std::string_view entry_kinds = "(:>=?*@#!";

struct RecordedLine {
  std::string_view owner;
  std::string_view hosts;
  std::string_view entries;
};

std::string_view take_field(std::string_view& text, char end) {
  const std::string_view field = text.substr(0, text.find(end));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

// The table is sorted and is searched where it lies, since reading it all would add to every start.
std::vector<RecordedLine> lines_about(std::string_view owner) {
  static const std::span bytes =
      std::ranges::lower_bound(embedded_modules(), "bindings/surface/recorded.tsv", {}, &EmbeddedModule::id)->bytecode;
  const std::string_view table(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const auto from_line_at = [table](std::size_t offset) {
    return table.substr(offset == 0 ? 0 : table.find('\n', offset - 1) + 1);
  };
  const auto is_earlier = [&](std::size_t offset) {
    std::string_view rest = from_line_at(offset);
    return !rest.empty() && take_field(rest, '\t') < owner;
  };
  std::string_view rest = from_line_at(*std::ranges::partition_point(std::views::iota(0UZ, table.size()), is_earlier));
  std::vector<RecordedLine> lines;
  while (!rest.empty()) {
    const RecordedLine line{
        .owner = take_field(rest, '\t'), .hosts = take_field(rest, '\t'), .entries = take_field(rest, '\n')};
    if (line.owner != owner) break;
    lines.push_back(line);
  }
  return lines;
}

// The standard names no APIs of its own.
bool is_true_of(const RecordedLine& line, const HostProfile& host) {
  if (host.node) return line.hosts.contains(host.node->name);
  return line.hosts.contains(host.name == "standard" ? std::string_view("chromium") : host.name);
}

RecordedMember take_member(std::string_view owner, std::string_view& entries) {
  const std::string_view entry = take_field(entries, ' ');
  const std::size_t kind = entry.find_first_of(entry_kinds);
  return {.owner = owner,
          .name = entry.substr(0, kind),
          .kind = static_cast<RecordedMember::Kind>(entry[kind]),
          .detail = entry.substr(kind + 1)};
}

struct OwnerRecord {
  std::vector<RecordedMember> here;
  std::vector<RecordedMember> elsewhere;
};

// Read once in a process, not in each run.
const OwnerRecord& record_of(const HostProfile& host, std::string_view owner) {
  static std::unordered_map<std::string, OwnerRecord> records;
  const auto [entry, is_new] = records.try_emplace(std::string(host.name).append(" ").append(owner));
  OwnerRecord& record = entry->second;
  if (!is_new) return record;
  for (RecordedLine line : lines_about(owner)) {
    const bool is_of_kin = host.node ? line.hosts.contains("node") : !line.hosts.starts_with("node");
    std::vector<RecordedMember>& members = is_true_of(line, host) ? record.here : record.elsewhere;
    while (is_of_kin && !line.entries.empty()) members.push_back(take_member(line.owner, line.entries));
  }
  std::ranges::sort(record.here, {}, &RecordedMember::name);
  std::erase_if(record.elsewhere, [&](const RecordedMember& member) {
    return std::ranges::binary_search(record.here, member.name, {}, &RecordedMember::name);
  });
  return record;
}

}  // namespace

std::span<const RecordedMember> recorded_members(const HostProfile& host, std::string_view owner) {
  return record_of(host, owner).here;
}

std::optional<RecordedMember> find_own_member(const HostProfile& host, std::string_view owner, std::string_view name) {
  if (name.empty() || name.find_first_of(entry_kinds) != std::string_view::npos) return std::nullopt;
  for (const RecordedLine& line : lines_about(owner)) {
    if (!is_true_of(line, host)) continue;
    for (auto at = line.entries.find(name); at != std::string_view::npos; at = line.entries.find(name, at + 1)) {
      if (at > 0 && line.entries[at - 1] != ' ') continue;
      std::string_view rest = line.entries.substr(at);
      if (const RecordedMember member = take_member(line.owner, rest); member.name == name) return member;
    }
  }
  return std::nullopt;
}

std::optional<RecordedMember> find_member(const HostProfile& host, std::string_view owner, std::string_view name) {
  while (true) {
    if (const auto member = find_own_member(host, owner, name)) return member;
    const auto parent = find_own_member(host, owner, "^");
    if (!parent) return std::nullopt;
    owner = parent->detail;
  }
}

std::span<const RecordedMember> members_elsewhere(const HostProfile& host, std::string_view owner) {
  return record_of(host, owner).elsewhere;
}

}  // namespace phaseloop::js
