#include "tools/cli/outputs.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/io/files.h"
#include "engine/records/reading.h"
#include "rules/common/status.h"
#include "tools/books/text_export.h"
#include "tools/recording/game_files.h"
#include "tools/report/document.h"
#include "tools/review/reports.h"

namespace qiyuan {
namespace {

namespace fs = std::filesystem;
using records::Record;
using records::RecordedMove;

absl::Status Refusal(const std::string& path, absl::string_view cause) {
  return BadInput(path, " is left as it was, since ", cause, "; choose another name, or delete it");
}

absl::Status CheckWritable(const std::string& path) { return io::OutputFile().Open(path); }

absl::Status CheckDerivedOutput(const std::string& path, absl::string_view opening,
                                absl::string_view kind) {
  QIYUAN_RETURN_IF_ERROR(CheckWritable(path));
  if (!HoldsData(path)) return absl::OkStatus();
  std::string head(opening.size(), '\0');
  std::ifstream(io::PathOf(path), std::ios::binary).read(head.data(), std::ssize(head));
  std::ranges::replace(head, '"', '\'');
  if (absl::EqualsIgnoreCase(head, opening)) return absl::OkStatus();
  return Refusal(path, absl::StrCat("it is not ", kind, " that qiyuan wrote"));
}

// A review's own remarks can be made again.
bool KeepsComment(const std::string& old, const std::string& fresh) {
  const std::vector<absl::string_view> lines = absl::StrSplit(old, '\n');
  return std::ranges::all_of(lines, [&](absl::string_view line) {
    return absl::StrContains(fresh, line) || review::IsRemark(line);
  });
}

bool KeepsProperties(const records::Properties& old, const records::Properties& fresh) {
  return std::ranges::all_of(
      old, [&](const records::Property& one) { return std::ranges::count(fresh, one) > 0; });
}

bool KeepsLine(const records::Line& old, const records::Line& fresh);

bool KeepsMove(const RecordedMove& old, const RecordedMove& fresh) {
  const auto is_kept = [&](const records::Line& variation) {
    return review::IsBetterLine(old, variation) ||
           std::ranges::any_of(fresh.variations, [&](const records::Line& line) {
             return KeepsLine(variation, line);
           });
  };
  return old.seat == fresh.seat && old.text == fresh.text && old.position == fresh.position &&
         (!old.score || fresh.score) && (!old.time || old.time == fresh.time) &&
         KeepsComment(old.comment, fresh.comment) && KeepsProperties(old.marks, fresh.marks) &&
         std::ranges::all_of(old.variations, is_kept);
}

bool KeepsLine(const records::Line& old, const records::Line& fresh) {
  return old.size() <= fresh.size() && std::equal(old.begin(), old.end(), fresh.begin(), KeepsMove);
}

bool KeepsGame(const Record& old, const Record& fresh) {
  const auto keeps = [](const std::string& was, const std::string& is) {
    return was.empty() || was == is;
  };
  for (Seat seat = 0; seat < std::ssize(old.names); ++seat) {
    if (!keeps(old.names[seat], fresh.NameOf(seat))) return false;
  }
  const bool keeps_result = !old.result.finished ||
                            (fresh.result.finished && old.result.winners == fresh.result.winners &&
                             old.result.margin == fresh.result.margin);
  return old.spec == fresh.spec && old.start == fresh.start && keeps_result &&
         keeps(old.event, fresh.event) && keeps(old.date, fresh.date) &&
         KeepsComment(old.comment, fresh.comment) && old.unread.empty() &&
         KeepsProperties(old.headers, fresh.headers) && KeepsProperties(old.marks, fresh.marks) &&
         KeepsLine(old.moves, fresh.moves);
}

}  // namespace

bool HoldsData(const std::string& path) {
  std::error_code error;
  return fs::file_size(io::PathOf(path), error) > 0 && !error;
}

absl::Status CheckDistinctFiles(const std::vector<std::string>& paths) {
  std::vector<fs::path> seen;
  for (const std::string& path : paths) {
    std::error_code error;
    if (path.empty() || fs::is_other(io::PathOf(path), error)) continue;
    const fs::path real = fs::weakly_canonical(fs::absolute(io::PathOf(path), error), error);
    if (error) continue;
    const auto is_same = [&](const fs::path& other) {
      return other == real || fs::equivalent(other, real, error);
    };
    if (std::ranges::any_of(seen, is_same)) {
      return BadInput(path, " is named for two purposes, and one would damage the other");
    }
    seen.push_back(real);
  }
  return absl::OkStatus();
}

absl::Status CheckPageOutput(const std::string& path) {
  // Reports and reviews differ only in case and quotes.
  const auto check = [&](Language language) {
    return CheckDerivedOutput(path,
                              absl::StrCat("<!doctype html>\n<html lang='", LanguageTag(language),
                                           "'>\n<meta charset='utf-8'>\n<meta name='viewport'"),
                              "a page");
  };
  return check(Language::kChinese).ok() ? absl::OkStatus() : check(Language::kEnglish);
}

absl::Status CheckWorkbookOutput(const std::string& path) {
  QIYUAN_RETURN_IF_ERROR(CheckWritable(path));
  if (!HoldsData(path) || report::IsUntouchedXlsx(path)) return absl::OkStatus();
  return Refusal(path, "another program has saved it");
}

absl::Status CheckFreshOutput(const std::string& path) {
  return HoldsData(path) ? Refusal(path, "what it holds would be lost") : absl::OkStatus();
}

absl::Status CheckTablesOutput(const std::string& path) {
  return CheckDerivedOutput(path, "qiyuan-tables ", "a file of endgame tables");
}

absl::Status CheckBookOutput(const std::string& path, bool is_text) {
  return CheckDerivedOutput(path, is_text ? kTextBookHead : "qiyuan-book ", "a book");
}

absl::Status CheckRecordOutput(const std::string& path, absl::string_view bytes,
                               const records::Format& format, const std::string& spec) {
  QIYUAN_RETURN_IF_ERROR(CheckWritable(path));
  if (!HoldsData(path)) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const std::string old_bytes, io::ReadBytes(path));
  if (absl::StartsWith(bytes, old_bytes)) return absl::OkStatus();

