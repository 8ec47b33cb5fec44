#include <bit>

#include "absl/strings/ascii.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/junqi/board_text.h"
#include "rules/junqi/diagram.h"
#include "rules/junqi/flip_notation.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

using Fields = std::vector<absl::string_view>;

constexpr char kNone = '-';

FlipRules FlipRulesOf(const GameSpec& spec) {
  return {.colour = static_cast<ColourRule>(spec.Choice("colour")),
          .smallest_takes_flag = spec.Value("flag") == "smallest",
          .reveal = spec.Flag("reveal"),
          .suicide = spec.Flag("suicide"),
          .limit = spec.Integer("limit"),
          .timeouts = spec.Integer("timeouts")};
}

Tokens TokensOf(const FlipView& view) {
  Tokens tokens;
  for (const Point point : Members<Point>(view.FaceDown())) {
    tokens[point] = {kUnseenMark, kUnseenMark};
  }
  for (const Colour colour : {0, 1}) {
    for (const Point point : Members<Point>(view.FaceUp(colour))) {
      tokens[point] = TokenOf(colour, view.KindAt(point));
    }
  }
  return tokens;
}

std::string SetupText(const FlipView& view, const Tokens& tokens) {
  const FlipView::Turn& turn = view.turn();
  std::string colours;
  for (const Colour colour : turn.colours) colours += colour == kNoColour ? kNone : '0' + colour;
  return absl::StrCat(BoardText(view.board(), tokens), " ", turn.seat, " ", turn.plies, " ",
                      TimeoutsText(turn.timeouts), " ", colours.substr(0, turn.decided ? 1 : 2));
}

std::string HiddenText(const FlipView& view) {
  std::string text;
  for (const std::uint8_t colour : {0, 1}) {
    for (const Kind kind : Members<Kind>(kAnyKind)) {
      for (int copy = 0; copy < view.Hidden(colour)[kind]; ++copy) {
        text += FlipNotation::PieceText({colour, kind});
      }
    }
  }
  return text.empty() ? std::string{kNone} : text;
}

absl::Status ParseColours(absl::string_view text, FlipView::Turn& turn) {
  if (text.size() > 2 || text == "-" || text.find_first_not_of("01-") != text.npos) {
    return BadInput("the colours are seat 0's, or each seat's last flip such as 0-, not ",
                    Quoted(text));
  }
  const auto colour_of = [](char mark) { return mark == kNone ? kNoColour : mark - '0'; };
  turn.decided = text.size() == 1;
  turn.colours = {colour_of(text[0]), turn.decided ? 1 - colour_of(text[0]) : colour_of(text[1])};
  return absl::OkStatus();
}

absl::StatusOr<FlipView> ParseTurn(const GameSpec& spec, const Fields& fields) {
  const FlipRules rules = FlipRulesOf(spec);
  FlipView::Turn turn;
  QIYUAN_ASSIGN_OR_RETURN(turn.seat, ParseInt(fields[1], "the seat to move", 0, 1));
  QIYUAN_ASSIGN_OR_RETURN(turn.plies, ParseInt(fields[2], "the clock", 0, kMaxClock));
  QIYUAN_RETURN_IF_ERROR(ParseTimeouts(fields[3], rules.timeouts, turn.timeouts));
  if (turn.timeouts[0] + turn.timeouts[1] == 2 * rules.timeouts) {
    return BadInput("both seats cannot have lost by timeouts");
  }
  QIYUAN_RETURN_IF_ERROR(ParseColours(fields[4], turn));
  return FlipView(rules, turn);
}

absl::Status CheckUndecided(const FlipView& view) {
  if (std::popcount(view.Occupied()) != 2 * kArmySize) {
    return BadInput("no piece can have left the board before the colours are decided");
  }
  const auto [first, second] = view.turn().colours;
  const ColourRule rule = view.rules().colour;
  bool decided = view.FaceDown() == 0;
  for (const Colour colour : {0, 1}) {
    const bool flipped = view.FaceUp(colour) != 0;
    if ((first == colour || second == colour) && !flipped) {
      return BadInput("colour ", colour, " was flipped last, but none of it is face up");
    }
    if (flipped && first == kNoColour && second == kNoColour) {
      return BadInput("a piece is face up, but neither seat has flipped");
    }
    decided |= rule == ColourRule::kFirst && flipped;
    decided |= rule == ColourRule::kPrevious && first == colour && second == colour;
    decided |=
        rule == ColourRule::kEngineer && view.Hidden(colour)[kEngineer] != kArmyCounts[kEngineer];
  }
  return decided ? BadInput("those flips would have decided the colours") : absl::OkStatus();
}

absl::Status CheckAndJudge(FlipView& view) {
  for (const Colour colour : {0, 1}) {
    PerKind<int> counts;
    std::copy_n(view.Left(colour).begin(), kKinds, counts.begin());
    QIYUAN_RETURN_IF_ERROR(CheckCounts(counts, absl::StrCat("colour ", colour)));
  }
  if (view.Left(0)[kFlag] + view.Left(1)[kFlag] == 0) return BadInput("both flags are missing");
  for (const Point point : Members<Point>(view.Occupied())) {
    if (!view.board().IsCamp(point)) continue;
    if (view.turn().decided && !Has(view.FaceDown(), point) && Has(kMovable, view.KindAt(point))) {
      continue;
    }
    return BadInput("the piece on ", PointText(view.board(), point), " cannot have entered a camp");
  }
  if (!view.turn().decided) QIYUAN_RETURN_IF_ERROR(CheckUndecided(view));
  view.Judge();
  return absl::OkStatus();
}

