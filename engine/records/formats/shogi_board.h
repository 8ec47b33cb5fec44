// As much of shogi as its records need. The game itself judges every move.

#pragma once

#include <array>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/records/record_builder.h"

namespace qiyuan::records {

struct ShogiKind {
  const char* usi;
  const char* csa;
  const char* name;
  const char* glyph;  // One character, for diagrams.
  int in_set;         // How many a set has, of those that a hand can hold.
  int promoted;       // Its place in kShogiKinds once promoted; 0 if it cannot promote.
  // The squares around it, from its front left: s for a step, l for a slide. None for a knight.
  const char* reach;
};

// Those that a hand can hold come first, in SFEN's order.
inline constexpr int kHandKinds = 7;
inline constexpr std::array<ShogiKind, 14> kShogiKinds = {{
    {"R", "HI", "飛", "飛", 2, 8, ".l.l.l.l."},
    {"B", "KA", "角", "角", 2, 9, "l.l...l.l"},
    {"G", "KI", "金", "金", 4, 0, "ssss.s.s."},
    {"S", "GI", "銀", "銀", 4, 10, "sss...s.s"},
    {"N", "KE", "桂", "桂", 4, 11, nullptr},
    {"L", "KY", "香", "香", 4, 12, ".l......."},
    {"P", "FU", "歩", "歩", 18, 13, ".s......."},
    {"K", "OU", "玉", "玉", 0, 0, "ssss.ssss"},
    {"+R", "RY", "龍", "龍", 0, 0, "slsl.lsls"},
    {"+B", "UM", "馬", "馬", 0, 0, "lsls.slsl"},
    {"+S", "NG", "成銀", "全", 0, 0, "ssss.s.s."},
    {"+N", "NK", "成桂", "圭", 0, 0, "ssss.s.s."},
    {"+L", "NY", "成香", "杏", 0, 0, "ssss.s.s."},
    {"+P", "TO", "と", "と", 0, 0, "ssss.s.s."},
}};

// Takes a kind's name in one spelling, such as &ShogiKind::csa, off the front of the text.
std::optional<int> ConsumeShogiKind(absl::string_view& text, const char* ShogiKind::*spelling);

// Both count from 1.
struct ShogiSquare {
  bool operator==(const ShogiSquare&) const = default;
  int file = 1;
  int rank = 1;
};

// Takes two digits, neither 0, off the front of the text.
std::optional<ShogiSquare> ConsumeShogiSquare(absl::string_view& text);

struct ShogiPiece {
  bool operator==(const ShogiPiece&) const = default;
  Seat side = 0;
  int kind = 0;
};

struct ShogiBoard {
  // The text must be a game's own.
  static ShogiBoard OfSfen(absl::string_view sfen);
  static ShogiBoard Of(const Game& game) { return OfSfen(*game.PositionText()); }
  std::string Sfen() const;

  std::optional<ShogiPiece>& At(ShogiSquare square) {
    return squares[square.rank - 1][square.file - 1];
  }
  const std::optional<ShogiPiece>& At(ShogiSquare square) const {
    return squares[square.rank - 1][square.file - 1];
  }
  // Whether the piece on `from` moves that way, pinned or not.
  bool Reaches(ShogiSquare from, ShogiSquare to) const;
  // Puts all of the set that is not yet placed in the side's hand.
  void GiveTheRest(Seat side);

  std::array<std::array<std::optional<ShogiPiece>, 9>, 9> squares = {};
  std::array<std::array<int, kHandKinds>, 2> hands = {};
  Seat to_move = 0;
};

struct ShogiMove {
  // Whether the text names a move, legal or not, of a piece that is there.
  static bool IsWellFormed(const ShogiBoard& board, absl::string_view usi);
  // The text must be well formed.
  static ShogiMove OfUsi(const ShogiBoard& board, absl::string_view usi);
  std::string Usi() const;

  std::optional<ShogiSquare> from = {};  // None for a drop.
  ShogiSquare to = {};
  int kind = 0;  // Before the move.
  bool promotes = false;
};

struct ShogiHandicap {
  ShogiBoard Board() const;

  const char* japanese;
  const char* option;  // "none" also for those that the game has no name for.
  const char* back_ranks;
  const char* jkf;
};

// The first is the even game.
inline constexpr std::array<ShogiHandicap, 16> kShogiHandicaps = {{
    {"平手", "none", "lnsgkgsnl/1r5b1", "HIRATE"},
    {"香落ち", "lance", "lnsgkgsn1/1r5b1", "KY"},
    {"右香落ち", "right-lance", "1nsgkgsnl/1r5b1", "KY_R"},
    {"角落ち", "bishop", "lnsgkgsnl/1r7", "KA"},
    {"飛車落ち", "rook", "lnsgkgsnl/7b1", "HI"},
    {"飛香落ち", "rook-lance", "lnsgkgsn1/7b1", "HIKY"},
    {"二枚落ち", "2-piece", "lnsgkgsnl/9", "2"},
    {"四枚落ち", "4-piece", "1nsgkgsn1/9", "4"},
    {"六枚落ち", "6-piece", "2sgkgs2/9", "6"},
    {"八枚落ち", "8-piece", "3gkg3/9", "8"},
    {"十枚落ち", "10-piece", "4k4/9", "10"},
    {"三枚落ち", "none", "lnsgkgsn1/9", "3"},
    {"五枚落ち", "none", "2sgkgsn1/9", "5"},
    {"左五枚落ち", "none", "1nsgkgs2/9", "5_L"},
    {"左七枚落ち", "none", "2sgkg3/9", "7_L"},
    {"右七枚落ち", "none", "3gkgs2/9", "7_R"},
}};

// The even game, or the handicap that the game has a name for, that starts so; otherwise null.
const ShogiHandicap* HandicapOfStart(absl::string_view sfen);

absl::Status StartShogi(absl::string_view sfen, RecordBuilder& builder);

}  // namespace qiyuan::records
