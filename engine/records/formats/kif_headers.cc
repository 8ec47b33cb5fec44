#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/io/encoding.h"
#include "engine/records/formats/kif.h"
#include "engine/records/formats/shogi_ending.h"
#include "engine/records/text.h"

namespace qiyuan::records {
namespace {

constexpr char kKifScore[] = "*評価値=";  // ShogiHome draws its graph from these comments.
constexpr std::array<const char*, 4> kSideNames = {"先手", "後手", "下手", "上手"};
// Holds the first side's name, if that is not the usual one for the start.
constexpr char kSidesHeader[] = "sides";

bool IsAboutTheStart(absl::string_view key) {
  return key == "手合割" || absl::EndsWith(key, "手の持駒");
}

}  // namespace

std::optional<Seat> SideAtStart(absl::string_view text) {
  if (StartsWithAny(text, {"先手", "下手", "▲", "▼", "☗"})) return 0;
  if (StartsWithAny(text, {"後手", "上手", "△", "▽", "☖"})) return 1;
  return std::nullopt;
}

const char* KifSideName(const Record& record, Seat side) {
  const absl::string_view said = ValueOf(record.headers, kSidesHeader);
  const bool is_handicap = said.empty()
                               ? record.start.empty() && absl::StrContains(record.spec, "handicap")
                               : said == kSideNames[2];
  return kSideNames[side + (is_handicap ? 2 : 0)];
}

void ReadKifHeaders(const Properties& headers, RecordBuilder& builder) {
  const Record start = RecordOfStart(builder.game());
  const char* unusual_names = "";
  for (const auto& [key, value] : headers) {
    if (const auto* name = std::ranges::find(kSideNames, key); name != kSideNames.end()) {
      const auto side = static_cast<Seat>(name - kSideNames.begin()) % 2;
      builder.Name(side, value);
      if (!value.empty() && key != KifSideName(start, side)) unusual_names = name[-side];
    } else if (key == "棋戦") {
      builder.record().event = value;
    } else if (key == "開始日時") {
      ReadStartTime(value, builder);
    } else if (!IsAboutTheStart(key)) {
      builder.Header(key, value, &HeaderNames::kif);
    }
  }
  builder.Header(kSidesHeader, unusual_names);
}

Properties KifHeaders(const Record& record) {
  Properties headers = {{"開始日時", StartTimeText(record)}, {"棋戦", record.event}};
  for (const auto& [own, value] : record.headers) {
    const std::string key = HeaderNameIn(own, &HeaderNames::kif);
    const bool is_taken = own == kSidesHeader || own == "start" || IsAboutTheStart(key) ||
                          std::ranges::count(kSideNames, key) > 0;
    // It must not pass for another kind of line.
    const bool fits = key.find_first_of("*#&|:\r\n0123456789") != 0 &&
                      !absl::StrContains(key, ':') &&
                      std::ranges::none_of(key, absl::ascii_iscntrl) && key == io::Narrowed(key) &&
                      !StartsWithAny(key, {"まで", "変化", "手数-", "▲", "△"});
    if (!is_taken && fits) headers.push_back({key, value});
  }
  std::erase_if(headers, [](const Property& header) { return header.value.empty(); });
  return headers;
}

void ReadStartTime(absl::string_view text, RecordBuilder& builder) {
  const absl::string_view date = text.substr(0, text.find(' '));
  builder.record().date = absl::StrReplaceAll(date, {{"/", "-"}});
  builder.Header("start", absl::ClippedSubstr(text, date.size() + 1));
}

std::string StartTimeText(const Record& record) {
  const absl::string_view time = ValueOf(record.headers, "start");
  return absl::StrCat(absl::StrReplaceAll(record.date, {{"-", "/"}}), time.empty() ? "" : " ",
                      time);
}

void ReadKifComment(absl::string_view line, RecordBuilder& builder) {
  absl::string_view score = line;
  const bool may_be_score = !builder.last_move().score && absl::ConsumePrefix(&score, kKifScore);
  const bool is_score = may_be_score && ReadScoreForBlack(score, builder);
  // After other lines it stays in the comment too, and so keeps its place.
  if (!is_score || !builder.last_move().comment.empty()) builder.Comment(line);
}

std::string KifComment(const RecordedMove& node) {
  if (!node.score || absl::StrContains(node.comment + "\n",
                                       absl::StrCat("\n", kKifScore, ScoreForBlack(node), "\n")))
    return node.comment;
  return absl::StrCat(kKifScore, ScoreForBlack(node), node.comment.empty() ? "" : "\n",
                      node.comment);
}

}  // namespace qiyuan::records
