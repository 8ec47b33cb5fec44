// The commands that set up a board or ask for a move.

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/protocol/gomocup/engine.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gomocup {
namespace {

constexpr int kMostLines = 256;

struct Stone {
  Spot spot;
  Field field;
};

absl::StatusOr<std::vector<Stone>> ReadStones(const std::vector<std::string>& lines,
                                              const Layout& layout) {
  std::vector<Stone> stones;
  for (const std::string& line : lines) {
    QIYUAN_ASSIGN_OR_RETURN(const std::vector<int> numbers, ParseNumbers(line, 3, "x,y,field"));
    QIYUAN_ASSIGN_OR_RETURN(const Spot spot, layout.Locate(numbers[0], numbers[1]));
    if (numbers[2] < 1 || numbers[2] > 3) return BadInput("a field is 1, 2 or 3: ", Quoted(line));
    stones.push_back({spot, static_cast<Field>(numbers[2])});
  }
  return stones;
}

absl::StatusOr<Layout> Arrange(Layout layout, const std::vector<Stone>& stones, Mark own) {
  for (const auto [spot, field] : stones) {
    const Mark colour = field == Field::kOwn ? own : Other(own);
    QIYUAN_RETURN_IF_ERROR(layout.Put(spot, field == Field::kDead ? Mark::kDead : colour));
  }
  return layout;
}

// In a continuous game the stones of a five go dead, and play goes on.
absl::Status BuryFives(Layout& layout, int rule, Mark maker) {
  if ((rule & kContinuousBit) == 0) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<Spot> five, layout.Ask(rule, Other(maker), "fives"));
  for (const Spot spot : five) layout.Set(spot, Mark::kDead);
  return absl::OkStatus();
}

std::string VariationText(const ReportedLine& line, int size) {
  std::string text;
  for (const std::string& move : line.moves) {
    const std::optional<Spot> spot = SpotOf(move, size);
    absl::StrAppend(&text, " ", spot ? SpotText(*spot) : move);
  }
  return text;
}

std::string Summary(const SearchReport& report, const ReportedLine& line, int size) {
  const std::optional<int> mate = line.MatePlies();
  const std::string value =
      mate ? absl::StrCat(*mate > 0 ? "+M" : "-M", std::abs(*mate)) : absl::StrCat(line.score);
  return absl::StrCat("MESSAGE depth ", report.depth, " ev ", value, " nodes ", report.nodes,
                      " time ", report.time.count(), " pv", VariationText(line, size));
}

// What drives Yixin-Board's live display.
std::string LiveDisplay(const SearchReport& report, int size) {
  const ReportedLine& best = report.lines.front();
  std::string text = Summary(report, best, size);
  if (const std::optional<Spot> spot = SpotOf(report.move(), size)) {
    absl::StrAppend(&text, "\nMESSAGE REALTIME BEST ", SpotText(*spot), "\nMESSAGE REALTIME VAL ",
                    best.score);
  }
  return text;
}

}  // namespace

absl::Status Engine::Start(const Request& request) {
  if (Words(request.arguments).size() != 2) {
    QIYUAN_ASSIGN_OR_RETURN(const int size,
                            ParseInt(request.arguments, "the size", kMinSize, kMaxSize));
    return StartOn(Layout::Create(size, size));
  }
  // Yixin-Board's form. Its points start with the row, so the height bounds their first number.
  QIYUAN_ASSIGN_OR_RETURN(const auto sides, ParseNumbers(request.arguments, 2, "width height"));
  QIYUAN_RETURN_IF_ERROR(StartOn(Layout::Create(sides[1], sides[0])));
  settings_.NoteYixinBoard();
  return absl::OkStatus();
}

absl::Status Engine::StartRectangle(const Request& request) {
  QIYUAN_ASSIGN_OR_RETURN(const auto sides, ParseNumbers(request.arguments, 2, "width,height"));
  return StartOn(Layout::Create(sides[0], sides[1]));
}

absl::Status Engine::Restart(const Request& /*request*/) {
  QIYUAN_RETURN_IF_ERROR(CheckStarted());
  return StartOn(layout_->Emptied());
}

absl::Status Engine::StartOn(const absl::StatusOr<Layout>& layout) {
  QIYUAN_ASSIGN_OR_RETURN(layout_, layout);
  board_refused_ = false;
  own_colour_.reset();
  settings_.StartGame();
  Say("OK");
  return absl::OkStatus();
}

