#include "engine/records/formats/shogi_board.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

ShogiPiece ConsumeSfenPiece(absl::string_view& text) {
  const absl::string_view letters = text.substr(0, text.front() == '+' ? 2 : 1);
  text.remove_prefix(letters.size());
  const std::string upper = absl::AsciiStrToUpper(letters);
  absl::string_view name = upper;
  return {upper == letters ? 0 : 1, ConsumeShogiKind(name, &ShogiKind::usi).value_or(0)};
}

int ConsumeCount(absl::string_view& text, int otherwise) {
  const absl::string_view digits = ConsumeDigits(text);
  return digits.empty() ? otherwise : std::stoi(std::string(digits));
}

std::string SfenPiece(ShogiPiece piece) {
  const char* letters = kShogiKinds[piece.kind].usi;
  return piece.side == 0 ? letters : absl::AsciiStrToLower(letters);
}

std::string SfenRank(const ShogiBoard& board, int rank) {
  std::string text;
  for (int file = 9; file >= 1; --file) {
    if (const std::optional<ShogiPiece>& piece = board.At({file, rank})) {
      text += SfenPiece(*piece);
    } else if (!text.empty() && absl::ascii_isdigit(text.back())) {
      ++text.back();
    } else {
      text += '1';
    }
  }
  return text;
}

std::string UsiSquare(ShogiSquare square) {
  return {static_cast<char>('0' + square.file), static_cast<char>('a' + square.rank - 1)};
}

// Without the number of the move.
std::string HandicapSfen(const ShogiHandicap& handicap) {
  return absl::StrCat(handicap.back_ranks, "/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL",
                      &handicap == kShogiHandicaps.data() ? " b -" : " w -");
}

}  // namespace

std::optional<int> ConsumeShogiKind(absl::string_view& text, const char* ShogiKind::*spelling) {
  for (int kind = 0; kind < std::ssize(kShogiKinds); ++kind) {
    if (absl::ConsumePrefix(&text, kShogiKinds[kind].*spelling)) return kind;
  }
  return std::nullopt;
}

std::optional<ShogiSquare> ConsumeShogiSquare(absl::string_view& text) {
  if (text.size() < 2 || text.find_first_not_of("123456789") < 2) return std::nullopt;
  const ShogiSquare square = {text[0] - '0', text[1] - '0'};
  text.remove_prefix(2);
  return square;
}

ShogiBoard ShogiBoard::OfSfen(absl::string_view sfen) {
  const std::vector<absl::string_view> fields = Words(sfen);
  ShogiBoard board{.to_move = fields[1] == "b" ? 0 : 1};
  absl::string_view rest = fields[0];
  for (int index = 0; !rest.empty();) {
    index += ConsumeCount(rest, 0);
    if (rest.empty() || absl::ConsumePrefix(&rest, "/")) continue;
    board.At({9 - index % 9, 1 + index / 9}) = ConsumeSfenPiece(rest);
    ++index;
  }
  for (rest = absl::StripPrefix(fields[2], "-"); !rest.empty();) {
    const int count = ConsumeCount(rest, 1);
    const ShogiPiece piece = ConsumeSfenPiece(rest);
    board.hands[piece.side][piece.kind] += count;
  }
  return board;
}

std::string ShogiBoard::Sfen() const {
  std::string text;
  for (int rank = 1; rank <= 9; ++rank)
    absl::StrAppend(&text, SfenRank(*this, rank), rank < 9 ? "/" : "");
  std::string held;
  for (const Seat side : {0, 1}) {
    for (int kind = 0; kind < kHandKinds; ++kind) {
      const int count = hands[side][kind];
      if (count > 0)
        absl::StrAppend(&held, count > 1 ? absl::StrCat(count) : "", SfenPiece({side, kind}));
    }
  }
  return absl::StrCat(text, to_move == 0 ? " b " : " w ", held.empty() ? "-" : held, " 1");
}

