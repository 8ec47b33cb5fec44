#include <bit>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/junqi/board_text.h"
#include "rules/junqi/diagram.h"
#include "rules/junqi/notation.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

// The text of a position or a view, read.
struct Setup {
  Field field;
  Kinds kinds;  // kUnknown where the text has no letter.
};

// Only the four-seat game has the option `teams`.
Rules RulesOf(const GameSpec& spec) {
  const bool four_seats = spec.Has("teams");
  return {.seats = four_seats ? 4 : 2,
          .open = static_cast<Openness>(spec.Choice("open")),
          .teams = four_seats && spec.Flag("teams"),
          .limit = spec.Integer("limit"),
          .timeouts = spec.Integer("timeouts")};
}

Setup EmptySetup(const Rules& rules, const Field::Turn& turn) {
  Setup setup = {Field(rules, turn), {}};
  setup.kinds.fill(kUnknown);
  return setup;
}

Tokens TokensOf(const Field& field, const Kinds& kinds) {
  Tokens tokens;
  for (Point point = 1; point <= field.board().points(); ++point) {
    const PieceId piece = field.At(point);
    if (piece != kNoPiece) tokens[point] = TokenOf(OwnerOf(piece), kinds[piece]);
  }
  return tokens;
}

std::string SetupText(const Field& field, const Kinds& kinds) {
  const Field::Turn& turn = field.turn();
  return absl::StrCat(BoardText(field.board(), TokensOf(field, kinds)), turn.deploying ? " @" : " ",
                      turn.seat, " ", turn.clock, " ",
                      TimeoutsText(std::span(turn.timeouts).first(field.rules().seats)));
}

absl::StatusOr<Field::Turn> ParseTurn(const Rules& rules, absl::string_view seat,
                                      absl::string_view clock, absl::string_view timeouts) {
  Field::Turn turn = {.deploying = absl::ConsumePrefix(&seat, "@")};
  QIYUAN_ASSIGN_OR_RETURN(turn.seat, ParseInt(seat, "the seat to move", 0, rules.seats - 1));
  QIYUAN_ASSIGN_OR_RETURN(turn.clock, ParseInt(clock, "the clock", 0, kMaxClock));
  QIYUAN_RETURN_IF_ERROR(
      ParseTimeouts(timeouts, rules.timeouts, std::span(turn.timeouts).first(rules.seats)));
  if (turn.deploying && (turn.clock != 0 || turn.timeouts != PerArmy<std::uint8_t>{})) {
    return BadInput("the clock and the timeouts are 0 until all seats have deployed");
  }
  return turn;
}

absl::Status PutPiece(Point point, Token token, Setup& setup) {
  const Seat owner = token.owner - '0';
  const Kind kind = KindOfLetter(token.letter);
  if (owner >= setup.field.rules().seats || (kind == kUnknown && token.letter != kUnseenMark)) {
    return BadInput(PointText(setup.field.board(), point), " needs a seat and a letter from a to l",
                    ", not ", Quoted(std::string{token.owner, token.letter}));
  }
  const int slot = std::popcount(setup.field.Army(owner));
  if (slot == kArmySize) return BadInput("seat ", owner, " has more than ", kArmySize, " pieces");
  setup.field.Put(PieceOf(owner, slot), point);
  setup.kinds[PieceOf(owner, slot)] = kind;
  return absl::OkStatus();
}

absl::Status CheckDeployed(const Field& field, Seat seat) {
  int at_home = 0;
  for (const Point point : field.board().Home(seat)) at_home += OwnerOf(field.At(point)) == seat;
  if (seat < field.ToMove() && at_home != kArmySize) {
    return BadInput("seat ", seat, " has deployed, so it fills its posts and headquarters");
  }
  if (seat >= field.ToMove() && field.Army(seat) != 0) {
    return BadInput("seat ", seat, " has pieces but has not deployed");
  }
  return absl::OkStatus();
}

absl::Status CheckArmy(const Setup& setup, Seat seat) {
  const Field& field = setup.field;
  PerKind<int> counts = {};
  KindSet present = 0;
  for (const int slot : Members(field.Army(seat))) {
    const PieceId piece = PieceOf(seat, slot);
    const Kind kind = setup.kinds[piece];
    const KindSet allowed = KindsByPlace(field, piece);
    present |= kind == kUnknown ? allowed : Only(kind);
    if (kind == kUnknown) continue;
    ++counts[kind];
    if (!Has(allowed, kind)) {
      return BadInput("seat ", seat, " cannot have deployed a ", kKindNames[kind], " on ",
                      PointText(field.board(), field.PointOf(piece)));
    }
  }
  QIYUAN_RETURN_IF_ERROR(CheckCounts(counts, absl::StrCat("seat ", seat)));
  if (!Has(present, kFlag)) return BadInput("seat ", seat, " has pieces but no flag");
  if (field.turn().timeouts[seat] == field.rules().timeouts) {
    return BadInput("seat ", seat, " has pieces but is out by timeouts");
  }
  return absl::OkStatus();
}

