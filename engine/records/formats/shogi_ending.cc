#include "engine/records/formats/shogi_ending.h"

#include <array>

#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

using enum ShogiEnding::Verdict;

// Of several that fit a result, the first is written.
constexpr std::array<ShogiEnding, 16> kShogiEndings = {{
    {"中断", "%CHUDAN", kOpen, Ending::kOther},
    {"投了", "%TORYO", kMoverLoses, Ending::kResignation},
    {"詰み", "%TSUMI", kMoverLoses, Ending::kRules},
    {"入玉勝ち", "%KACHI", kMoverWins, Ending::kRules},
    {"千日手", "%SENNICHITE", kDrawn, Ending::kRules},
    {"持将棋", "%JISHOGI", kDrawn, Ending::kOther},
    {"切れ負け", "%TIME_UP", kMoverLoses, Ending::kTime},
    {"反則負け", "%ILLEGAL_MOVE", kMoverLoses, Ending::kForfeit},
    {"反則勝ち", "%ILLEGAL_ACTION", kMoverWins, Ending::kForfeit},
    {"時間切れ", "%TIME_UP", kMoverLoses, Ending::kTime},
    {"宣言勝ち", "%KACHI", kMoverWins, Ending::kRules},
    {"不戦敗", "", kMoverLoses, Ending::kForfeit},
    {"不戦勝", "", kMoverWins, Ending::kForfeit},
    {"引き分け", "%HIKIWAKE", kDrawn, Ending::kOther},
    {"最大手数", "%MAX_MOVES", kDrawn, Ending::kOther},
    {"不詰", "%FUZUMI", kOpen, Ending::kOther},
}};

const ShogiEnding& FirstEnding(ShogiEnding::Verdict verdict, Ending ending) {
  for (const ShogiEnding& word : kShogiEndings) {
    if (word.verdict == verdict && word.ending == ending) return word;
  }
  return kShogiEndings.front();
}

}  // namespace

const ShogiEnding& ShogiEndingOf(const Record& record) {
  const Result& result = record.result;
  if (!result.finished) return kShogiEndings.front();
  const std::unique_ptr<Game> game = *Replay(record);
  if (!record.moves.empty() && record.moves.back().text == "win") {
    return result.IsDraw() ? FirstEnding(kDrawn, Ending::kOther)
                           : FirstEnding(kMoverWins, Ending::kRules);
  }
  if (result.IsDraw())
    return FirstEnding(kDrawn, result.ending == Ending::kRules ? Ending::kRules : Ending::kOther);
  // Perpetual check, the one other way in which the rules let the mover win, is a foul.
  if (result.WonBy(game->ToMove())) {
    return FirstEnding(kMoverWins,
                       result.ending == Ending::kRules ? Ending::kForfeit : result.ending);
  }
  return FirstEnding(kMoverLoses,
                     result.ending == Ending::kOther ? Ending::kResignation : result.ending);
}

bool ReadShogiEnding(absl::string_view word, const char* ShogiEnding::*spelling,
                     RecordBuilder& builder) {
  for (const ShogiEnding& known : kShogiEndings) {
    if (word.empty() || word != known.*spelling) continue;
    // The board may have decided already, and may know better, as of perpetual check.
    if (builder.game().Result().finished) return true;
    const Seat mover = builder.game().ToMove();
    const bool declares = known.verdict == kMoverWins && known.ending == Ending::kRules;
    if (known.verdict == kOpen || (declares && builder.Play("win").ok())) return true;
    builder.record().result =
        known.verdict == kDrawn
            ? Result::Draw(known.ending)
            : Result::Win(known.verdict == kMoverWins ? mover : 1 - mover, known.ending);
    return true;
  }
  return false;
}

std::string ScoreForBlack(const RecordedMove& move) {
  return move.score ? absl::StrCat(move.seat == 0 ? *move.score : -*move.score) : "";
}

bool ReadScoreForBlack(absl::string_view text, RecordBuilder& builder) {
  const absl::StatusOr<int> score = ParseInt(text, "a score", -kWin, kWin);
  if (score.ok()) builder.last_move().score = builder.last_move().seat == 0 ? *score : -*score;
  return score.ok();
}

}  // namespace qiyuan::records
