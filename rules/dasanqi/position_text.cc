// Options, positions and diagrams.

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/dasanqi/notation.h"
#include "rules/dasanqi/point_names.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

constexpr const char* kSideNames[] = {"X", "O"};
constexpr int kMaxQuietPlies = 1'000'000;

// Each ? is a point.
constexpr char kBoardPicture[] = R"(7 ?--------?--------?
  | \      |      / |
6 |  ?-----?-----?  |
  |  | \   |   / |  |
5 |  |  ?--?--?  |  |
  |  |  |     |  |  |
4 ?--?--?     ?--?--?
  |  |  |     |  |  |
3 |  |  ?--?--?  |  |
  |  | /   |   \ |  |
2 |  ?-----?-----?  |
  | /      |      \ |
1 ?--------?--------?
  a  b  c  d  e  f  g
)";

Variant VariantOf(const GameSpec& spec) {
  return {.grid = Grid(spec.Flag("diagonals")),
          .quiet_limit = static_cast<std::uint16_t>(spec.Integer("quiet")),
          .stones = static_cast<std::uint8_t>(spec.Integer("stones")),
          .min_stones = static_cast<std::uint8_t>(spec.Integer("minstones")),
          .first_stepper = static_cast<std::uint8_t>(spec.Value("mover") == "first" ? 0 : 1),
          .blocks = spec.Flag("block"),
          .removal_per_mill = spec.Value("double") == "each",
          .mills_protect = spec.Flag("protect"),
          .flying = spec.Flag("fly"),
          .stuck_passes = spec.Value("stuck") == "pass",
          .repetition_draws = spec.Integer("repetition") != 0};
}

char LetterAt(const Layout& layout, Points point) {
  if ((layout.stones[0] & point) != 0) return 'X';
  if ((layout.stones[1] & point) != 0) return 'O';
  return (layout.blocked & point) != 0 ? '*' : '.';
}

absl::StatusOr<Layout> ParsePoints(absl::string_view letters) {
  if (letters.size() != kPointCount) {
    return BadInput("a position has 24 points, not ", letters.size());
  }
  Layout layout;
  for (int index = 0; index < kPointCount; ++index) {
    const Points point = kReadingOrder[index];
    const char letter = absl::ascii_toupper(letters[index]);
    if (letter == 'X' || letter == 'O') {
      layout.stones[letter == 'X' ? 0 : 1] |= point;
    } else if (letter == '*') {
      layout.blocked |= point;
    } else if (letter != '.') {
      return BadInput(NameOf(point), " must be X, O, . or *, not ",
                      Quoted(letters.substr(index, 1)));
    }
  }
  return layout;
}

absl::Status CheckStones(const Position& position) {
  const Variant& variant = position.variant();
  for (const Seat seat : {0, 1}) {
    if (position.StonesLeft(seat) > variant.stones) {
      return BadInput(kSideNames[seat], " has ", position.StonesLeft(seat),
                      " stones on the board and in hand, more than ", variant.stones);
    }
  }
  if (std::max(position.StonesLeft(0), position.StonesLeft(1)) < variant.min_stones) {
    return BadInput("both sides have too few stones to play on");
  }
  return absl::OkStatus();
}

absl::Status CheckPhase(const Position& position) {
  const Layout& layout = position.layout();
  const int in_hand = layout.in_hand[0] + layout.in_hand[1];
  if (layout.blocked != 0 && !position.variant().blocks) {
    return BadInput("no point is blocked when block=false");
  }
  if (in_hand == 0) {
    return layout.blocked == 0 ? absl::OkStatus() : BadInput("blocks lift when placing ends");
  }
  if (layout.in_hand[1] - layout.in_hand[0] != layout.to_move) {
    return BadInput("the hands do not fit the side to move: they are equal on X's turn, ",
                    "and O holds one more on its own");
  }
  if (Count(position.Free()) < in_hand) return BadInput("fewer free points than stones in hand");
  const int removed =
      2 * position.variant().stones - position.StonesLeft(0) - position.StonesLeft(1);
  if (Count(layout.blocked) > removed) return BadInput("more blocked points than removed stones");
  if (layout.quiet_plies != 0) return BadInput("quiet plies count only once placing has ended");
  return absl::OkStatus();
}

}  // namespace

