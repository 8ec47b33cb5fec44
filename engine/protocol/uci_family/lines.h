// The lines that pass between GUI and engine: each kind's writer beside its reader.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/interface/game.h"
#include "engine/player/player.h"
#include "engine/protocol/client.h"
#include "engine/protocol/uci_family/dialect.h"

namespace qiyuan::uci_family {

// Refuses a game other than the dialect's own.
absl::Status CheckCarries(const Dialect& dialect, const Game& game);

// `position` with the game's start, but none of its moves.
std::string StartLine(const Dialect& dialect, const Game& game);
// The game that `position` describes, under the rules of `model`. Play may go on past an ending
// by repetition or move count, which the GUI may judge otherwise.
absl::StatusOr<std::unique_ptr<Game>> ReadPosition(const Dialect& dialect, const Game& model,
                                                   Operands words);

// Announces an option, whose key is its name in the protocol.
std::string OptionLine(const Dialect& dialect, const OptionSpec& option);
std::string ButtonLine(const Dialect& dialect, absl::string_view name);
std::string ReadOptionName(const Dialect& dialect, Operands words);

// Both parts may hold spaces where options are labelled, and the value may be empty.
struct Assignment {
  std::string name;
  std::string value;
};
std::string SetOptionLine(const Dialect& dialect, const Assignment& assignment);
absl::StatusOr<Assignment> ReadSetOption(Operands words);

// One `info` line for each line of play.
std::string InfoLines(const Dialect& dialect, const SearchReport& report);
// Copies what it finds about the best line into `reply`, and passes over anything else.
void ReadInfo(const Dialect& dialect, Operands words, MoveReply& reply);

// The number that is the word at `index`, if it is one.
std::optional<int> NumberAt(Operands words, std::size_t index);
// Another engine's "cp N" or "mate N", with N in plies, as one of our scores.
Score ScoreOfCentipawns(int centipawns);
Score ScoreOfMate(int plies);

}  // namespace qiyuan::uci_family
