// ROWS SEAT COLOUR [KEY=VALUE...]: the rows from the top, the seat to move and the colour that it
// holds, then whatever else the position needs.

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/gomoku/notation.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

// Indexed by Task, and then the one duty that lies outside the opening.
std::vector<std::string> DutyNames() {
  return {"play", "place", "choose", "declare", "offer", "pick", "replace"};
}
constexpr int kReplaceDuty = static_cast<int>(Task::kPick) + 1;

// The KEY=VALUE words.
struct Extras {
  int duty = static_cast<int>(Task::kPlay);
  int passes = 0;
  int offers_wanted = 0;
  std::vector<Point> offers;
};

// One letter for each point.
absl::StatusOr<std::string> ExpandRow(absl::string_view text, int size) {
  std::string letters;
  while (!text.empty() && std::ssize(letters) <= size) {
    if (const absl::string_view digits = ConsumeDigits(text); !digits.empty()) {
      QIYUAN_ASSIGN_OR_RETURN(const int empty, ParseInt(digits, "a run of empty points", 1, size));
      letters.append(empty, '.');
    } else {
      letters += absl::ascii_toupper(text[0]);
      text.remove_prefix(1);
    }
  }
  if (letters.find_first_not_of(kCellLetters) != std::string::npos) {
    return BadInput("a row may hold only X, O, #, dots and numbers");
  }
  if (std::ssize(letters) != size) return BadInput("each row must have ", size, " points");
  return letters;
}

absl::StatusOr<Board> ParseBoard(absl::string_view text, int size) {
  const std::vector<absl::string_view> rows = absl::StrSplit(text, '/');
  if (std::ssize(rows) != size) return BadInput("expected ", size, " rows, not ", rows.size());
  Board board(size);
  for (int row = 0; row < size; ++row) {
    QIYUAN_ASSIGN_OR_RETURN(const std::string letters, ExpandRow(rows[size - 1 - row], size));
    for (int column = 0; column < size; ++column) {
      const char letter = letters[column];
      if (letter == 'X' || letter == '#') board.Toggle(PointAt(column, row), kBlack);
      if (letter == 'O' || letter == '#') board.Toggle(PointAt(column, row), kWhite);
    }
  }
  return board;
}

