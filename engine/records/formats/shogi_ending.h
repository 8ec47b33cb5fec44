// The words with which shogi's records end a game.

#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "engine/records/record.h"
#include "engine/records/record_builder.h"

namespace qiyuan::records {

struct ShogiEnding {
  enum Verdict { kOpen, kDrawn, kMoverWins, kMoverLoses };

  const char* kif;
  const char* csa;
  Verdict verdict;  // The mover is the side that would move next.
  Ending ending;
};

// The word for a record's result; 中断 if there is none, as for a win that is awarded to the mover.
const ShogiEnding& ShogiEndingOf(const Record& record);

// Sets the result by a word in one spelling, such as &ShogiEnding::csa. False if it is no such
// word.
bool ReadShogiEnding(absl::string_view word, const char* ShogiEnding::*spelling,
                     RecordBuilder& builder);

// Records give scores for Black, and a record's moves hold them for the mover.
std::string ScoreForBlack(const RecordedMove& move);
// For the builder's last move. False if the text is no score.
bool ReadScoreForBlack(absl::string_view text, RecordBuilder& builder);

}  // namespace qiyuan::records
