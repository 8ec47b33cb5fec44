#include "eval/junqi/knowledge.h"

#include "eval/junqi/inputs.h"
#include "rules/junqi/notation.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

constexpr int kOrderPerGain = 64;
constexpr float kPriorUnit = 25;

}  // namespace

std::optional<std::string> Knowledge::UnlistedMove(const View& view, bool baseline,
                                                   Rng& rng) const {
  if (!view.field().turn().deploying) return std::nullopt;
  return Notation::DeploymentText(baseline ? RandomDeployment(rng) : agent_.deployer().Draw(rng));
}

const TrainingSettings& Knowledge::DefaultTraining() {
  static const TrainingSettings training = [] {
    using Part = TrainingSettings::Practice::Part;
    TrainingSettings settings = Matchup::TrainingNamed("junqi");
    settings.earlier_shapes = {settings.shape};
    settings.shape.terms = Deployer::kEndOfTerms;
    settings.move_unit = Habits::kLogit;
    settings.self_play.by_alpha_beta = true;
    settings.practice = {.actor = Part::Of(inputs::kOfActor, inputs::kTables, 64, 16),
                         .critic = Part::Of(inputs::kOfCritic, inputs::kTables, 64, 16),
                         .games = 50'000,
                         .entropy = 0.004,
                         .discount = 0.999,
                         .actor_lambda = 0.6,
                         .critic_lambda = 0.9};
    return settings;
  }();
  return training;
}

void Knowledge::UseWeights(const std::shared_ptr<const Weights>& weights) {
  matchup_ = Matchup(*weights);
  agent_ = Agent(weights);
}

bool Knowledge::RollsOutFrom(const View& view, bool wants_alpha_beta) const {
  return !wants_alpha_beta && agent_.IsTrained() && view.field().rules().open != Openness::kOpen;
}

void Knowledge::PrepareWorlds(const View& root) {
  PerPiece<Odds> leanings;
  for (PieceId piece = 0; piece < kNoPiece; ++piece) {
    leanings[piece] = agent_.habits().LeaningOf(root.field(), root.trail().ConductOf(piece));
  }
  view_.emplace(root).Reweigh(leanings);
}

Force Knowledge::ForceOf(const State& state, SeatSet seats) const {
  Force force;
  for (const Seat seat : Members(seats)) {
    for (const int slot : Members(state.field().Army(seat))) {
      const PieceId piece = PieceOf(seat, slot);
      const Kind kind = state.kinds()[piece];
      force.strength += piece_square_.Worth(seat, kind, state.field().PointOf(piece));
      ++force.counts[kind];
    }
  }
  if ((seats & piece_square_.ViewingSide()) == 0) return force;
  if (state.BeganWithFight()) {
    force.strength += piece_square_.Impatience();
  } else if ((state.AttackingSeats() & ~piece_square_.ViewingSide()) != 0) {
    // Drawing an attack ends a stand-off too; without this no piece would step within reach.
    force.strength += piece_square_.Impatience() / 2;
  }
  return force;
}

std::pair<Force, Force> Knowledge::ForcesFor(const State& state, Seat seat) const {
  const Field& field = state.field();
  Force theirs = ForceOf(state, field.Enemies(seat));
  if (const int rivals = field.rules().Rivals(); rivals > 1) {
    theirs.strength /= rivals;
    for (std::uint8_t& count : theirs.counts) count = (count + rivals / 2) / rivals;
  }
  return {ForceOf(state, field.Side(seat) & field.SeatsIn()), theirs};
}

FeatureVector Knowledge::Describe(const State& state, int /*symmetry*/) const {
  const auto [ours, theirs] = ForcesFor(state, state.ToMove());
  return Matchup::Describe(ours, theirs);
}

Score Knowledge::EvaluateFor(const State& state, Seat seat) const {
  const auto [ours, theirs] = ForcesFor(state, seat);
  return Balance(ours.strength, theirs.strength) + matchup_.Correction(ours, theirs);
}

// A piece that has just won a fight has shown enough of itself to be fair game.
bool Knowledge::WouldPeek(const State& state, Move move) const {
  const PieceId defender = state.field().At(move.to);
  return defender != kNoPiece && !state.AtRoot() &&
         Has(piece_square_.ViewingSide(), state.ToMove()) && !state.HasAttacked(defender) &&
         piece_square_.IsGamble(state.KindAt(move.from), defender);
}

Coverage Knowledge::GenerateCandidates(const State& state, MoveList& moves) const {
  Coverage coverage = Coverage::kComplete;
  state.ForEachMove([&](Move move) {
    if (WouldPeek(state, move)) {
      coverage = Coverage::kPruned;
    } else {
      moves.Add(move);
    }
  });
  return coverage;
}

// By the sample's own pieces.
int Knowledge::ActualGain(const State& state, Move move) const {
  const Kind kind = state.KindAt(move.from);
  const Fight fight = state.FightAfter(move);
  int gain = -piece_square_.Worth(state.ToMove(), kind, move.from);
  if (!AttackerFalls(fight)) gain += piece_square_.Worth(state.ToMove(), kind, move.to);
  if (DefenderFalls(fight)) {
    const Kind prey = state.KindAt(move.to);
    gain += prey == kFlag ? kWholeLead
                          : piece_square_.Worth(OwnerOf(state.field().At(move.to)), prey, move.to);
  }
  return gain;
}

void Knowledge::GenerateForcing(const State& state, int /*plies*/, MoveList& moves) const {
  state.ForEachMove([&](Move move) {
    if (IsForcing(state, move) && ActualGain(state, move) > 0 && !WouldPeek(state, move)) {
      moves.Add(move);
    }
  });
}

int Knowledge::Order(const State& state, Move move) const {
  return kOrderPerGain * ActualGain(state, move);
}

// By the odds of the defender, since the tree is shared by all samples.
void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) const {
  const Seat seat = state.ToMove();
  const int impatience = state.AtRoot() ? piece_square_.Impatience() : 0;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const auto [from, to] = moves[index];
    const Kind kind = state.KindAt(from);
    const int gain =
        state.field().IsEmpty(to)
            ? piece_square_.Worth(seat, kind, to) - piece_square_.Worth(seat, kind, from)
            : piece_square_.ExpectedGain(kind, state.field().At(to)) + impatience;
    weights[index] = PriorOf(static_cast<float>(gain), kPriorUnit);
  }
}

// How the fight ends, and whether either side loses its commander or its flag by it.
std::uint16_t Knowledge::Observation(const State& state, Move move) {
  const Fight fight = state.FightAfter(move);
  const bool own_shown = AttackerFalls(fight) && state.KindAt(move.from) == kCommander;
  const bool other_shown = DefenderFalls(fight) && state.KindAt(move.to) == kCommander;
  const bool flag_taken = DefenderFalls(fight) && state.KindAt(move.to) == kFlag;
  return static_cast<int>(fight) | int{own_shown} << 2 | int{other_shown} << 3 |
         int{flag_taken} << 4;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
