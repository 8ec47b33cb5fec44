#include <algorithm>
#include <limits>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/junqi/board_text.h"
#include "rules/junqi/notation.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

constexpr char kHiddenDeployment[] = "@?";

// The colon-separated parts of a report.
using Parts = std::span<const absl::string_view>;

absl::Status Refusal(const char* cause) {
  return cause == nullptr ? absl::OkStatus() : BadInput(cause);
}

absl::StatusOr<Deployment> ParseLetters(absl::string_view letters) {
  if (letters.size() != kArmySize) {
    return BadInput("a deployment has ", kArmySize, " letters, not ", letters.size());
  }
  Deployment deployment;
  PerKind<int> counts = {};
  for (int slot = 0; slot < kArmySize; ++slot) {
    const Kind kind = deployment[slot] = KindOfLetter(letters[slot]);
    if (kind == kUnknown) {
      return BadInput(Quoted(letters.substr(slot, 1)), " is not a piece; they are a to l");
    }
    ++counts[kind];
  }
  QIYUAN_RETURN_IF_ERROR(CheckCounts(counts, "the deployment"));
  for (int slot = 0; slot < kArmySize; ++slot) {
    if (Has(DeployableIn(slot), deployment[slot])) continue;
    if (deployment[slot] == kBomb) return BadInput("no bomb may stand on the front row");
    if (deployment[slot] == kMine) return BadInput("mines may stand only on the last two rows");
    return BadInput("the flag must stand in a headquarters");
  }
  return deployment;
}

absl::Status CheckPhase(const Field& field, absl::string_view text) {
  if (field.IsDecided()) return BadInput("the game is over");
  if (absl::StartsWith(text, "@") == field.turn().deploying) return absl::OkStatus();
  if (!field.turn().deploying) return BadInput("all seats have deployed");
  return BadInput("seat ", field.ToMove(), " must first deploy, with @ and 25 letters");
}

// `kinds_of` gives the kinds that a piece may have.
absl::StatusOr<Move> ParseFieldMove(const Field& field, absl::string_view text,
                                    const std::function<KindSet(PieceId)>& kinds_of) {
  const Board& board = field.board();
  QIYUAN_ASSIGN_OR_RETURN(const Move move, ParseBareMove(board, text));
  if (move == kTimeout) return move;
  if (move.from == move.to) return BadInput("a move is two points, such as a6a7");
  const Seat seat = field.ToMove();
  const PieceId mover = field.At(move.from);
  if (OwnerOf(mover) != seat) {
    return BadInput("seat ", seat, " has no piece on ", PointText(board, move.from));
  }
  if (board.IsHeadquarters(move.from)) return BadInput("a piece in a headquarters never moves");
  if (const Seat holder = OwnerOf(field.At(move.to)); Has(field.Side(seat), holder)) {
    return BadInput(PointText(board, move.to), " holds ",
                    holder == seat ? "the mover's own piece" : "a partner's piece");
  }
  QIYUAN_RETURN_IF_ERROR(
      CheckRoute(board, move, kinds_of(mover), [&](Point point) { return field.IsEmpty(point); }));
  return move;
}

// The last deployment of an open game brings ":D", the seat and its letters for each army shown.
std::string DeploymentReport(const Position& after, Seat deployer, Seat seat) {
  const auto letters = [&](Seat owner) {
    std::string text;
    for (const Point point : after.field().board().Home(owner))
      text += LetterOf(after.KindAt(point));
    return text;
  };
  std::string text = deployer == seat ? absl::StrCat("@", letters(seat)) : kHiddenDeployment;
  for (Seat owner = 0; owner < after.Seats(); ++owner) {
    if (owner == seat || !after.field().Shows(owner, seat)) continue;
    absl::StrAppend(&text, ":D", owner, letters(owner));
  }
  return text;
}

absl::Status ObserveDeployment(View& view, absl::string_view head, Parts parts) {
  std::optional<Deployment> own;
  if (view.field().ToMove() == view.seat()) {
    if (head == kHiddenDeployment) return BadInput("a seat hears its own deployment in full");
    QIYUAN_ASSIGN_OR_RETURN(own, ParseLetters(head.substr(1)));
  } else if (head != kHiddenDeployment) {
    return BadInput("another seat's deployment is heard as ", kHiddenDeployment);
  }
  view.HearDeployment(own);
  for (absl::string_view part : parts) {
    if (!absl::ConsumePrefix(&part, "d")) return BadInput("only :D may follow a deployment");
    QIYUAN_ASSIGN_OR_RETURN(const Seat owner, ParseInt(part.substr(0, 1), "the seat after :D", 0,
                                                       view.field().rules().seats - 1));
    QIYUAN_ASSIGN_OR_RETURN(const Deployment army, ParseLetters(part.substr(1)));
    QIYUAN_RETURN_IF_ERROR(Refusal(view.See(owner, army)));
  }
  return absl::OkStatus();
}

