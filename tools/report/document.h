// What a report says, apart from how it is written out.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "tools/language/language.h"
#include "tools/match/json_lines.h"
#include "tools/rating/list.h"
#include "tools/stats/sprt.h"

namespace qiyuan::report {

// Our own words, which are translated. Names never are.
struct Phrase {
  bool operator==(const Phrase&) const = default;

  std::vector<std::string> parts;
  std::string joint = ", ";
};

// Nothing, a number, or text. Text is never read as markup or as a formula.
using Cell = std::variant<std::monostate, double, std::string, Phrase>;
using Row = std::vector<Cell>;

template <typename Number>
Cell NumberCell(Number number) {
  return static_cast<double>(number);
}
// Rounded for people. An undefined figure leaves the cell empty.
Cell FigureCell(Figure figure, int decimals);
std::string CellText(const Cell& cell);

inline constexpr const char* kSheetKinds[] = {"standings", "crosstable", "ratings",
                                              "pairings",  "slips",      "teams",
                                              "boards",    "changes",    "entrants"};

struct Sheet {
  std::string kind;  // One of kSheetKinds.
  std::string title;
  std::vector<std::string> columns;
  std::vector<Row> rows = {};
};

struct SprtPath {
  struct Point {
    std::int64_t games = 0;
    double llr = 0;
  };

  SprtSettings settings = {};
  std::vector<Point> points = {};
};

// One or two lines on common axes.
struct Curves {
  struct Line {
    std::string name;
    std::vector<std::pair<double, double>> points = {};
  };

  std::string title;
  std::vector<Line> lines;
};

struct Document {
  // Adds its sheet and its notes too.
  void SetRatings(const rating::List& list);

  std::string title = {};
  std::vector<Sheet> sheets = {};
  std::vector<std::string> notes = {};
  rating::List ratings = {};
  std::optional<SprtPath> sprt = {};
  std::vector<Curves> curves = {};  // Only pages show them.
  std::optional<bool> finished = {};
  Language language = Language::kEnglish;
};

// From English. `kinds`, if there are any, chooses among the sheets.
Document InLanguage(Document document, Language language,
                    const std::vector<std::string>& kinds = {});

// Columns stay straight under Chinese, Japanese and Korean names.
std::string TerminalText(const Sheet& sheet);
// With a byte order mark, without which Excel misreads UTF-8.
std::string CsvText(const Sheet& sheet);
// For each kind of sheet, a list of {"title", "rows"}; a row is an object keyed by column.
Json DocumentJson(const Document& document);
// One page that needs no other file and runs no script. Printed, each sheet begins a leaf of A4.
std::string HtmlText(const Document& document);
// A worksheet for each sheet, set up for A4.
absl::StatusOr<std::string> XlsxBytes(const Document& document);
// Whether the file is such a workbook, and no program has saved it since.
bool IsUntouchedXlsx(const std::string& path);

}  // namespace qiyuan::report
