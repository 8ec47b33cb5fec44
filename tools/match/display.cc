#include "tools/match/display.h"

#include <algorithm>
#include <iostream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tools/process/system.h"

namespace qiyuan {
namespace {

// A line that wrapped would spoil the count of rows.
constexpr char kWrapOff[] = "\x1b[?7l";
constexpr char kWrapOn[] = "\x1b[?7h";
constexpr char kClearLine[] = "\x1b[2K";
constexpr char kClearBelow[] = "\x1b[J";

}  // namespace

Display::Display(std::ostream& results)
    : results_(results), live_(ErrorTerminalRows().has_value()) {}

void Display::Result(absl::string_view text) { Print(results_, text); }

void Display::Note(absl::string_view text) { Print(std::cerr, text); }

bool Display::Warn(const std::string& warning) {
  if (const std::lock_guard lock(mutex_); !warnings_.insert(warning).second) return false;
  Note("Warning: " + warning);
  return true;
}

void Display::Show(std::string text) {
  const std::lock_guard lock(mutex_);
  if (!live_ || text == shown_) return;
  shown_ = std::move(text);
  Draw(shown_);
}

void Display::Print(std::ostream& stream, absl::string_view text) {
  const std::lock_guard lock(mutex_);
  Draw("");
  stream << absl::StrCat(text, "\n") << std::flush;
  Draw(shown_);
}

void Display::Draw(absl::string_view text) {
  if (rows_drawn_ == 0 && text.empty()) return;
  std::vector<absl::string_view> rows;
  if (!text.empty()) rows = absl::StrSplit(text, '\n');
  const int room = std::max(ErrorTerminalRows().value_or(0) - 1, 1);
  if (std::ssize(rows) > room) rows.erase(rows.begin(), rows.end() - room);

  std::string frame = rows_drawn_ > 0 ? absl::StrCat("\r\x1b[", rows_drawn_, "A") : "";
  frame += kWrapOff;
  for (const absl::string_view row : rows) absl::StrAppend(&frame, kClearLine, row, "\n");
  absl::StrAppend(&frame, kWrapOn, kClearBelow);
  std::cerr << frame << std::flush;
  rows_drawn_ = static_cast<int>(rows.size());
}

}  // namespace qiyuan
