// The parts of the notation that all three games share: points, moves and the board.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/junqi/board.h"
#include "rules/junqi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

inline constexpr char kUnseenMark = '?';
inline constexpr char kTimeoutText[] = "timeout";
inline constexpr int kMaxClock = 1'000'000;

constexpr char LetterOf(Kind kind) { return kind == kUnknown ? kUnseenMark : 'a' + kind; }
// kUnknown for anything but the letters a to l, in either case.
Kind KindOfLetter(char letter);

// A point's two characters, unchecked. An empty point has none.
struct Token {
  char owner = 0;
  char letter = 0;

  bool empty() const { return owner == 0; }
};
using Tokens = PerPoint<Token>;

constexpr Token TokenOf(int owner, Kind kind) {
  return {static_cast<char>('0' + owner), LetterOf(kind)};
}

std::string BoardText(const Board& board, const Tokens& tokens);
absl::StatusOr<Tokens> ParseBoard(const Board& board, absl::string_view text);

// One digit a seat.
std::string TimeoutsText(std::span<const std::uint8_t> timeouts);
absl::Status ParseTimeouts(absl::string_view text, int most, std::span<std::uint8_t> timeouts);

// In lower case, without white space.
std::string Tidy(absl::string_view text);

std::string PointText(const Board& board, Point point);
// These take tidy text. One point alone is a flip.
absl::StatusOr<Point> ParsePoint(const Board& board, absl::string_view text);
absl::StatusOr<Move> ParseBareMove(const Board& board, absl::string_view text);
std::string BareMoveText(const Board& board, Move move);

// ":m", ":w", ":l" or ":t". Parsing takes the letter alone.
std::string FightText(Fight fight);
absl::StatusOr<Fight> ParseFight(absl::string_view text);

// Says why a piece of one of `kinds` cannot travel that way, if it cannot. Who may attack whom is
// not its concern, but for the safety of camps.
absl::Status CheckRoute(const Board& board, Move move, KindSet kinds,
                        const std::function<bool(Point)>& is_empty);

// Refuses more pieces of a kind than an army has. `owner` names them in the error.
absl::Status CheckCounts(const PerKind<int>& counts, absl::string_view owner);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
