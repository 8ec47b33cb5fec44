#include "engine/protocol/gomocup/client.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <deque>
#include <set>
#include <thread>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/protocol/gomocup/layout.h"
#include "engine/protocol/gomocup/text.h"
#include "engine/protocol/protocol.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gomocup {
namespace {

using Clock = std::chrono::steady_clock;

// It throws away whatever arrives between its move and the end of its search thread.
constexpr std::chrono::milliseconds kPauseForRapfi{5};

struct ListedStone {
  Spot spot;
  Mark mark;
};

int SizeOf(const Game& game) { return game.spec().Integer("size"); }

// Black and White by turns, since many engines go by the order alone; dead points last. Within a
// colour they are in the order of play.
std::vector<ListedStone> ListStones(const Game& game) {
  const int size = SizeOf(game);
  const std::vector<std::string> rows = absl::StrSplit(game.Ask("board").value_or(""), '\n');
  std::vector<Spot> played;
  for (int ply = 0; ply < game.Plies(); ++ply) {
    if (const auto spot = SpotOf(game.MoveAt(ply), size)) played.push_back(*spot);
  }
  std::vector<Spot> spots;
  for (int index = 0; index < size * size; ++index) {
    const Spot spot = {index % size, index / size};
    if (std::count(played.begin(), played.end(), spot) == 0) spots.push_back(spot);
  }
  spots.insert(spots.end(), played.begin(), played.end());

  std::vector<std::pair<int, ListedStone>> numbered;
  int next_black = 0;
  int next_white = 1;
  for (const Spot spot : spots) {
    const auto mark = static_cast<Mark>(rows[spot.y][spot.x]);
    if (mark == Mark::kEmpty) continue;
    int& next = mark == Mark::kBlack ? next_black : next_white;
    numbered.push_back({mark == Mark::kDead ? 4 * size* size : next += 2, {spot, mark}});
  }
  std::stable_sort(numbered.begin(), numbered.end(),
                   [](const auto& one, const auto& other) { return one.first < other.first; });
  std::vector<ListedStone> stones;
  stones.reserve(numbered.size());
  for (const auto& [number, stone] : numbered) stones.push_back(stone);
  return stones;
}

std::string BoardCommand(const std::vector<ListedStone>& stones, Mark own) {
  if (stones.empty()) return "BEGIN";
  std::string text = "BOARD\n";
  for (const auto [spot, mark] : stones) {
    const Field field = mark == Mark::kDead ? Field::kDead
                        : mark == own       ? Field::kOwn
                                            : Field::kOpponent;
    absl::StrAppend(&text, SpotText(spot), ",", static_cast<int>(field), "\n");
  }
  return text + "DONE";
}

std::int64_t TimeLeft(const SeatClock& clock) {
  return clock.remaining ? (*clock.remaining + clock.byoyomi).count() : kNoTimeLimit;
}

std::int64_t TurnTime(const SeatClock& clock) {
  if (clock.per_move) return clock.per_move->count();
  return !clock.remaining && clock.byoyomi.count() > 0 ? clock.byoyomi.count() : TimeLeft(clock);
}

// Engines write `depth 12`, `depth=12` or `Depth 12-20`, and `ev 35` or `Eval -M8`.
void ReadFigures(std::string message, MoveReply& reply) {
  for (char& c : message) c = c == '=' || c == '|' ? ' ' : absl::ascii_tolower(c);
  const std::vector<absl::string_view> words = Words(message);
  for (std::size_t index = 1; index < words.size(); ++index) {
    const absl::string_view key = words[index - 1];
    absl::string_view value = words[index];
    int number = 0;
    if (key == "depth" || key == "dep") {
      if (absl::SimpleAtoi(value.substr(0, value.find('-')), &number)) reply.depth = number;
    } else if (key == "nodes") {
      if (std::uint64_t nodes = 0; absl::SimpleAtoi(value, &nodes)) reply.nodes = nodes;
    } else if (key == "ev" || key == "eval" || key == "val") {
      const int mate = absl::ConsumePrefix(&value, "+m") - absl::ConsumePrefix(&value, "-m");
      if (!absl::SimpleAtoi(value, &number)) continue;
      reply.score = mate != 0 ? mate * WinIn(std::clamp(number, 0, kMaxWinDistance))
                              : std::clamp(number, -kMaxEvaluation, kMaxEvaluation);
    }
  }
}

bool IsRefusal(absl::string_view line) {
  return absl::StartsWithIgnoreCase(line, "ERROR") || absl::StartsWithIgnoreCase(line, "UNKNOWN");
}

class GomocupClient : public Client {
 public:
  explicit GomocupClient(Channel& channel) : channel_(channel) {}

