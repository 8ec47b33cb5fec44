// The games at one table, and what they are worth under the stage's rules.

#pragma once

#include <optional>
#include <vector>

#include "tools/tournament/tournament.h"

namespace qiyuan::tournament {

struct Share {
  double points = 0;  // Towards the standings.
  double score = 0;   // The part of the encounter that was won, from 0 to 1.
  int wins = 0;       // These count games.
  int draws = 0;
  int losses = 0;
};

struct Encounter {
  bool IsOver() const { return due.empty(); }

  std::vector<int> due = {};       // The games that can be played now.
  std::vector<int> counted = {};   // A correction can make a later game void.
  std::vector<Share> shares = {};  // By place.
  std::optional<int> winner = {};  // A place. Set at a bye, and where one had to be found.
  bool by_lot = false;
  bool played = false;  // Whether any game really was.
};

Encounter Judge(const Tournament& tournament, const Table& table);

// A game's result as standings and ratings count it, by side.
std::vector<SeatRecord> AsCounted(const Stage& stage, const GameResult& result);

// Games that share an opening or deal have the same index at their table, from 0.
int OpeningIndex(const Tournament& tournament, GameId id);

// In the order of their tables.
std::vector<GameId> DueGames(const Tournament& tournament);

// The result in which `absent` forfeit the game to the others.
Ruling ForfeitBy(const Tournament& tournament, GameId id, const std::set<PlayerId>& absent);

}  // namespace qiyuan::tournament
