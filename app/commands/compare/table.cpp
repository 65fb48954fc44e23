#include "app/commands/compare/table.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "app/analysis/comparison/account.hpp"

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

Column column_for(const Comparison& comparison, const ComparedOrder& shown) {
  const ComparedHost& host = comparison.hosts[shown.runs.front().host];
  Column column{.hosts = shown.runs.front().order == 0 ? shown.hosts : "",
                .frequency = shown.frequency,
                .cells = cells_of(comparison.order_at(shown.runs.front()).outcome, host.lacks.has_value()),
                .marked = shown.marked};
  if (shown.marked.contains(column.cells.size())) column.cells.emplace_back("(ends)");
  return column;
}

std::size_t height_of(const std::vector<Column>& columns) {
  std::size_t height = 0;
  for (const Column& column : columns) height = std::max(height, column.cells.size());
  return height;
}

std::set<std::size_t> rows_worth_showing(const std::vector<Column>& columns) {
  std::set<std::size_t> rows;
  for (const Column& column : columns) {
    for (const std::size_t mark : column.marked.empty() ? std::set<std::size_t>{0} : column.marked) {
      for (std::size_t row = mark - std::min(mark, rows_before_mark); row <= mark + rows_after_mark; ++row)
        rows.insert(row);
    }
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
    if (whole.marked.contains(row)) column.marked.insert(column.cells.size());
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
    const bool marked = column.marked.contains(cell);
    const std::string text = (marked ? "> " : "  ") + column.cells[cell];
    rows.add(row++, left, text, marked ? terminal.yellow(text) : text);
  }
}

}  // namespace

std::vector<Column> columns_of(const Comparison& comparison, bool whole) {
  std::vector<Column> columns;
  for (const ComparedOrder& shown : orders_to_show(comparison)) columns.push_back(column_for(comparison, shown));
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
      text += column.marked.contains(row) ? std::format(" <b>{}</b> |", cell) : std::format(" {} |", cell);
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