  // These two name the version that wrote them.
  const bool is_ours = absl::StartsWith(old_bytes, "qiyuan-record ") ||
                       absl::StrContains(old_bytes.substr(0, 40), "]AP[qiyuan:");
  const records::ReadOptions options = {.spec = spec, .format = format.name};
  // A game at a time, since a collection takes many times its size once it is read.
  std::ifstream old_input(io::PathOf(path), std::ios::binary);
  std::istringstream fresh_input{std::string(bytes)};
  records::RecordStream old_games(old_input, options);
  records::RecordStream fresh_games(fresh_input, options);
  std::string rewritten;
  for (std::int64_t number = 1; const auto old = old_games.Next(); ++number) {
    if (!old->ok()) return Refusal(path, "it holds something other than games like this one");
    const auto fresh = fresh_games.Next();
    if (!fresh || !fresh->ok() || !KeepsGame(**old, **fresh))
      return Refusal(path, absl::StrCat("its game ", number, " would be lost or changed"));
    if (is_ours) continue;
    if (number > 1) rewritten += format.separator.value_or("");
    rewritten += records::WriteInFormat(**old, format).value_or("");
  }
  if (is_ours || rewritten == old_bytes) return absl::OkStatus();
  return Refusal(path, "another program wrote it, and it may hold what would not be written again");
}

absl::Status CheckCollectionOutput(const std::string& path, const std::string& spec) {
  QIYUAN_RETURN_IF_ERROR(CheckWritable(path));
  if (!HoldsData(path)) return absl::OkStatus();
  const auto name = [](const std::string& text) { return text.substr(0, text.find(':')); };
  const absl::StatusOr<Record> first = LoadGame(path, {.spec = spec});
  if (first.ok() && !IsResultFile(path) && name(first->spec) == name(spec)) return absl::OkStatus();
  return Refusal(path, absl::StrCat("it is not a record of ", name(spec)));
}

}  // namespace qiyuan
