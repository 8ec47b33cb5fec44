// The words of the Gomocup protocol, for both of its sides.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/options.h"

namespace qiyuan::gomocup {

inline constexpr int kMinSize = 5;
inline constexpr int kMaxSize = 26;
inline constexpr int kNoTimeLimit = 2147483647;

// Counted from 0 at the top left.
struct Spot {
  int x;
  int y;

  bool operator==(const Spot&) const = default;
};

// The third number of a line after BOARD.
enum class Field { kOwn = 1, kOpponent = 2, kDead = 3 };

// Exactly `count` whole numbers, parted by commas or spaces. `form` shows them in the error.
absl::StatusOr<std::vector<int>> ParseNumbers(absl::string_view text, int count,
                                              absl::string_view form);
std::string SpotText(Spot spot);

// Between spots and the game's moves, such as h9, on a board of this size. Nothing for a move
// that is no point.
std::string MoveAt(Spot spot, int size);
std::optional<Spot> SpotOf(absl::string_view move, int size);

// The bits of INFO rule.
inline constexpr int kExactFiveBit = 1;
inline constexpr int kContinuousBit = 2;
inline constexpr int kRenjuBit = 4;
inline constexpr int kCaroBit = 8;

// Refuses a game that has no such number.
absl::StatusOr<int> RuleNumber(const GameSpec& spec);
// The game without passes, which the protocol lacks.
std::string SpecText(int rule, int size, absl::string_view opening);

}  // namespace qiyuan::gomocup