absl::Status Engine::CheckStarted() const {
  return layout_ ? absl::OkStatus() : BadInput("there is no board yet: send START");
}

absl::Status Engine::CheckBoard() const {
  if (board_refused_) return BadInput("the last board was refused: send BOARD or RESTART");
  return CheckStarted();
}

absl::Status Engine::Begin(const Request& /*request*/) {
  QIYUAN_RETURN_IF_ERROR(CheckBoard());
  if (layout_->Stones() > 0) return BadInput("BEGIN needs an empty board");
  return Think(*layout_, Mark::kBlack);
}

absl::Status Engine::Turn(const Request& request) {
  QIYUAN_RETURN_IF_ERROR(CheckBoard());
  Layout layout = *layout_;
  const Mark opponent = own_colour_ ? Other(*own_colour_) : layout.NextColour();
  QIYUAN_ASSIGN_OR_RETURN(const Spot spot, layout.ParseSpot(request.arguments));
  QIYUAN_RETURN_IF_ERROR(layout.Put(spot, opponent));
  return Think(std::move(layout), Other(opponent));
}

absl::Status Engine::Board(const Request& request) {
  QIYUAN_RETURN_IF_ERROR(CheckStarted());
  board_refused_ = true;
  QIYUAN_RETURN_IF_ERROR(request.flaw);
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<Stone> stones, ReadStones(request.lines, *layout_));
  const auto count = [&](Field field) {
    return std::count_if(stones.begin(), stones.end(),
                         [&](const Stone& stone) { return stone.field == field; });
  };
  const Mark own = count(Field::kOwn) == count(Field::kOpponent) ? Mark::kBlack : Mark::kWhite;
  QIYUAN_ASSIGN_OR_RETURN(Layout layout, Arrange(layout_->Emptied(), stones, own));
  return Think(std::move(layout), own);
}

// The list is in the order of play, and leaves open which side the engine will be asked to take.
absl::Status Engine::QuietBoard(const Request& request) {
  QIYUAN_RETURN_IF_ERROR(CheckStarted());
  board_refused_ = true;
  QIYUAN_RETURN_IF_ERROR(request.flaw);
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<Stone> stones, ReadStones(request.lines, *layout_));
  const bool opponent_began = !stones.empty() && stones.front().field == Field::kOpponent;
  QIYUAN_ASSIGN_OR_RETURN(
      layout_, Arrange(layout_->Emptied(), stones, opponent_began ? Mark::kWhite : Mark::kBlack));
  board_refused_ = false;
  own_colour_.reset();
  return absl::OkStatus();
}

absl::Status Engine::TakeBack(const Request& request) {
  QIYUAN_RETURN_IF_ERROR(CheckBoard());
  QIYUAN_ASSIGN_OR_RETURN(const Spot spot, layout_->ParseSpot(request.arguments));
  QIYUAN_RETURN_IF_ERROR(layout_->Lift(spot));
  if (layout_->Stones() == 0) own_colour_.reset();
  Say("OK");
  return absl::OkStatus();
}

absl::Status Engine::Play(const Request& request) {
  QIYUAN_RETURN_IF_ERROR(CheckBoard());
  const Mark colour = own_colour_.value_or(layout_->NextColour());
  QIYUAN_ASSIGN_OR_RETURN(const Spot spot, layout_->ParseSpot(request.arguments));
  QIYUAN_RETURN_IF_ERROR(layout_->Put(spot, colour));
  own_colour_ = colour;
  Say(SpotText(spot));
  return absl::OkStatus();
}

absl::Status Engine::BestLines(const Request& request) {
  QIYUAN_RETURN_IF_ERROR(CheckBoard());
  QIYUAN_ASSIGN_OR_RETURN(const int lines,
                          ParseInt(request.arguments, "the number of lines", 1, kMostLines));
  return Think(*layout_, layout_->NextColour(), lines);
}

