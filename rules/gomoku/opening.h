// Each opening procedure is a short script of steps, the last of which is normal play.

#pragma once

#include <cstdint>

#include "rules/gomoku/board.h"
#include "rules/gomoku/move.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

enum class Opening { kFree, kCentre, kSwap, kSwap2, kRif, kYamaguchi, kSoosorv8, kTaraguchi10 };

enum class Task : std::uint8_t {
  kPlay,     // The procedure is over.
  kPlace,    // The next stone, whichever its colour.
  kChoose,   // Swap or keep.
  kDeclare,  // How many fifth moves Black must offer.
  kOffer,
  kPick,
};

inline constexpr int kMaxOffers = 12;
inline constexpr int kAnywhere = kMaxSize;

struct Step {
  Task task = Task::kPlay;
  Colour actor = kBlack;   // The seat that holds this colour acts.
  int stones = 0;          // On the board before this step. With the task, it identifies the step.
  int radius = kAnywhere;  // How far from the centre a stone may be placed.
  int offers = 0;          // The most that may be declared, or the number when none is declared.
  int to_next = 1;
  Move detour = {};  // A third choice beside swap and keep.
  int to_detour = 0;

  const Step* Next() const { return this + to_next; }
  const Step* After(Move move) const { return move == detour ? this + to_detour : Next(); }
};

const Step* FirstStep(Opening opening);
// The step of normal play.
const Step* LastStep(Opening opening);

// Whether a rotation or reflection that leaves the board unchanged takes one point to the other.
// A point is its own twin.
bool AreTwins(const Board& board, Point one, Point other);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