absl::StatusOr<FlipPiece> PieceOn(const FlipView& view, Point point, Token token) {
  auto piece = FlipNotation::ParsePiece(std::string{token.owner, token.letter});
  if (piece.ok()) return piece;
  return BadInput(PointText(view.board(), point), ": ", piece.status().message());
}

}  // namespace

std::vector<OptionSpec> FlipNotation::Options() {
  return {
      OptionSpec::Choice("colour", {"pair", "previous", "engineer", "first"},
                         "the flip that gives a seat its colour"),
      OptionSpec::Choice("flag", {"any", "smallest"}, "which pieces may take the flag"),
      OptionSpec::Flag("reveal", true, "flags are safe while any piece is face down"),
      OptionSpec::Flag("suicide", false, "a stronger officer may be attacked"),
      OptionSpec::Integer("limit", FlipRules().limit, 0, kMaxClock,
                          "plies that draw; 0 for no limit"),
      OptionSpec::Integer("timeouts", FlipRules().timeouts, 1, 9, "the timeout that loses"),
  };
}

absl::StatusOr<FlipPosition> FlipNotation::Start(const GameSpec& spec, Rng& rng) {
  FlipView view(FlipRulesOf(spec), {});
  for (const std::uint8_t colour : {0, 1}) {
    int slot = 0;
    for (const Kind kind : Members<Kind>(kAnyKind)) {
      for (int copy = 0; copy < kArmyCounts[kind]; ++copy) {
        view.PutFaceDown(view.board().Home(colour)[slot++], {colour, kind});
      }
    }
  }
  return view.Sample(rng);
}

absl::StatusOr<FlipPosition> FlipNotation::ParsePosition(const GameSpec& spec,
                                                         absl::string_view text) {
  const Fields fields = Words(text);
  if (fields.size() != 5) return BadInput("a position is BOARD TURN CLOCK TIMEOUTS COLOURS");
  QIYUAN_ASSIGN_OR_RETURN(FlipView view, ParseTurn(spec, fields));
  QIYUAN_ASSIGN_OR_RETURN(const Tokens tokens, ParseBoard(view.board(), fields[0]));
  FlipPosition::Layout layout = {};
  for (Point point = 1; point <= kFlipPoints; ++point) {
    if (tokens[point].empty()) continue;
    QIYUAN_ASSIGN_OR_RETURN(layout[point], PieceOn(view, point, tokens[point]));
    if (absl::ascii_isupper(tokens[point].letter)) {
      view.PutFaceDown(point, layout[point]);
    } else {
      view.PutFaceUp(point, layout[point]);
    }
  }
  QIYUAN_RETURN_IF_ERROR(CheckAndJudge(view));
  return FlipPosition(view, layout);
}

std::string FlipNotation::PositionText(const FlipPosition& position) {
  Tokens tokens = TokensOf(position.view());
  for (const Point point : Members<Point>(position.view().FaceDown())) {
    const FlipPiece piece = position.HiddenAt(point);
    tokens[point] = TokenOf(piece.colour, piece.kind);
    tokens[point].letter = absl::ascii_toupper(tokens[point].letter);
  }
  return SetupText(position.view(), tokens);
}

absl::StatusOr<FlipView> FlipNotation::ParseView(const GameSpec& spec, Seat /*seat*/,
                                                 absl::string_view text) {
  constexpr char kMismatch[] = "the last field must list one piece for each ?? on the board";
  const Fields fields = Words(text);
  if (fields.size() != 6) return BadInput("a view is BOARD TURN CLOCK TIMEOUTS COLOURS FACE-DOWN");
  QIYUAN_ASSIGN_OR_RETURN(FlipView view, ParseTurn(spec, fields));
  QIYUAN_ASSIGN_OR_RETURN(const Tokens tokens, ParseBoard(view.board(), fields[0]));
  absl::string_view hidden = fields[5] == "-" ? "" : fields[5];
  for (Point point = 1; point <= kFlipPoints; ++point) {
    const Token token = tokens[point];
    if (token.owner == kUnseenMark && token.letter == kUnseenMark) {
      if (hidden.empty()) return BadInput(kMismatch);
      QIYUAN_ASSIGN_OR_RETURN(const FlipPiece piece, ParsePiece(hidden.substr(0, 2)));
      hidden.remove_prefix(2);
      view.PutFaceDown(point, piece);
    } else if (absl::ascii_isupper(token.letter)) {
      return BadInput("a view has ?? for the face-down piece on ", PointText(view.board(), point));
    } else if (!token.empty()) {
      QIYUAN_ASSIGN_OR_RETURN(const FlipPiece piece, PieceOn(view, point, token));
      view.PutFaceUp(point, piece);
    }
  }
  if (!hidden.empty()) return BadInput(kMismatch);
  QIYUAN_RETURN_IF_ERROR(CheckAndJudge(view));
  return view;
}

std::string FlipNotation::ViewText(const FlipView& view) {
  return absl::StrCat(SetupText(view, TokensOf(view)), " ", HiddenText(view));
}

std::string FlipNotation::Diagram(const FlipView& view, Glyphs glyphs) {
  std::string text = DrawBoard(view.board(), TokensOf(view), glyphs);
  if (view.turn().decided) {
    absl::StrAppend(&text, "Seat 0 has colour ", view.ColourOf(0), " and seat 1 colour ",
                    view.ColourOf(1));
  } else {
    text += "The colours are undecided";
  }
  absl::StrAppend(&text, ". Plies: ", view.turn().plies);
  if (view.rules().limit != 0) absl::StrAppend(&text, " of ", view.rules().limit);
  return text + "\n";
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