std::vector<OptionSpec> Notation::Options() {
  return {
      OptionSpec::Integer("stones", 12, 9, 12, "stones for each side"),
      OptionSpec::Flag("diagonals", true, "the four diagonals are lines"),
      OptionSpec::Flag("block", true, "a point emptied while placing stays shut until that ends"),
      OptionSpec::Choice("mover", {"second", "first"}, "who makes the first step"),
      OptionSpec::Choice("double", {"each", "one"}, "removals for several mills at once"),
      OptionSpec::Flag("protect", false, "stones in mills are removed last"),
      OptionSpec::Flag("fly", false, "a side with three stones moves to any empty point"),
      OptionSpec::Choice("minstones", {"1", "3"}, "a side with fewer stones loses"),
      OptionSpec::Choice("stuck", {"loss", "pass"}, "what having no step means"),
      OptionSpec::Choice("repetition", {"3", "0"}, "occurrences of a position that draw; 0 is off"),
      OptionSpec::Integer("quiet", 100, 0, 10000, "plies without a removal that draw; 0 is off"),
  };
}

absl::StatusOr<Position> Notation::Start(const GameSpec& spec, Rng& /*rng*/) {
  return Position(VariantOf(spec));
}

absl::StatusOr<Position> Notation::ParsePosition(const GameSpec& spec, absl::string_view text) {
  const std::vector<absl::string_view> words = Words(text);
  if (words.size() != 5) {
    return BadInput("a position is 24 points, X or O to move, X's and O's stones in hand, ",
                    "and the quiet plies");
  }
  const Variant variant = VariantOf(spec);
  QIYUAN_ASSIGN_OR_RETURN(Layout layout, ParsePoints(words[0]));
  QIYUAN_ASSIGN_OR_RETURN(layout.to_move, ParseChoice(words[1], "side to move", {"X", "O"}));
  QIYUAN_ASSIGN_OR_RETURN(layout.in_hand[0], ParseInt(words[2], "X's hand", 0, variant.stones));
  QIYUAN_ASSIGN_OR_RETURN(layout.in_hand[1], ParseInt(words[3], "O's hand", 0, variant.stones));
  QIYUAN_ASSIGN_OR_RETURN(layout.quiet_plies, ParseInt(words[4], "quiet plies", 0, kMaxQuietPlies));
  const Position position(variant, layout);
  QIYUAN_RETURN_IF_ERROR(CheckStones(position));
  QIYUAN_RETURN_IF_ERROR(CheckPhase(position));
  return position;
}

std::string Notation::PositionText(const Position& position) {
  const Layout& layout = position.layout();
  std::string points;
  for (const Points point : kReadingOrder) points += LetterAt(layout, point);
  return absl::StrCat(points, " ", kSideNames[layout.to_move], " ", layout.in_hand[0], " ",
                      layout.in_hand[1], " ", layout.quiet_plies);
}

std::string Notation::Diagram(const Position& position, Glyphs glyphs) {
  const Layout& layout = position.layout();
  std::string text = kBoardPicture;
  for (const Points point : kReadingOrder) text[text.find('?')] = LetterAt(layout, point);
  if (!position.grid().HasDiagonals()) absl::StrReplaceAll({{"/", " "}, {"\\", " "}}, &text);
  if (position.IsPlacing()) {
    absl::StrAppend(&text, "In hand: X ", layout.in_hand[0], ", O ", layout.in_hand[1], "\n");
  }
  if (glyphs == Glyphs::kAscii) return text;
  return absl::StrReplaceAll(
      text, {{"X", "●"}, {"O", "○"}, {"*", "×"}, {".", "·"}, {"-", "─"}, {"|", "│"}});
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