absl::Status ParseExtra(absl::string_view word, int size, Extras& extras) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(word, absl::MaxSplits('=', 1));
  const std::vector<std::string> keys = {"duty", "passes", "n", "offers"};
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(parts.first, "position key", keys));
  if (keys[index] == "duty") {
    QIYUAN_ASSIGN_OR_RETURN(extras.duty, ParseChoice(parts.second, "duty", DutyNames()));
  } else if (keys[index] == "passes") {
    QIYUAN_ASSIGN_OR_RETURN(extras.passes, ParseInt(parts.second, "passes", 0, 2));
  } else if (keys[index] == "n") {
    QIYUAN_ASSIGN_OR_RETURN(extras.offers_wanted, ParseInt(parts.second, "n", 1, kMaxOffers));
  } else {
    for (const absl::string_view name : absl::StrSplit(parts.second, ',')) {
      QIYUAN_ASSIGN_OR_RETURN(const Point offer, ParsePoint(name, size));
      extras.offers.push_back(offer);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckSupplies(const Position& position) {
  const Colour mover = position.next_stone();
  for (const Colour colour : {kBlack, kWhite}) {
    if (position.StonesLeft(colour) < 0) {
      return BadInput(ColourText(colour), " has only ", position.variant().Supply(colour),
                      " stones");
    }
  }
  if (position.StonesLeft(mover) == 0) return BadInput("the colour to move has already won");
  const Progress& progress = position.progress();
  if (progress.must_replace &&
      (position.IsOver() || !position.HasFive(mover) || progress.stones[Other(mover)] == 0)) {
    return BadInput("a replacement needs a five, an enemy stone and a game in progress");
  }
  return absl::OkStatus();
}

absl::StatusOr<Position> PositionInPlay(const Variant& variant, const Board& board,
                                        const Progress& progress, const Extras& extras) {
  if (extras.offers_wanted > 0 || !extras.offers.empty()) {
    return BadInput("offers belong to the opening");
  }
  const bool black_was_stuck = progress.passes == 1 && variant.HasFouls(Other(progress.next_stone));
  if (progress.passes > 0 && !variant.passing && !black_was_stuck) {
    return BadInput("passing is not allowed");
  }
  const Position position(variant, board, progress);
  if (variant.rule == Rule::kReplace) {
    QIYUAN_RETURN_IF_ERROR(CheckSupplies(position));
  } else if (progress.must_replace) {
    return BadInput("a replacement needs rule=replace");
  } else if (position.HasFive(progress.next_stone)) {
    return BadInput("the colour to move already has a five");
  }
  return position;
}

// The opening's step with this task and the stones of `position`.
absl::StatusOr<const Step*> FindStep(const Position& position, Task task) {
  const Progress& counts = position.progress();
  const int stones = counts.stones[kBlack] + counts.stones[kWhite];
  const int size = position.variant().size;
  if (counts.stones[kWhite] != stones / 2 || stones + counts.empty_points != size * size) {
    return BadInput("an opening has alternating stones and no dead points");
  }
  const Step* step = FirstStep(position.variant().opening);
  for (; step->task != Task::kPlay; ++step) {
    if (step->task == task && step->stones == stones) return step;
  }
  return BadInput("this game's opening has no such duty after ", stones, " stones");
}

// `step` is the present one. Offers are wanted from the step that fixes their number to the pick.
absl::Status CheckOffersWanted(Opening opening, const Step* step, int wanted) {
  int least = 0;
  int most = 0;
  for (const Step* past = FirstStep(opening); past <= step; ++past) {
    if (past->task == Task::kOffer && past->offers > 0) least = most = past->offers;
    if (past->task == Task::kDeclare && past < step) {
      least = 1;
      most = past->offers;
    }
    if (past->task == Task::kPick && past < step) least = most = 0;
  }
  if (wanted >= least && wanted <= most) return absl::OkStatus();
  if (most == 0) return BadInput("no number of offers applies at this point of the opening");
  return BadInput("n must be from ", least, " to ", most, " at this point of the opening");
}

// Replaying the offers checks them, and shows whether the pick is due.
absl::StatusOr<Position> WithOffers(Position position, const Extras& extras) {
  for (const Point offer : extras.offers) {
    QIYUAN_ASSIGN_OR_RETURN(const Move move,
                            Notation::ParseMove(position, absl::StrCat("@", PointText(offer))));
    position.Play(move);
  }
  if (position.step().task != static_cast<Task>(extras.duty)) {
    return BadInput("the duty does not fit the number of offers");
  }
  return position;
}

absl::StatusOr<Position> PositionInOpening(const Variant& variant, const Board& board,
                                           Progress progress, const Extras& extras) {
  if (progress.passes > 0) return BadInput("no passing during the opening");
  const Task task = static_cast<Task>(extras.duty);
  QIYUAN_ASSIGN_OR_RETURN(const Step* step, FindStep(Position(variant, board, progress), task));
  if (step->actor != progress.next_stone) {
    return BadInput("this duty falls to the seat that holds ", ColourText(step->actor));
  }
  QIYUAN_RETURN_IF_ERROR(CheckOffersWanted(variant.opening, step, extras.offers_wanted));
  progress.step = task == Task::kPick ? step - 1 : step;
  progress.next_stone = step->stones % 2 == 0 ? kBlack : kWhite;
  progress.offers_wanted = extras.offers_wanted;
  const Position position(variant, board, progress);
  if (variant.rule == Rule::kReplace) QIYUAN_RETURN_IF_ERROR(CheckSupplies(position));
  return WithOffers(position, extras);
}

}  // namespace

std::string RowsText(const Board& board, absl::string_view separator) {
  std::vector<std::string> rows(board.size());
  board.ForEachPoint([&](Point point) {
    rows[board.size() - 1 - RowOf(point)] += kCellLetters[static_cast<int>(board.At(point))];
  });
  return absl::StrJoin(rows, separator);
}

absl::StatusOr<Position> Notation::ParsePosition(const GameSpec& spec, absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(const Variant variant, ParseVariant(spec));
  const std::vector<absl::string_view> words = Words(text);
  if (words.size() < 3) return BadInput("a position needs rows, the seat to move and its colour");
  QIYUAN_ASSIGN_OR_RETURN(const Board board, ParseBoard(words[0], variant.size));
  QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseInt(words[1], "the seat to move", 0, 1));
  QIYUAN_ASSIGN_OR_RETURN(const int colour, ParseChoice(words[2], "colour", {"black", "white"}));
  Extras extras;
  for (const absl::string_view word : std::span(words).subspan(3)) {
    QIYUAN_RETURN_IF_ERROR(ParseExtra(word, variant.size, extras));
  }
  const Progress progress = {.step = LastStep(variant.opening),
                             .next_stone = static_cast<Colour>(colour),
                             .black_seat = static_cast<std::uint8_t>(seat ^ colour),
                             .passes = static_cast<std::uint8_t>(extras.passes),
                             .must_replace = extras.duty == kReplaceDuty};
  if (progress.must_replace || extras.duty == static_cast<int>(Task::kPlay)) {
    return PositionInPlay(variant, board, progress, extras);
  }
  return PositionInOpening(variant, board, progress, extras);
}

std::string Notation::PositionText(const Position& position) {
  std::string text = absl::StrCat(WithDotsCounted(RowsText(position.board(), "/")), " ",
                                  position.ToMove(), " ", ColourText(position.Actor()));
  const Progress& progress = position.progress();
  const int duty = progress.must_replace ? kReplaceDuty : static_cast<int>(position.step().task);
  if (duty != static_cast<int>(Task::kPlay)) absl::StrAppend(&text, " duty=", DutyNames()[duty]);
  if (progress.passes > 0) absl::StrAppend(&text, " passes=", int{progress.passes});
  if (progress.offers_wanted > 0) absl::StrAppend(&text, " n=", int{progress.offers_wanted});
  const char* separator = " offers=";
  for (const Point offer : position.offers()) {
    absl::StrAppend(&text, std::exchange(separator, ","), PointText(offer));
  }
  return text;
}

absl::StatusOr<Position> Notation::GiveTurn(const Position& position, Seat seat) {
  if (position.IsOver() && position.progress().ending != Ending::kTwoPasses) {
    return BadInput("the game is over");
  }
  if (!position.IsOver() && position.ToMove() == seat) return position;
  if (position.InOpening()) return BadInput("the opening's steps must be taken in turn");
  if (position.progress().must_replace) return BadInput("a replacement is due first");
  return position.InPlay(position.SeatOf(kBlack) == seat ? kBlack : kWhite);
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
