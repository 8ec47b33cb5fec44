#include "tools/fit/shogi/self_play.h"

#include <optional>
#include <string>

#include "absl/strings/str_split.h"
#include "engine/player.h"
#include "eval/shogi/knowledge.h"
#include "rules/shogi/notation.h"
#include "rules/text.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr int kMaxPlies = 256;
constexpr Score kResigningLead = 4000;
// The share of a position's value that comes from the plies after it: TD(λ)'s λ.
constexpr float kHindsight = 0.9F;

Position StartPosition() {
  Rng unused(0);
  return *Notation::Start(*GameSpec::Parse("shogi", "", Notation::Options()), unused);
}

// Now and then a move that loses nothing at once, so that the games cover more than what the
// present weights like.
std::optional<Move> StrayMove(const Position& position, int ply, Rng& rng) {
  if (position.InCheck() || rng.Unit() >= (ply < 24 ? 0.3 : 0.01)) return std::nullopt;
  const State state(position);
  MoveList moves;
  GenerateGains(state, kAllSquares, moves);
  moves.RemoveIf([&](Move move) { return !ExchangeGains(state, move, 1); });
  if (!moves.empty()) return std::nullopt;
  GenerateQuietMoves(state, moves);
  moves.RemoveIf([&](Move move) { return !ExchangeGains(state, move, 0); });
  if (moves.empty()) return std::nullopt;
  return rng.Pick(moves);
}

absl::Status PlayGame(Game& game, Player& player, int nodes, Rng& rng, std::ostream& out) {
  QIYUAN_RETURN_IF_ERROR(game.SetPosition("startpos"));
  Position position = StartPosition();
  const SearchLimits limits = {.nodes = static_cast<std::uint64_t>(nodes)};
  Score score = 0;
  while (game.Plies() < kMaxPlies && !game.Result().finished && std::abs(score) < kResigningLead) {
    std::string text;
    if (const std::optional<Move> stray = StrayMove(position, game.Plies(), rng)) {
      text = Notation::MoveText(position, *stray);
      out << text << ' ';
    } else {
      QIYUAN_ASSIGN_OR_RETURN(const SearchReport report,
                              player.Search(game, limits, SearchControl(), nullptr));
      text = report.move();
      score = report.lines.front().score;
      out << text << ':' << score << ' ';
    }
    position.Play(*Notation::ParseMove(position, text));
    QIYUAN_RETURN_IF_ERROR(game.Play(text));
  }
  out << '\n';
  return absl::OkStatus();
}

struct Turn {
  Position position;
  Move move;
  std::optional<Score> score;
};

absl::StatusOr<std::vector<Turn>> ReadGame(absl::string_view line) {
  std::vector<Turn> turns;
  Position position = StartPosition();
  for (const absl::string_view word : Words(line)) {
    const std::pair<absl::string_view, absl::string_view> parts = absl::StrSplit(word, ':');
    QIYUAN_ASSIGN_OR_RETURN(const Move move, Notation::ParseMove(position, parts.first));
    turns.push_back({position, move, std::nullopt});
    if (!parts.second.empty()) {
      QIYUAN_ASSIGN_OR_RETURN(turns.back().score, ParseInt(parts.second, "a score", -kWin, kWin));
    }
    position.Play(move);
  }
  return turns;
}

// Works back from the end. What follows a random move says nothing of what came before it.
void AddSamples(const std::vector<Turn>& turns, std::vector<Sample>& samples) {
  std::optional<float> later;
  for (std::size_t left = turns.size(); left > 0; --left) {
    const Turn* turn = &turns[left - 1];
    if (!turn->score) {
      later.reset();
      continue;
    }
    const float seen = WinRate(*turn->score, Knowledge::kTuning.win_scale);
    later = later ? std::lerp(seen, 1 - *later, kHindsight) : seen;
    const Position& position = turn->position;
    if (position.InCheck() || IsDecisive(*turn->score) ||
        position.At(turn->move.to()) != kNoPiece) {
      continue;
    }
    samples.push_back({position, turn->move, *later});
  }
}

}  // namespace

absl::Status PlayGames(std::uint64_t seed, int games, int nodes, std::ostream& out) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame("shogi"));
  const std::unique_ptr<Player> player = game->NewPlayer();
  QIYUAN_RETURN_IF_ERROR(player->Configure({.hash_megabytes = 1}));
  Rng rng(seed);
  for (int played = 0; played < games; ++played) {
    QIYUAN_RETURN_IF_ERROR(PlayGame(*game, *player, nodes, rng, out));
  }
  return absl::OkStatus();
}

absl::Status ReadSamples(std::istream& in, std::vector<Sample>& samples) {
  for (std::string line; std::getline(in, line);) {
    QIYUAN_ASSIGN_OR_RETURN(const std::vector<Turn> turns, ReadGame(line));
    AddSamples(turns, samples);
  }
  return absl::OkStatus();
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