absl::Status ParseNews(const Field& field, absl::string_view part, Report& report) {
  if (absl::ConsumePrefix(&part, "x")) {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat,
                            ParseInt(part, "the seat after :X", 0, field.rules().seats - 1));
    if (Has(report.out, seat)) return BadInput("a seat goes out only once");
    report.out |= 1U << seat;
    return absl::OkStatus();
  }
  if (!absl::ConsumePrefix(&part, "f")) {
    return BadInput("expected :F and a point, or :X and a seat, not ", Quoted(part));
  }
  if (report.fight == Fight::kNone) {
    return BadInput("only a fight shows a flag");
  }
  if (report.flags.size() == report.flags.kCapacity) return BadInput("too many flags are shown");
  QIYUAN_ASSIGN_OR_RETURN(const Point flag, ParsePoint(field.board(), part));
  report.flags.Add(flag);
  return absl::OkStatus();
}

// The links from a point to the closest enemy that can be attacked at all.
int DistanceToFight(const Field& field, Point from) {
  const Board& board = field.board();
  int least = kMaxPoints;
  for (Point point = 1; point <= board.points(); ++point) {
    if (field.IsEmpty(point) || !field.MayEnter(field.ToMove(), point)) continue;
    least = std::min(least, board.Distance(from, point));
  }
  return least;
}

}  // namespace

absl::StatusOr<Action> Notation::ParseMove(const Position& position, absl::string_view text) {
  const std::string tidy = Tidy(text);
  QIYUAN_RETURN_IF_ERROR(CheckPhase(position.field(), tidy));
  if (position.field().turn().deploying) return ParseLetters(tidy.substr(1));
  return ParseFieldMove(position.field(), tidy,
                        [&](PieceId piece) { return Only(position.kinds()[piece]); });
}

std::string Notation::DeploymentText(const Deployment& deployment) {
  std::string text = "@";
  for (const Kind kind : deployment) text += LetterOf(kind);
  return text;
}

std::string Notation::MoveText(const Position& position, const Action& action) {
  const Move* move = std::get_if<Move>(&action);
  return move != nullptr ? BareMoveText(position.field().board(), *move)
                         : DeploymentText(std::get<Deployment>(action));
}

std::string Notation::ReportText(const Position& before, const Action& action,
                                 const Position& after, Seat seat) {
  const Move* move = std::get_if<Move>(&action);
  if (move == nullptr) return DeploymentReport(after, before.ToMove(), seat);
  std::string text = MoveText(before, action);
  if (*move != kTimeout) text += FightText(before.FightAfter(*move));
  for (const Seat owner : Members(after.field().SeatsIn())) {
    const Point flag = after.ShownFlag(owner);
    if (flag == before.ShownFlag(owner)) continue;
    absl::StrAppend(&text, ":F", PointText(after.field().board(), flag));
  }
  for (const Seat owner : Members(before.field().SeatsIn() & ~after.field().SeatsIn())) {
    absl::StrAppend(&text, ":X", owner);
  }
  return text;
}

absl::Status Notation::Observe(View& view, absl::string_view text) {
  const std::string tidy = Tidy(text);
  QIYUAN_RETURN_IF_ERROR(CheckPhase(view.field(), tidy));
  const std::vector<absl::string_view> all_parts = absl::StrSplit(tidy, ':');
  Parts parts = Parts(all_parts).subspan(1);
  if (view.field().turn().deploying) return ObserveDeployment(view, all_parts[0], parts);

  Report report;
  const auto kinds_of = [&](PieceId piece) { return view.clues().Possible(piece); };
  QIYUAN_ASSIGN_OR_RETURN(report.move, ParseFieldMove(view.field(), all_parts[0], kinds_of));
  if (report.move != kTimeout) {
    QIYUAN_ASSIGN_OR_RETURN(report.fight, ParseFight(parts.empty() ? "" : parts[0]));
    parts = parts.subspan(1);
  }
  for (const absl::string_view part : parts) {
    QIYUAN_RETURN_IF_ERROR(ParseNews(view.field(), part, report));
  }
  return Refusal(view.Hear(report));
}

absl::StatusOr<std::string> Notation::Answer(const View& view, absl::string_view question) {
  if (question != "engage") return BadInput("junqi has no question ", Quoted(question));
  Rng rng(0);
  const Position position = view.Sample(rng);
  Position::MoveList moves;
  position.GenerateMoves(moves);

  // Attacks come first, then moves that threaten one, then those that end nearest to an enemy.
  const auto delay = [&](Move move) {
    const Field& field = view.field();
    if (!field.IsEmpty(move.to)) return 0;
    if (field.board().IsHeadquarters(move.to)) return std::numeric_limits<int>::max();
    bool threatens = false;
    field.ForEachReach(move.to, position.KindAt(move.from) == kEngineer, [&](Point point) {
      threatens |= !field.IsEmpty(point) && field.MayEnter(field.ToMove(), point);
    });
    return threatens ? 1 : DistanceToFight(field, move.to);
  };
  int least = std::numeric_limits<int>::max();
  for (const Move move : moves) least = std::min(least, delay(move));
  moves.RemoveIf([&](Move move) { return delay(move) != least; });
  return absl::StrJoin(moves, " ",
                       [&](std::string* text, Move move) { *text += MoveText(position, move); });
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
