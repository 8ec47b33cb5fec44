#include "tools/report/output.h"

#include <algorithm>
#include <iostream>

#include "absl/strings/str_split.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/json_output.h"
#include "tools/cli/outputs.h"
#include "tools/language/unicode.h"

namespace qiyuan::report {
namespace {

constexpr double kMaxRating = 100'000;

absl::StatusOr<std::string> ParseKind(absl::string_view word) {
  const std::vector<std::string> kinds(std::begin(kSheetKinds), std::end(kSheetKinds));
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(word, "table", kinds));
  return kinds[index];
}

template <typename Target, typename Parse>
Flag Parsed(const char* name, const char* value, const char* help, Target& target, Parse parse) {
  return Flag::Value(name, value, help, [&target, parse](const std::string& word) {
    QIYUAN_ASSIGN_OR_RETURN(target, parse(word));
    return absl::OkStatus();
  });
}

absl::StatusOr<std::vector<std::string>> ParseKinds(const std::string& words) {
  std::vector<std::string> kinds;
  for (const absl::string_view word : absl::StrSplit(words, ',')) {
    QIYUAN_ASSIGN_OR_RETURN(kinds.emplace_back(), ParseKind(word));
  }
  return kinds;
}

absl::StatusOr<double> ParseRating(const std::string& word) {
  return ParseNumber(word, "a rating", -kMaxRating, kMaxRating);
}

absl::Status PrintCsv(const Document& document, const std::string& kind) {
  const auto sheet = std::find_if(document.sheets.rbegin(), document.sheets.rend(),
                                  [&](const Sheet& one) { return one.kind == kind; });
  if (sheet == document.sheets.rend()) return BadInput("this report has no ", kind);
  std::cout << CsvText(*sheet);
  return absl::OkStatus();
}

void PrintText(const Document& document, const std::vector<std::string>& kinds) {
  std::cout << Printable(document.title) << '\n';
  for (const Sheet& sheet : document.sheets) {
    if (std::count(kinds.begin(), kinds.end(), sheet.kind) == 0) continue;
    std::cout << '\n' << TerminalText(sheet);
  }
  std::vector<std::string> notes = document.notes;
  if (std::count(kinds.begin(), kinds.end(), "ratings") == 0) {
    for (const std::string& note : document.ratings.notes) std::erase(notes, note);
  }
  if (!notes.empty()) std::cout << '\n';
  for (const std::string& note : notes) std::cout << Printable(note) << '\n';
}

}  // namespace

std::vector<Flag> Output::Flags() {
  return {
      Parsed("show", "TABLE,...",
             "of standings, crosstable, ratings, pairings, slips, teams,\nboards, changes and "
             "entrants",
             shown, ParseKinds),
      Parsed("csv", "TABLE", "print that table as CSV", csv, ParseKind),
      Flag::Switch("json", "print every table in one JSON object", json),
      Flag::Text("html", "FILE", "also write every table and chart as one page", html_file),
      Flag::Text("xlsx", "FILE", "also write every table as a workbook", xlsx_file),
      Flag::Text("print", "FILE", "also write the tables shown as a page for A4", print_file),
      Flag::Text("anchor", "NAME", "fix this player's rating, and give grades", scale.anchor),
      Parsed("rating", "R", "the anchor's rating, or else the mean (0)", scale.rating, ParseRating),
      Parsed("base", "R", "where 10 kyu begins (the anchor's rating)", scale.base, ParseRating),
      Parsed("cap", "GRADE", "the highest grade to award, such as 6d", scale.cap,
             rating::ParseGrade),
      Flag::Switch("first-move", "fit the worth of moving first too", first_move),
  };
}

bool Output::ShowsRatings() const {
  return json || !html_file.empty() || !xlsx_file.empty() || csv == "ratings" ||
         std::count(shown.begin(), shown.end(), "ratings") > 0;
}

absl::Status Output::Check() const {
  if (json && !csv.empty()) return BadInput("give either --json or --csv");
  if (scale.anchor.empty() && (scale.base || scale.cap != rating::kHighestGrade)) {
    return BadInput("grades need --anchor NAME");
  }
  QIYUAN_RETURN_IF_ERROR(CheckDistinctFiles({html_file, xlsx_file, print_file}));
  for (const std::string& page : {html_file, print_file}) {
    if (!page.empty()) QIYUAN_RETURN_IF_ERROR(CheckPageOutput(page));
  }
  return xlsx_file.empty() ? absl::OkStatus() : CheckWorkbookOutput(xlsx_file);
}

absl::Status Output::Write(const Document& english) const {
  const Document document = InLanguage(english, CommandLanguage());
  if (!html_file.empty())
    QIYUAN_RETURN_IF_ERROR(io::WriteAtomically(html_file, HtmlText(document)));
  if (!print_file.empty()) {
    QIYUAN_RETURN_IF_ERROR(
        io::WriteAtomically(print_file, PrintedPage(english, CommandLanguage(), shown)));
  }
  if (!xlsx_file.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, XlsxBytes(document));
    QIYUAN_RETURN_IF_ERROR(io::WriteAtomically(xlsx_file, bytes));
  }
  if (!csv.empty()) return PrintCsv(document, csv);
  if (json) {
    PrintJson(DocumentJson(english));
  } else {
    PrintText(document, shown);
  }
  return absl::OkStatus();
}

std::string PrintedPage(Document document, Language language, std::vector<std::string> kinds) {
  if (std::ranges::count(kinds, "pairings") > 0) kinds.emplace_back("slips");
  if (!kinds.empty() && std::ranges::count(kinds, "ratings") == 0) document.notes.clear();
  return HtmlText(InLanguage(std::move(document), language, kinds));
}

}  // namespace qiyuan::report