  absl::StatusOr<std::string> Greet(const Game& game, const Options& options) override {
    QIYUAN_ASSIGN_OR_RETURN(const int rule, RuleNumber(game.spec()));
    opening_ = game.spec().Value("opening");
    if (opening_ != "free" && opening_ != "centre" && opening_ != "swap2") {
      return BadInput("Gomocup cannot carry opening=", opening_, "; use proto=gtp");
    }
    QIYUAN_ASSIGN_OR_RETURN(board_, Layout::Create(SizeOf(game), SizeOf(game)));
    if (game.spec().Value("draw") == "white") {
      warnings_.insert("Gomocup cannot tell an engine that draws count for White");
    }
    start_command_ = absl::StrCat("START ", SizeOf(game));
    standing_info_ = absl::StrCat("INFO rule ", rule, "\nINFO game_type 1");
    for (const auto& [key, value] : options) {
      absl::StrAppend(&standing_info_, "\nINFO ", key, " ", value);
    }
    QIYUAN_RETURN_IF_ERROR(Confirm(start_command_));
    QIYUAN_ASSIGN_OR_RETURN(std::string name, AskName());
    if (absl::StartsWithIgnoreCase(name, "Rapfi")) pause_ = kPauseForRapfi;
    if (name == kEngineName && !options.empty()) QIYUAN_RETURN_IF_ERROR(TryOptions());
    return name;
  }

  absl::Status NewGame(const Game& /*game*/, Seat /*seat*/, const MoveRequest& start) override {
    start_ = start;
    queued_.clear();
    return Restart();
  }

  // Some engines add the stones of BOARD to those they have, so it always follows a restart.
  absl::Status CatchUp(const Game& game) override {
    std::this_thread::sleep_until(listens_from_);
    return is_fresh_ || !queued_.empty() || MayUseTurn(game) ? absl::OkStatus() : Restart();
  }

  absl::StatusOr<MoveReply> Think(const Game& game, const MoveRequest& request) override {
    MoveReply reply;
    if (queued_.empty()) QIYUAN_RETURN_IF_ERROR(AskForTurn(game, request, reply));
    reply.move = std::move(queued_.front());
    queued_.pop_front();
    return reply;
  }

  void Quit() override { channel_.Send("END").IgnoreError(); }

  std::vector<std::string> Warnings() const override {
    return {warnings_.begin(), warnings_.end()};
  }

 private:
  absl::StatusOr<std::string> Receive() {
    QIYUAN_ASSIGN_OR_RETURN(std::string line, channel_.Receive());
    absl::StripAsciiWhitespace(&line);
    return line;
  }

  absl::StatusOr<std::string> ReadPoint(absl::string_view text) const {
    QIYUAN_ASSIGN_OR_RETURN(const Spot spot, board_->ParseSpot(text));
    return MoveAt(spot, board_->size());
  }

  bool HasDuty(const Game& game, absl::string_view duty) const {
    return opening_ != "free" && absl::StrContains(game.PositionText().value_or(""), duty);
  }
  bool OwesStoneInOpening(const Game& game) const { return HasDuty(game, "duty=place"); }
  bool OwesChoice(const Game& game) const { return HasDuty(game, "duty=choose"); }

