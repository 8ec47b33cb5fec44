#include "tools/train/self_play.h"

#include <cstdlib>
#include <utility>

#include "engine/player/load_config.h"
#include "rules/common/hashing.h"
#include "rules/common/status.h"

namespace qiyuan::train {
namespace {

// The first moves after the opening stray more often, so that games soon part.
constexpr int kEarlyPlies = 8;
constexpr double kEarlyStrayRate = 0.3;
constexpr int kStrayDepth = 2;
// Little is left to learn once the lead is this many times the settings' scale.
constexpr float kResigningLead = 7;

}  // namespace

absl::StatusOr<SelfPlayer> SelfPlayer::Create(const std::vector<std::string>& specs,
                                              const TrainingSettings& training,
                                              const std::string& weights) {
  SelfPlayer self_player(training);
  for (const std::string& spec : specs) {
    QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> start, NewGame(spec));
    QIYUAN_ASSIGN_OR_RETURN(OpeningMaker openings,
                            OpeningMaker::Create(*start, start->info().opening_plies));
    self_player.variants_.push_back({std::move(start), std::move(openings)});
  }
  self_player.player_ = self_player.variants_.front().start->NewPlayer();
  self_player.options_ = {.hash_megabytes = training.self_play.hash_megabytes,
                          .eval = {.weights = weights}};
  if (training.self_play.by_alpha_beta) self_player.options_.player = PlayerKind::kAlphaBeta;
  // Where there is a network, the weights guide only the search without it.
  if (self_player.variants_.front().start->info().Uses("network"))
    self_player.options_.eval.network = kNoWeights;
  QIYUAN_RETURN_IF_ERROR(self_player.player_->Configure(self_player.options_));
  self_player.learner_ = self_player.player_->NewLearner();
  return self_player;
}

absl::StatusOr<SelfPlayedGame> SelfPlayer::Play(std::uint64_t seed, int number) {
  Rng rng(Mix(seed) + number);
  Variant& variant = variants_[number % std::ssize(variants_)];
  const TrainingSettings::SelfPlay& terms = training_.self_play;
  const int round = number / static_cast<int>(variants_.size()) / terms.games_an_opening;
  const std::uint64_t opening_seed = Mix(Mix(seed) + round);
  if (std::exchange(variant.latest_seed, opening_seed) != opening_seed) {
    variant.latest_opening = variant.openings.Make(opening_seed);
  }
  // Deals and deployments follow this seed.
  options_.seed = Mix(seed) + number;
  QIYUAN_ASSIGN_OR_RETURN(
      const std::unique_ptr<Game> game,
      variant.latest_opening.SetUp(variant.start->spec().Text(), options_.seed));
  QIYUAN_RETURN_IF_ERROR(player_->Configure(options_));
  player_->Clear();

  SelfPlayedGame record = {.number = number, .spec = game->spec().Text()};
  if (game->HasSecrets()) record.start = game->StartText();
  record.scores.resize(game->Plies());
  const int early_end = game->Plies() + kEarlyPlies;
  while (!game->Result().finished && game->Plies() < terms.most_plies) {
    if (rng.Unit() < (game->Plies() < early_end ? kEarlyStrayRate : terms.stray_rate)) {
      QIYUAN_RETURN_IF_ERROR(Stray(*game, rng));
      record.scores.emplace_back();
      continue;
    }
    QIYUAN_ASSIGN_OR_RETURN(const Score score, PlayBest(*game, rng));
    record.scores.emplace_back(score);
    if (IsSettled(score)) break;
  }
  record.moves = MovesText(*game);
  return record;
}

bool SelfPlayer::IsSettled(Score score) const {
  if (training_.certainty) return false;
  if (training_.shortest_win) return !training_.Teaches(score);
  return std::abs(score) > kResigningLead * training_.scale;
}

std::vector<std::string> SelfPlayer::RootMoves(const Game& game, Rng& rng) {
  const int count = training_.self_play.root_moves;
  return count > 0 ? learner_->DrawMoves(game, count, rng) : std::vector<std::string>();
}

absl::StatusOr<Score> SelfPlayer::PlayBest(Game& game, Rng& rng) {
  const TrainingSettings::SelfPlay& terms = training_.self_play;
  const bool is_ending = terms.ending_ply > 0 && game.Plies() >= terms.ending_ply;
  const std::uint64_t nodes = is_ending ? terms.ending_nodes : terms.nodes;
  // An iteration of alpha-beta that starts after half of the nodes seldom ends.
  const auto search = [&](std::vector<std::string> moves) {
    SearchControl control;
    const auto spare_nodes = [&](const SearchReport& so_far) {
      if (!is_ending && so_far.lines.front().visits == 0 && 2 * so_far.nodes > nodes)
        control.Stop();
    };
    return player_->Search(game, {.nodes = nodes, .only_moves = std::move(moves)}, control,
                           spare_nodes);
  };
  QIYUAN_ASSIGN_OR_RETURN(SearchReport report, search(RootMoves(game, rng)));
  // The only defence may not have been drawn.
  if (terms.root_moves > 0 && IsLoss(report.lines.front().score)) {
    QIYUAN_ASSIGN_OR_RETURN(report, search({}));
  }
  QIYUAN_RETURN_IF_ERROR(game.Play(report.move()));
  return report.lines.front().score;
}

absl::Status SelfPlayer::Stray(Game& game, Rng& rng) {
  const SearchLimits limits = {.depth = kStrayDepth,
                               .lines = training_.self_play.stray_choices,
                               .only_moves = RootMoves(game, rng)};
  QIYUAN_ASSIGN_OR_RETURN(SearchReport report, player_->Search(game, limits, SearchControl(), {}));
  if (!IsLoss(report.lines.front().score)) {
    std::erase_if(report.lines, [](const ReportedLine& line) { return IsLoss(line.score); });
  }
  return game.Play(rng.Pick(report.lines).moves.front());
}

}  // namespace qiyuan::train