absl::Status Engine::ShowForbidden(const Request& /*request*/) {
  QIYUAN_RETURN_IF_ERROR(CheckBoard());
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<Spot> spots,
                          layout_->Ask(settings_.Rule(), layout_->NextColour(), "forbidden"));
  std::string text = "FORBID ";
  for (const Spot spot : spots) {
    absl::StrAppend(&text, absl::Dec(spot.x, absl::kZeroPad2), absl::Dec(spot.y, absl::kZeroPad2));
  }
  Say(text + ".");
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Spot>> Engine::ReadSpots(const Request& request) const {
  QIYUAN_RETURN_IF_ERROR(CheckStarted());
  QIYUAN_RETURN_IF_ERROR(request.flaw);
  std::vector<Spot> spots;
  for (const std::string& line : request.lines) {
    QIYUAN_ASSIGN_OR_RETURN(const Spot spot, layout_->ParseSpot(line));
    spots.push_back(spot);
  }
  return spots;
}

absl::Status Engine::Block(const Request& request) {
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<Spot> spots, ReadSpots(request));
  for (const Spot spot : spots) {
    if (std::count(blocked_.begin(), blocked_.end(), spot) == 0) blocked_.push_back(spot);
  }
  return absl::OkStatus();
}

absl::Status Engine::Unblock(const Request& request) {
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<Spot> spots, ReadSpots(request));
  for (const Spot spot : spots) std::erase(blocked_, spot);
  return absl::OkStatus();
}

absl::Status Engine::UnblockAll(const Request& /*request*/) {
  blocked_.clear();
  return absl::OkStatus();
}

absl::Status Engine::PrepareToThink() {
  QIYUAN_RETURN_IF_ERROR(settings_.TakeComplaint());
  std::map<std::string, std::string> values = settings_.EngineValues();
  if (const auto weights = values.extract("weights")) {
    const absl::Status loaded = thinker_.Configure({{weights.key(), weights.mapped()}});
    if (!loaded.ok()) Say(absl::StrCat("MESSAGE ", loaded.message(), kPlayingOn));
  }
  return thinker_.Configure(values);
}

// Takes over the layout, unless it refuses to move there.
absl::Status Engine::Think(Layout layout, Mark colour, int lines) {
  const int rule = settings_.Rule();
  QIYUAN_RETURN_IF_ERROR(PrepareToThink());
  QIYUAN_RETURN_IF_ERROR(BuryFives(layout, rule, Other(colour)));
  QIYUAN_ASSIGN_OR_RETURN(const std::shared_ptr<Game> game, layout.MakeGame(rule, colour));
  QIYUAN_RETURN_IF_ERROR(game->RequireOngoing());
  layout_ = std::move(layout);
  board_refused_ = false;
  own_colour_ = colour;

  SearchRequest request = settings_.StartMove();
  request.limits.lines = lines;
  for (const Spot spot : blocked_) {
    std::string move = MoveAt(spot, layout_->size());
    if (game->Clone()->Play(move).ok()) request.limits.avoided_moves.push_back(std::move(move));
  }
  const bool detailed = settings_.show_detail();
  const auto answer = [=, this] { Report(PlayBest(*game, request, rule, detailed)); };
  // Searching for the opponent fills the table for each of its likely moves.
  const auto ponder = [=, this] {
    thinker_.Search(*game, {.mode = SearchRequest::Mode::kAnalysis}).IgnoreError();
  };
  thinker_.Start(answer, settings_.pondering() ? std::function<void()>(ponder) : nullptr);
  return absl::OkStatus();
}

absl::Status Engine::PlayBest(Game& game, const SearchRequest& request, int rule, bool detailed) {
  const int size = layout_->size();
  const ProgressCallback show = [&](const SearchReport& so_far) { Say(LiveDisplay(so_far, size)); };
  QIYUAN_ASSIGN_OR_RETURN(const SearchReport report,
                          thinker_.Search(game, request, detailed ? show : nullptr));
  QIYUAN_RETURN_IF_ERROR(game.Play(report.move()));
  // With every point forbidden Black would pass, but the protocol needs a point.
  const Spot spot = SpotOf(report.move(), size).value_or(*layout_->AnyEmptySpot());
  layout_->Set(spot, *own_colour_);
  QIYUAN_RETURN_IF_ERROR(BuryFives(*layout_, rule, *own_colour_));
  std::string text;
  for (const ReportedLine& line : report.lines) {
    absl::StrAppend(&text, Summary(report, line, size), "\n");
  }
  Say(text + SpotText(spot));
  return absl::OkStatus();
}

}  // namespace qiyuan::gomocup