  absl::Status Confirm(const std::string& command) {
    QIYUAN_RETURN_IF_ERROR(channel_.Send(command));
    while (true) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string line, Receive());
      if (absl::EqualsIgnoreCase(line, "OK")) return absl::OkStatus();
      if (IsRefusal(line)) return BadInput(command, " was answered with ", Quoted(line));
    }
  }

  // INFO has no reply, so qiyuan tells of a bad option only when it is first asked to move.
  absl::Status TryOptions() {
    QIYUAN_RETURN_IF_ERROR(channel_.Send(standing_info_ + "\nINFO timeout_turn 0\nBEGIN"));
    while (true) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string line, Receive());
      absl::string_view cause = line;
      if (IsRefusal(line) || absl::ConsumeSuffix(&cause, kPlayingOn)) {
        return BadInput("an option was refused: ", SplitFirstWord(cause).second);
      }
      if (ReadPoint(line).ok()) return absl::OkStatus();
    }
  }

  // Some engines never answer ABOUT, so a command that all of them answer follows it.
  absl::StatusOr<std::string> AskName() {
    QIYUAN_RETURN_IF_ERROR(channel_.Send("ABOUT\n" + start_command_));
    std::string name;
    while (true) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string line, Receive());
      if (absl::EqualsIgnoreCase(line, "OK")) return name;
      const std::vector<std::string> parts = absl::StrSplit(line, '"');
      if (parts.size() > 2 && parts[0] == "name=") name = parts[1];
    }
  }

  absl::Status Restart() {
    std::this_thread::sleep_until(listens_from_);
    absl::Status status = Confirm("RESTART");
    if (absl::IsInvalidArgument(status)) status = Confirm(start_command_);
    QIYUAN_RETURN_IF_ERROR(status);
    is_fresh_ = true;
    known_plies_.reset();
    const SeatClock& clock = start_.clock;
    std::string info = absl::StrCat(standing_info_, "\nINFO timeout_turn ", TurnTime(clock),
                                    "\nINFO timeout_match ", clock.remaining ? TimeLeft(clock) : 0);
    if (clock.increment.count() > 0) {
      absl::StrAppend(&info, "\nINFO time_increment ", clock.increment.count());
    }
    if (start_.nodes > 0) absl::StrAppend(&info, "\nINFO max_node ", start_.nodes);
    if (start_.depth > 0) absl::StrAppend(&info, "\nINFO max_depth ", start_.depth);
    return channel_.Send(info);
  }

  // The engine has seen all but the opponent's latest stone.
  bool MayUseTurn(const Game& game) const {
    return known_plies_ == game.Plies() - 1 && SpotOf(game.MoveAt(*known_plies_), board_->size());
  }

  // Queues the moves of the engine's turn, of which swap2 may have several.
  absl::Status AskForTurn(const Game& game, const MoveRequest& request, MoveReply& reply) {
    const bool owes_choice = OwesChoice(game);
    const bool is_reply = MayUseTurn(game) && !owes_choice;
    const auto stones = is_reply ? std::vector<ListedStone>() : ListStones(game);
    const bool owes_stone = OwesStoneInOpening(game);
    if (owes_stone && opening_ != "swap2") {
      queued_ = {game.LegalMoves().front()};
      return absl::OkStatus();
    }
    const bool is_dialogue = owes_choice || (owes_stone && !is_reply && stones.empty());
    const std::string command = is_dialogue ? Swap2Command(stones) : MoveCommand(game, stones);
    is_fresh_ = false;
    known_plies_.reset();
    QIYUAN_RETURN_IF_ERROR(
        channel_.Send(absl::StrCat("INFO time_left ", TimeLeft(request.clock), "\n", command)));
    QIYUAN_ASSIGN_OR_RETURN(const std::string answer, AwaitAnswer(reply));
    listens_from_ = Clock::now() + pause_;
    if (is_dialogue) return QueueSwap2Answer(answer, stones.size());
    QIYUAN_ASSIGN_OR_RETURN(const std::string move, ReadPoint(answer));
    queued_ = {move};
    if (!owes_stone) known_plies_ = game.Plies() + 1;
    return absl::OkStatus();
  }

  static std::string Swap2Command(const std::vector<ListedStone>& stones) {
    std::string text = "SWAP2BOARD\n";
    for (const ListedStone& stone : stones) absl::StrAppend(&text, SpotText(stone.spot), "\n");
    return text + "DONE";
  }

  std::string MoveCommand(const Game& game, const std::vector<ListedStone>& stones) {
    if (MayUseTurn(game)) {
      return "TURN " + SpotText(*SpotOf(game.MoveAt(game.Plies() - 1), board_->size()));
    }
    const Mark by_count = stones.size() % 2 == 0 ? Mark::kBlack : Mark::kWhite;
    if (OwesStoneInOpening(game)) {
      warnings_.insert("SWAP2BOARD cannot finish a turn that is half played; BOARD was used");
      return BoardCommand(stones, by_count);
    }
    const Mark own = game.Ask("colour").value_or("") == "black" ? Mark::kBlack : Mark::kWhite;
    if (own != by_count)
      warnings_.insert("Gomocup has no passes; an engine may mistake its colour");
    return BoardCommand(stones, own);
  }

  // Skips messages and chatter, and accepts a suggestion.
  absl::StatusOr<std::string> AwaitAnswer(MoveReply& reply) {
    while (true) {
      QIYUAN_ASSIGN_OR_RETURN(std::string line, Receive());
      if (IsRefusal(line)) return BadInput("the engine answered ", Quoted(line));
      if (absl::EqualsIgnoreCase(line, "SWAP")) return "SWAP";
      if (line.find_first_not_of("0123456789-, \t") == std::string::npos && !line.empty()) {
        return line;
      }
      if (absl::string_view rest = line; absl::ConsumePrefix(&rest, "SUGGEST")) {
        QIYUAN_RETURN_IF_ERROR(channel_.Send(absl::StrCat("PLAY", rest)));
      } else {
        ReadFigures(std::move(line), reply);
      }
    }
  }

  absl::Status QueueSwap2Answer(const std::string& answer, std::size_t stones) {
    if (answer == "SWAP" && stones > 0) {
      queued_ = {"swap"};
      return absl::OkStatus();
    }
    std::deque<std::string> moves;
    for (const absl::string_view word : Words(answer)) {
      QIYUAN_ASSIGN_OR_RETURN(moves.emplace_back(), ReadPoint(word));
    }
    const bool fits =
        stones == 0 ? moves.size() == 3 : moves.size() == 1 || (moves.size() == 2 && stones == 3);
    if (!fits) return BadInput("SWAP2BOARD was answered with ", Quoted(answer));
    if (stones > 0) moves.emplace_front(moves.size() == 1 ? "keep" : "place2");
    queued_ = std::move(moves);
    return absl::OkStatus();
  }

  Channel& channel_;
  std::optional<Layout> board_;  // Always empty: it only checks points.
  std::string opening_;
  std::string start_command_;
  std::string standing_info_;
  MoveRequest start_;
  bool is_fresh_ = true;            // The engine's board is empty.
  std::optional<int> known_plies_;  // The engine's board is the game's after so many plies.
  std::deque<std::string> queued_;
  std::set<std::string> warnings_;
  Clock::duration pause_ = {};
  Clock::time_point listens_from_;
};

}  // namespace

std::unique_ptr<Client> NewClient(Channel& channel) {
  return std::make_unique<GomocupClient>(channel);
}

}  // namespace qiyuan::gomocup
