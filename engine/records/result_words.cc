#include "engine/records/result_words.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/io/encoding.h"
#include "engine/records/text.h"

namespace qiyuan::records {
namespace {

std::size_t FirstOf(absl::string_view text, std::initializer_list<absl::string_view> words) {
  std::size_t first = absl::string_view::npos;
  for (const absl::string_view word : words) first = std::min(first, text.find(word));
  return first;
}

double ConsumeNumber(absl::string_view& text) {
  const absl::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
  text.remove_prefix(digits.size());
  double number = 0;
  return digits.size() < 6 && absl::SimpleAtod(digits, &number) ? number : 0;
}

// "6.5", "3目半", "半目" or "1又3/4子", where a 子 is two points.
std::optional<double> MarginInWords(absl::string_view text) {
  const double unit = absl::StrContains(text, "子") ? 2 : 1;
  double margin = ContainsAny(text, {"半", "반"}) ? 0.5 : 0;
  text.remove_prefix(std::min(text.size(), text.find_first_of("0123456789")));
  double number = ConsumeNumber(text);
  if (absl::ConsumePrefix(&text, "又")) {
    margin += number;
    number = ConsumeNumber(text);
  }
  if (absl::ConsumePrefix(&text, "/")) number /= std::max(ConsumeNumber(text), 1.0);
  margin += number;
  // A number of moves is no margin.
  return margin > 0 && !absl::StartsWith(text, "手") ? std::optional(margin * unit) : std::nullopt;
}

}  // namespace

Result ResultInWords(absl::string_view text, Seat black) {
  const std::string words = absl::AsciiStrToLower(io::Narrowed(text));
  if (ContainsAny(words,
                  {"和", "平局", "持碁", "ジゴ", "引き分け", "무승부", "빅", "draw", "jigo"})) {
    return Result::Draw(Ending::kOther);
  }
  const std::size_t dark = FirstOf(words, {"黑", "黒", "흑", "black"});
  const std::size_t light = FirstOf(words, {"白", "红", "紅", "백", "white", "red"});
  const std::size_t wins = FirstOf(words, {"胜", "勝", "승", "win", "won"});
  const std::size_t loses = FirstOf(words, {"负", "負", "认输", "패", "lose", "lost"});
  if (dark == light || wins == loses) return {};
  const Seat named = dark < light ? black : 1 - black;
  const Ending ending =
      ContainsAny(words, {"中盘", "中盤", "中押", "认输", "불계", "resign"}) ? Ending::kResignation
      : ContainsAny(words, {"超时", "超時", "时间", "時間", "시간", "time"}) ? Ending::kTime
      : ContainsAny(words, {"弃权", "犯规", "不戦", "反則", "기권", "반칙", "forfeit"})
          ? Ending::kForfeit
          : Ending::kOther;
  Result result = Result::Win(wins < loses ? named : 1 - named, ending);
  if (ending == Ending::kOther) result.margin = MarginInWords(words);
  return result;
}

}  // namespace qiyuan::records
