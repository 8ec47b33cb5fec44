#pragma once

#include <bitset>
#include <deque>
#include <vector>

#include "rules/go/position.h"

namespace qiyuan::inline QIYUAN_ISA::go {

struct Ladders {
  // Chains in atari that cannot get away, and those with two liberties that an atari catches.
  std::bitset<kPoints> caught;
  // Those ataris, against the chains of the side that is not to move.
  std::bitset<kPoints> catching;
};

// Reads ladders to the end, as KataGo's networks were taught them: the prey may capture its
// hunters, and wins any ko but a double one. Playouts use the quicker guesses of tactics.h.
class LadderReader {
 public:
  // Good until the next call. Recent answers are kept, since the networks ask again about the two
  // positions before each one.
  const Ladders& Read(const Position& position);

 private:
  struct Step {
    Board board;
    Point ko;
  };
  struct Remembered {
    HashKey key = 0;
    Ladders ladders = {};
  };

  void ReadChain(const Position& position, Ladders& ladders);
  bool Play(std::size_t ply, Point point, Colour colour);
  bool HunterWins(std::size_t ply);
  bool PreyLoses(std::size_t ply);

  std::vector<Remembered> remembered_ = std::vector<Remembered>(512);
  std::deque<Step> line_;
  Point prey_ = kNoPoint;
  int moves_left_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::go
