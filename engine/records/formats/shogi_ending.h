// The words with which shogi's records end a game.

#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "engine/records/record.h"
#include "engine/records/record_builder.h"

namespace qiyuan::records {

struct ShogiEnding {
  enum Verdict { kOpen, kDrawn, kMoverWins, kMoverLoses };

  Result ResultFor(Seat mover) const;
  // One of CSA's words names the offender.
  std::string CsaWord(Seat mover) const;

  const char* kif;
  const char* csa;
  Verdict verdict;  // The mover is the side that would move next.
  Ending ending;
};

// The word for a result; 中断 if there is none, as for a win that is awarded to the mover.
const ShogiEnding& EndingOfResult(const Result& result, Seat mover);
// Null if the node ends nothing.
const ShogiEnding* EndingAt(const RecordedMove& node);
// Null if it is no such word. JKF has CSA's words.
const ShogiEnding* KifEnding(absl::string_view word);
const ShogiEnding* CsaEnding(absl::string_view word, Seat mover);

// Adds the word's node, and in the main line sets the result. After a foul it adds no node.
absl::Status AddEnding(const ShogiEnding& ending, RecordBuilder& builder);

// The record's moves as shogi's formats list them: a result, a declaration and a foul each have a
// node with an ending, whose seat is the mover's.
Line WithEndings(const Record& record, const Game& start);

// Records give scores for Black, and a record's moves hold them for the mover.
std::string ScoreForBlack(const RecordedMove& move);
// For the builder's last move. False if the text is no score.
bool ReadScoreForBlack(absl::string_view text, RecordBuilder& builder);

}  // namespace qiyuan::records
