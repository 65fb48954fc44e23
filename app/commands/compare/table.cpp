#include "app/commands/compare/table.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "app/commands/compare/likeness.hpp"

namespace phaseloop::app {
namespace {

constexpr std::size_t most_rows = 40;
constexpr std::size_t rows_before_mark = 4;
constexpr std::size_t rows_after_mark = 10;
constexpr std::size_t marker_width = 2;
constexpr std::size_t column_gap = 2;

std::vector<std::string> cells_of(const Outcome& outcome, bool failed) {
  std::vector<std::string> cells;
  for (const std::string_view line : split_lines(outcome.out)) cells.push_back(escape_controls(line));
  if (failed) {
    cells.emplace_back("(fails)");
  } else if (!outcome.exit_code) {
    cells.emplace_back("(cut off)");
  } else if (*outcome.exit_code != 0) {
    cells.push_back(std::format("(exit code {})", *outcome.exit_code));
  } else if (cells.empty()) {
    cells.emplace_back("(no output)");
  }
  return cells;
}

std::string frequency_of(const ComparedHost& host, bool typical) {
  if (host.lacks) return "lacks " + escape_controls(*host.lacks);
  if (!typical) return "sometimes";
  const std::size_t count = host.found.orders.size();
  if (count == 1) return host.found.complete() ? "always" : "typically";
  return std::format("typically, of {}{} orders", count, host.found.complete() ? "" : "+");
}

std::string names_of(const Comparison& comparison, const std::vector<std::size_t>& group) {
  constexpr std::string_view node = "Node ";
  std::string names;
  bool follows_node = false;
  for (const std::size_t host : group) {
    std::string_view label = comparison.hosts[host].label;
    const bool is_node = label.starts_with(node);
    if (std::exchange(follows_node, is_node) && is_node) label.remove_prefix(node.size());
    names.append(names.empty() ? "" : ", ").append(label);
  }
  return names;
}

void add_columns(std::vector<Column>& columns, const Comparison& comparison, const std::vector<std::size_t>& group) {
  const ComparedHost& host = comparison.hosts[group.front()];
  // By the order's index among those of the group's first host.
  std::map<std::size_t, std::optional<std::size_t>> marks{{0, std::nullopt}};
  for (const Difference& difference : comparison.differences) {
    if (difference.relation == Relation::lacks) continue;
    for (const OrderIndex at : {difference.first, difference.second}) {
      if (!std::ranges::contains(group, at.host)) continue;
      auto& mark = marks[closest_to(comparison.order_at(at).outcome, host.found).order];
      mark = mark.value_or(difference.line);
    }
  }
  for (const auto& [order, mark] : marks) {
    Column column{.hosts = order == 0 ? names_of(comparison, group) : "",
                  .frequency = frequency_of(host, order == 0),
                  .cells = cells_of(host.found.orders[order].outcome, host.lacks.has_value()),
                  .marked = mark};
    if (mark == column.cells.size()) column.cells.emplace_back("(ends)");
    columns.push_back(std::move(column));
  }
}

std::size_t height_of(const std::vector<Column>& columns) {
  std::size_t height = 0;
  for (const Column& column : columns) height = std::max(height, column.cells.size());
  return height;
}

std::set<std::size_t> rows_worth_showing(const std::vector<Column>& columns) {
  std::set<std::size_t> rows;
  for (const Column& column : columns) {
    const std::size_t mark = column.marked.value_or(0);
    for (std::size_t row = mark - std::min(mark, rows_before_mark); row <= mark + rows_after_mark; ++row)
      rows.insert(row);
  }
  return rows;
}

void keep_rows(Column& column, const std::set<std::size_t>& rows) {
  const Column whole = std::exchange(column, {.hosts = column.hosts, .frequency = column.frequency});
  std::size_t next = 0;
  const auto skip_to = [&](std::size_t row) {
    if (row > next) column.cells.push_back("(" + count_of(row - next, "line") + ")");
  };
  for (const std::size_t row : rows) {
    if (row >= whole.cells.size()) break;
    skip_to(row);
    if (whole.marked == row) column.marked = column.cells.size();
    column.cells.push_back(whole.cells[row]);
    next = row + 1;
  }
  skip_to(whole.cells.size());
}

std::size_t width_of(const Column& column) {
  std::size_t width = std::max(display_width(column.hosts), display_width(column.frequency));
  for (const std::string& cell : column.cells) width = std::max(width, display_width(cell));
  return marker_width + width + column_gap;
}

// Piles up the lines of a table whose cells are styled, and so cannot be measured afterwards.
class Rows {
 public:
  void add(std::size_t row, std::size_t left, const std::string& plain, const std::string& styled) {
    if (plain.find_first_not_of(' ') == std::string::npos) return;
    lines_.resize(std::max(lines_.size(), row + 1));
    Line& line = lines_[row];
    line.text.append(left - line.width, ' ').append(styled);
    line.width = left + display_width(plain);
  }

  [[nodiscard]] std::size_t size() const { return lines_.size(); }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (const Line& line : lines_) text += line.text + "\n";
    return text;
  }

 private:
  struct Line {
    std::string text;
    std::size_t width = 0;
  };
  std::vector<Line> lines_;
};

void add_column(Rows& rows, const Column& column, std::size_t row, std::size_t left, const Terminal& terminal) {
  rows.add(row++, left + marker_width, column.hosts, terminal.bold(column.hosts));
  rows.add(row++, left + marker_width, column.frequency, terminal.dim(column.frequency));
  for (std::size_t cell = 0; cell < column.cells.size(); ++cell) {
    const bool marked = column.marked == cell;
    const std::string text = (marked ? "> " : "  ") + column.cells[cell];
    rows.add(row++, left, text, marked ? terminal.yellow(text) : text);
  }
}

}  // namespace

std::vector<Column> columns_of(const Comparison& comparison, bool whole) {
  std::vector<Column> columns;
  for (const auto& group : comparison.groups) add_columns(columns, comparison, group);
  if (whole || height_of(columns) <= most_rows) return columns;
  const std::set<std::size_t> rows = rows_worth_showing(columns);
  for (Column& column : columns) keep_rows(column, rows);
  return columns;
}

std::string terminal_table(const std::vector<Column>& columns, const Terminal& terminal) {
  std::size_t width = 0;
  for (const Column& column : columns) width += width_of(column);
  const bool stacked = width - column_gap > terminal.width;
  Rows rows;
  for (std::size_t left = 0; const Column& column : columns) {
    // A stacked column without a heading has its blank line already.
    const std::size_t below = rows.size() + (rows.size() == 0 || column.hosts.empty() ? 0 : 1);
    add_column(rows, column, stacked ? below : 0, left, terminal);
    if (!stacked) left += width_of(column);
  }
  return rows.text();
}

std::string markdown_table(const std::vector<Column>& columns) {
  std::string text = "|";
  std::string rule = "|";
  for (std::string_view hosts; const Column& column : columns) {
    if (!column.hosts.empty()) hosts = column.hosts;
    text += std::format(" {} ({}) |", hosts, escape_markdown(column.frequency));
    rule += "---|";
  }
  text += "\n" + rule + "\n";
  for (std::size_t row = 0; row < height_of(columns); ++row) {
    text += "|";
    for (const Column& column : columns) {
      const std::string cell = row < column.cells.size() ? escape_markdown(column.cells[row]) : "";
      text += column.marked == row ? std::format(" <b>{}</b> |", cell) : std::format(" {} |", cell);
    }
    text += "\n";
  }
  return text;
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<>|~&$").contains(c)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace phaseloop::app
