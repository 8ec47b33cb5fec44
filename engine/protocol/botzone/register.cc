// Botzone's FightTheLandlord: one line of JSON holds the game so far, and one line answers it.

#include <limits>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/player/session.h"
#include "engine/protocol/botzone/replay.h"
#include "engine/protocol/protocol.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::botzone {
namespace {

constexpr char kGame[] = "doudizhu";
// Leaves room for the program to start within a second.
constexpr Milliseconds kDefaultTime(600);

// Besides the engine's options there are the limits `time` and `nodes`.
absl::StatusOr<SearchRequest> ApplyOptions(const Request& request, Session& session) {
  constexpr int kMost = std::numeric_limits<int>::max();
  SearchRequest search;
  for (const auto& [name, value] : request.options) {
    if (absl::EqualsIgnoreCase(name, "time")) {
      QIYUAN_ASSIGN_OR_RETURN(const int time, ParseInt(value, name, 0, kMost));
      search.clock.per_move = Milliseconds(time);
    } else if (absl::EqualsIgnoreCase(name, "nodes")) {
      QIYUAN_ASSIGN_OR_RETURN(search.limits.nodes, ParseInt(value, name, 1, kMost));
    } else {
      QIYUAN_RETURN_IF_ERROR(session.SetOption(name, value));
    }
  }
  if (!search.IsLimited()) search.clock.per_move = kDefaultTime;
  return search;
}

absl::StatusOr<std::string> Answer(const Game& blank, absl::string_view line) {
  QIYUAN_ASSIGN_OR_RETURN(const Request request, ParseRequest(line));
  Session session(blank.Clone());
  QIYUAN_ASSIGN_OR_RETURN(SearchRequest search, ApplyOptions(request, session));
  QIYUAN_ASSIGN_OR_RETURN(const Choice choice, Replay(request, session.game()));

  std::string move = choice.moves.front();
  if (choice.moves.size() > 1) {
    search.limits.only_moves = choice.moves;
    QIYUAN_ASSIGN_OR_RETURN(const SearchReport report, session.Search(search));
    move = report.move();
  }
  const bool passes = move == "pass";
  if (request.InAuction()) return BidResponse(passes ? 0 : move.back() - '0');
  return PlayResponse(passes ? Cards() : Spell(move, choice.hand));
}

// Keeps nothing from one line to the next.
class Engine : public Protocol {
 public:
  Engine(std::unique_ptr<Game> blank, Output& output) : blank_(std::move(blank)), output_(output) {}

  bool Handle(absl::string_view line) override {
    if (Words(line).empty()) return true;
    const absl::StatusOr<std::string> answer = Answer(*blank_, line);
    output_.Line(answer.ok() ? *answer : ErrorResponse(answer.status()));
    return true;
  }
  void Refuse(const absl::Status& cause) override { output_.Line(ErrorResponse(cause)); }

 private:
  const std::unique_ptr<const Game> blank_;
  Output& output_;
};

absl::StatusOr<std::unique_ptr<Protocol>> NewEngine(absl::string_view spec, Output& output) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(spec));
  if (game->spec().name() != kGame || game->spec().Flag("open")) {
    return BadInput("Botzone's protocol carries only ", kGame, " with hidden hands");
  }
  return std::make_unique<Engine>(std::move(game), output);
}

bool Recognises(absl::string_view line) {
  return absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "{");
}

}  // namespace

void Register(ProtocolTable& table) {
  table.push_back({.name = "botzone",
                   .summary = "play dou dizhu as a Botzone bot",
                   .default_game = kGame,
                   .recognises = Recognises,
                   .new_engine = NewEngine});
}

}  // namespace qiyuan::botzone