bool ShogiBoard::Reaches(ShogiSquare from, ShogiSquare to) const {
  const std::optional<ShogiPiece>& piece = At(from);
  if (!piece || from == to) return false;
  const int files = to.file - from.file;
  const int ranks = to.rank - from.rank;
  const int back = piece->side == 0 ? 1 : -1;
  const char* reach = kShogiKinds[piece->kind].reach;
  if (reach == nullptr) return std::abs(files) == 1 && ranks == -2 * back;
  if (files != 0 && ranks != 0 && std::abs(files) != std::abs(ranks)) return false;
  const int distance = std::max(std::abs(files), std::abs(ranks));
  const int file_step = files / distance;
  const int rank_step = ranks / distance;
  for (int step = 1; step < distance; ++step) {
    if (At({from.file + step * file_step, from.rank + step * rank_step})) return false;
  }
  const char how = reach[3 * (rank_step * back + 1) + file_step + 1];
  return how == 'l' || (how == 's' && distance == 1);
}

void ShogiBoard::GiveTheRest(Seat side) {
  for (int kind = 0; kind < kHandKinds; ++kind) {
    const int promoted = kShogiKinds[kind].promoted;
    int left = kShogiKinds[kind].in_set - hands[0][kind] - hands[1][kind];
    for (const auto& rank : squares) {
      for (const std::optional<ShogiPiece>& piece : rank) {
        left -= piece && (piece->kind == kind || (promoted != 0 && piece->kind == promoted));
      }
    }
    hands[side][kind] += std::max(left, 0);
  }
}

bool ShogiMove::IsWellFormed(const ShogiBoard& board, absl::string_view usi) {
  const bool promotes = absl::ConsumeSuffix(&usi, "+");
  const auto is_square = [&](int at) {
    return usi[at] >= '1' && usi[at] <= '9' && usi[at + 1] >= 'a' && usi[at + 1] <= 'i';
  };
  if (usi.size() != 4 || !is_square(2)) return false;
  if (usi[1] == '*') return !promotes && absl::StrContains("RBGSNLP", usi[0]);
  if (!is_square(0)) return false;
  const std::optional<ShogiPiece>& piece = board.At({usi[0] - '0', usi[1] - 'a' + 1});
  return piece && (!promotes || kShogiKinds[piece->kind].promoted != 0);
}

ShogiMove ShogiMove::OfUsi(const ShogiBoard& board, absl::string_view usi) {
  const auto square = [&](int at) { return ShogiSquare{usi[at] - '0', usi[at + 1] - 'a' + 1}; };
  ShogiMove move{.to = square(2), .promotes = absl::EndsWith(usi, "+")};
  if (usi[1] == '*') {
    move.kind = ConsumeSfenPiece(usi).kind;
  } else {
    move.from = square(0);
    move.kind = board.At(square(0)).value_or(ShogiPiece()).kind;
  }
  return move;
}

std::string ShogiMove::Usi() const {
  return absl::StrCat(from ? UsiSquare(*from) : absl::StrCat(kShogiKinds[kind].usi, "*"),
                      UsiSquare(to), promotes ? "+" : "");
}

ShogiBoard ShogiHandicap::Board() const { return ShogiBoard::OfSfen(HandicapSfen(*this)); }

const ShogiHandicap* HandicapOfStart(absl::string_view sfen) {
  for (const ShogiHandicap& handicap : kShogiHandicaps) {
    const bool is_named =
        &handicap == kShogiHandicaps.data() || absl::string_view(handicap.option) != "none";
    if (is_named && absl::StripSuffix(sfen, " 1") == HandicapSfen(handicap)) return &handicap;
  }
  return nullptr;
}

absl::Status StartShogi(absl::string_view sfen, RecordBuilder& builder) {
  const ShogiHandicap* handicap = HandicapOfStart(sfen);
  QIYUAN_RETURN_IF_ERROR(
      builder.Start("shogi", {{"handicap", handicap != nullptr ? handicap->option : "none"}}));
  return builder.game().SetPosition(sfen);
}

}  // namespace qiyuan::records
