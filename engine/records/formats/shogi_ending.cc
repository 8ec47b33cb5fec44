#include "engine/records/formats/shogi_ending.h"

#include <array>

#include "engine/records/formats/shogi_board.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

using enum ShogiEnding::Verdict;

// Of several that fit a result, the first is written.
constexpr std::array<ShogiEnding, 22> kShogiEndings = {{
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
    {"トライ", "", kMoverLoses, Ending::kOther},
    {"詰", "%TSUMI", kMoverLoses, Ending::kRules},
    {"Time-up", "%TIME_UP", kMoverLoses, Ending::kTime},
    {"封じ手", "", kOpen, Ending::kOther},
    {"待った", "%MATTA", kOpen, Ending::kOther},
    {"エラー", "%ERROR", kOpen, Ending::kOther},
}};

const ShogiEnding& FirstEnding(ShogiEnding::Verdict verdict, Ending ending) {
  for (const ShogiEnding& word : kShogiEndings) {
    if (word.verdict == verdict && word.ending == ending) return word;
  }
  return kShogiEndings.front();
}

RecordedMove NodeOfEnding(const ShogiEnding& ending, Seat mover) {
  return {.seat = mover, .marks = {{kEndingMark, ending.kif}}};
}

Line LineWithEndings(const Line& line, const Game& start, const Result& result) {
  Line ended;
  Seat mover = start.ToMove();
  ForEachNode(start, line, [&](const Game& before, const RecordedMove& node) {
    // A game may go on after an adjournment.
    if (!ended.empty() && EndingAt(ended.back()) != nullptr) ended.pop_back();
    mover = before.ToMove();
    RecordedMove& copy = ended.emplace_back(RecordedMove{
        node.seat, node.text, node.score, node.time, node.comment, "", node.is_foul, node.marks});
    for (const Line& variation : node.variations)
      copy.variations.push_back(LineWithEndings(variation, before, {}));
    const auto end_with = [&](const ShogiEnding& ending) {
      copy.text.clear();
      copy.is_foul = false;
      copy.seat = mover;
      if (EndingAt(copy) == nullptr)
        copy.marks.insert(copy.marks.begin(), {kEndingMark, ending.kif});
    };
    if (node.text.empty()) return end_with(kShogiEndings.front());
    if (node.text == "win") {
      return end_with(result.IsDraw() ? FirstEnding(kDrawn, Ending::kOther)
                                      : FirstEnding(kMoverWins, Ending::kRules));
    }
    std::erase_if(copy.marks, [](const Property& mark) { return mark.name == kEndingMark; });
    if (node.is_foul &&
        (node.seat != mover || !ShogiMove::IsWellFormed(ShogiBoard::Of(before), node.text))) {
      return end_with(FirstEnding(node.seat == mover ? kMoverLoses : kMoverWins, Ending::kForfeit));
    }
    mover = 1 - mover;
    if (node.is_foul)
      ended.push_back(NodeOfEnding(FirstEnding(kMoverWins, Ending::kForfeit), mover));
  });
  if (result.finished && (ended.empty() || EndingAt(ended.back()) == nullptr)) {
    ended.push_back(NodeOfEnding(EndingOfResult(result, mover), mover));
  }
  return ended;
}

}  // namespace

Result ShogiEnding::ResultFor(Seat mover) const {
  if (verdict == kOpen) return {};
  return verdict == kDrawn ? Result::Draw(ending)
                           : Result::Win(verdict == kMoverWins ? mover : 1 - mover, ending);
}

std::string ShogiEnding::CsaWord(Seat mover) const {
  const absl::string_view word = *csa != '\0' ? csa : EndingOfResult(ResultFor(mover), mover).csa;
  if (word != "%ILLEGAL_ACTION") return std::string(word);
  return mover == 0 ? "%-ILLEGAL_ACTION" : "%+ILLEGAL_ACTION";
}

const ShogiEnding& EndingOfResult(const Result& result, Seat mover) {
  const bool by_rule = result.ending == Ending::kRules;
  if (!result.finished) return kShogiEndings.front();
  if (result.IsDraw()) return FirstEnding(kDrawn, by_rule ? Ending::kRules : Ending::kOther);
  // Perpetual check, the one way beside a declaration in which the rules let the mover win, is a
  // foul.
  if (result.WonBy(mover))
    return FirstEnding(kMoverWins, by_rule ? Ending::kForfeit : result.ending);
  return FirstEnding(kMoverLoses,
                     result.ending == Ending::kOther ? Ending::kResignation : result.ending);
}

const ShogiEnding* EndingAt(const RecordedMove& node) {
  return KifEnding(ValueOf(node.marks, kEndingMark));
}

const ShogiEnding* KifEnding(absl::string_view word) {
  for (const ShogiEnding& known : kShogiEndings) {
    if (word == known.kif) return &known;
  }
  return nullptr;
}

const ShogiEnding* CsaEnding(absl::string_view word, Seat mover) {
  if (word == (mover == 0 ? "%+ILLEGAL_ACTION" : "%-ILLEGAL_ACTION")) return KifEnding("反則負け");
  for (const ShogiEnding& known : kShogiEndings) {
    if (word == known.CsaWord(mover)) return &known;
  }
  return nullptr;
}

absl::Status AddEnding(const ShogiEnding& ending, RecordBuilder& builder) {
  if (builder.IsBroken()) {
    if (ending.ending == Ending::kForfeit) builder.ConfirmFoul();
    return absl::OkStatus();
  }
  if (EndingAt(builder.last_move()) != nullptr) return absl::OkStatus();
  const Game& game = builder.game();
  const Seat mover = game.ToMove();
  RecordedMove node = NodeOfEnding(ending, mover);
  const bool declares = ending.verdict == kMoverWins && ending.ending == Ending::kRules;
  if (declares && game.Clone()->Play("win").ok()) node.text = "win";
  QIYUAN_RETURN_IF_ERROR(builder.Add(std::move(node), ending.kif));
  // The board may have decided already, and may know better, as of perpetual check.
  if (builder.InMainLine() && !game.Result().finished && ending.verdict != kOpen) {
    builder.record().result = ending.ResultFor(mover);
  }
  return absl::OkStatus();
}

Line WithEndings(const Record& record, const Game& start) {
  // A file that had room for a last word, and left the mate to speak for itself, gets none.
  const bool had_room = StartsWithAny(record.format, {"ki", "csa", "jkf"});
  return LineWithEndings(
      record.moves, start,
      had_room && record.result.ending == Ending::kRules ? Result() : record.result);
}

std::string ScoreForBlack(const RecordedMove& move) {
  return move.score ? absl::StrCat(move.seat == 0 ? *move.score : -*move.score) : "";
}

bool ReadScoreForBlack(absl::string_view text, RecordBuilder& builder) {
  if (builder.last_move().text.empty()) return false;
  const absl::StatusOr<int> score = ParseInt(text, "a score", -kWin, kWin);
  if (score.ok()) builder.last_move().score = builder.last_move().seat == 0 ? *score : -*score;
  return score.ok();
}

}  // namespace qiyuan::records