// Refuses a seat that would have gone out before the turn came to the seat to move.
absl::Status CheckMobility(const Setup& setup) {
  const Field& field = setup.field;
  const auto any_movable = [&](Seat seat, SlotSet slots) {
    for (const int slot : Members(slots)) {
      if (Has(kMovable | Only(kUnknown), setup.kinds[PieceOf(seat, slot)])) return true;
    }
    return false;
  };
  for (const Seat seat : Members(field.SeatsIn())) {
    if (any_movable(seat, field.Unconfined(seat))) continue;
    return BadInput("seat ", seat, " has no mobile piece, so it would be out");
  }
  if (!any_movable(field.ToMove(), field.Unblocked(field.ToMove()))) {
    return BadInput("seat ", field.ToMove(), " is to move but has no move");
  }
  return absl::OkStatus();
}

absl::Status CheckSetup(const Setup& setup) {
  const Field& field = setup.field;
  for (Seat seat = 0; seat < field.rules().seats; ++seat) {
    if (field.turn().deploying) QIYUAN_RETURN_IF_ERROR(CheckDeployed(field, seat));
    if (field.Army(seat) != 0) QIYUAN_RETURN_IF_ERROR(CheckArmy(setup, seat));
  }
  return field.turn().deploying || field.IsDecided() ? absl::OkStatus() : CheckMobility(setup);
}

absl::StatusOr<Setup> ParseSetup(const GameSpec& spec, absl::string_view text) {
  const std::vector<absl::string_view> words = Words(text);
  if (words.size() != 4) return BadInput("a position is BOARD TURN CLOCK TIMEOUTS");
  const Rules rules = RulesOf(spec);
  QIYUAN_ASSIGN_OR_RETURN(const Field::Turn turn, ParseTurn(rules, words[1], words[2], words[3]));
  Setup setup = EmptySetup(rules, turn);
  const Board& board = setup.field.board();
  QIYUAN_ASSIGN_OR_RETURN(const Tokens tokens, ParseBoard(board, words[0]));
  for (Point point = 1; point <= board.points(); ++point) {
    if (!tokens[point].empty()) QIYUAN_RETURN_IF_ERROR(PutPiece(point, tokens[point], setup));
  }
  QIYUAN_RETURN_IF_ERROR(CheckSetup(setup));
  return setup;
}

}  // namespace

std::vector<OptionSpec> Notation::Options(int seats) {
  std::vector<OptionSpec> options = {
      OptionSpec::Choice("open", {"false", "true"}, "all pieces lie face up once deployed"),
      OptionSpec::Integer("limit", Rules().limit, 0, kMaxClock,
                          "plies in a row without a fight that draw; 0 for no limit"),
      OptionSpec::Integer("timeouts", Rules().timeouts, 1, 9, "the timeout that loses"),
  };
  if (seats == 4) {
    options[0].choices.emplace_back("team");
    options[0].help += "; team: only to partners";
    options.push_back(OptionSpec::Flag("teams", true, "seats 0 and 2 play against 1 and 3"));
  }
  return options;
}

absl::StatusOr<Position> Notation::Start(const GameSpec& spec, Rng& /*rng*/) {
  const Rules rules = RulesOf(spec);
  if (rules.open == Openness::kTeam && !rules.teams) return BadInput("open=team needs teams=true");
  const Setup setup = EmptySetup(rules, {});
  return Position(setup.field, setup.kinds);
}

absl::StatusOr<Position> Notation::ParsePosition(const GameSpec& spec, absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(const Setup setup, ParseSetup(spec, text));
  if (text.find(kUnseenMark) != text.npos) {
    return BadInput("a position shows every piece; text with '?' is a view");
  }
  return Position(setup.field, setup.kinds);
}

std::string Notation::PositionText(const Position& position) {
  return SetupText(position.field(), position.kinds());
}

absl::StatusOr<View> Notation::ParseView(const GameSpec& spec, Seat seat, absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(const Setup setup, ParseSetup(spec, text));
  const Field& field = setup.field;
  for (Point point = 1; point <= field.board().points(); ++point) {
    if (field.IsEmpty(point)) continue;
    const Kind kind = setup.kinds[field.At(point)];
    const bool shown = field.Shows(OwnerOf(field.At(point)), seat);
    if (shown ? kind != kUnknown : kind == kUnknown || kind == kFlag) continue;
    return BadInput("seat ", seat, shown ? " sees" : " cannot see", " the piece on ",
                    PointText(field.board(), point));
  }
  View view(field, seat, setup.kinds);
  if (!view.IsPossible()) return BadInput("no whole armies fit that view");
  return view;
}

std::string Notation::ViewText(const View& view) { return SetupText(view.field(), view.seen()); }

std::string Notation::Diagram(const View& view, Glyphs glyphs) {
  const Field& field = view.field();
  std::string text = DrawBoard(field.board(), TokensOf(field, view.seen()), glyphs);
  if (field.turn().deploying) {
    return absl::StrCat(text, "Deploy with @ and 25 letters, front row first, each row from your ",
                        "left: @abccddeeffggghhhiiijjkklj\n");
  }
  absl::StrAppend(&text, "Plies without a fight: ", field.turn().clock);
  if (field.rules().limit != 0) absl::StrAppend(&text, " of ", field.rules().limit);
  return text + "\n";
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
