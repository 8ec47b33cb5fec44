// The plain text in which two sites hand out games of xiangqi. Both have PGN's moves under headers
// of their own.

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/records/format.h"
#include "engine/records/formats/pgn.h"
#include "engine/records/text.h"

namespace qiyuan::records {
namespace {

// As dpxq.com and PlayOK call them, and then PGN.
constexpr std::pair<absl::string_view, absl::string_view> kSiteTags[] = {
    {"标题", "Title"},  {"赛事", "Event"},     {"轮次", "Round"},    {"布局", "Opening"},
    {"红方", "Red"},    {"黑方", "Black"},     {"结果", "Result"},   {"日期", "Date"},
    {"地点", "Site"},   {"评论", "Annotator"}, {"作者", "Author"},   {"FORMAT", "Format"},
    {"RED", "Red"},     {"BLACK", "Black"},    {"RESULT", "Result"}, {"DATE", "Date"},
    {"EVENT", "Event"}, {"GAME", "Title"}};

bool IsSiteText(absl::string_view line) {
  return StartsWithAny(line, {"标题:", "赛事:", "红方:"}) ||
         (absl::StartsWith(line, "FORMAT") && absl::EndsWith(line, "WXF"));
}

// What follows a semicolon in PlayOK's headers.
constexpr std::pair<absl::string_view, absl::string_view> kSecondSiteTags[] = {
    {"RED", "RedElo"}, {"BLACK", "BlackElo"}, {"EVENT", "TimeControl"}};

// Of "红方: 张三" or "RED  anna ; 1200 ;;". None if the line is no header.
Properties SiteHeaders(absl::string_view line) {
  const bool is_chinese = !line.empty() && (line.front() & 0x80) != 0;
  const std::size_t end = line.find(is_chinese ? ':' : ' ');
  const absl::string_view key = line.substr(0, end);
  if (end == absl::string_view::npos || absl::StartsWith(key, "棋谱由")) return {};
  const absl::string_view rest = line.substr(end + 1);
  const std::pair<absl::string_view, absl::string_view> fields = absl::StrSplit(rest, ';');
  Properties headers;
  const auto add = [&](absl::string_view name, absl::string_view value) {
    headers.push_back({std::string(name), std::string(absl::StripAsciiWhitespace(value))});
  };
  for (const auto& [theirs, tag] : kSiteTags) {
    if (key == theirs) add(tag, is_chinese ? rest : fields.first);
  }
  for (const auto& [theirs, tag] : kSecondSiteTags) {
    if (key == theirs) add(tag, fields.second);
  }
  if (is_chinese && headers.empty()) add(key, rest);
  return headers;
}

LineRole SiteLineRole(absl::string_view line) {
  return SiteHeaders(line).empty() ? LineRole::kBody : LineRole::kHeader;
}

absl::Status ReadSiteText(absl::string_view game_text, RecordBuilder& builder) {
  Properties tags = {{"Game", "xiangqi"}};
  std::string moves;
  for (const absl::string_view raw : absl::StrSplit(game_text, '\n')) {
    const std::string line = io::Narrowed(raw);
    if (absl::StartsWith(line, "棋谱由")) break;
    if (const Properties headers = SiteHeaders(line); !headers.empty()) {
      tags.insert(tags.end(), headers.begin(), headers.end());
    } else {
      absl::StrAppend(&moves, absl::StripSuffix(absl::StripPrefix(line, "START{"), "}END"));
    }
    moves += '\n';
  }
  return ReadPgn(moves, std::move(tags), builder);
}

}  // namespace

std::vector<Format> XiangqiSiteFormats() {
  const auto cut = [](Source& source) { return CutLines(source, SiteLineRole); };
  return {{"xiangqi-text", "wxf", {"xiangqi"}, IsSiteText, cut, ReadSiteText}};
}

}  // namespace qiyuan::records
