#include <algorithm>
#include <cmath>

#include "engine/library/qiyuan/state.h"
#include "engine/library/refusals.h"
#include "engine/player/guided_search.h"
#include "search/threads.h"

namespace qiyuan {
namespace {

int IndexOrThrow(const RulesState& rules, int move) {
  const int index = rules.Find(move);
  if (index < 0)
    ThrowIfRefused(rules.Result().finished ? BadInput("the game is over")
                                           : BadInput("move ", move, " is not legal here"));
  return index;
}

void RequireWithin(const char* name, int value, int least, int most) {
  if (value < least || value > most)
    ThrowIfRefused(BadInput(name, " must be from ", least, " to ", most, ", not ", value));
}

}  // namespace

State::State(std::unique_ptr<RulesState> rules) : rules_(std::move(rules)) {}

State::State(std::string_view game, std::uint64_t seed, std::string_view position)
    : State(ValueOrThrow(NewState(ViewOf(game), {ViewOf(position), std::nullopt, seed}))) {}

State State::FromView(std::string_view game, int seat, std::string_view view, std::uint64_t seed) {
  return State(ValueOrThrow(NewState(ViewOf(game), {ViewOf(view), seat, seed})));
}

State::State(const State& other) : rules_(other.rules_->Clone()) {}
State::State(State&& other) noexcept = default;
State& State::operator=(State other) noexcept {
  rules_ = std::move(other.rules_);
  return *this;
}
State::~State() = default;

std::string State::Game() const { return rules_->spec().Text(); }
int State::Seats() const { return rules_->Seats(); }
int State::ToMove() const { return rules_->ToMove(); }
bool State::IsOver() const { return rules_->Result().finished; }

std::vector<int> State::Winners() const {
  std::vector<int> winners;
  for (Seat seat = 0; seat < Seats(); ++seat) {
    if (rules_->Result().WonBy(seat)) winners.push_back(seat);
  }
  return winners;
}

std::vector<double> State::Scores() const {
  if (!IsOver()) ThrowIfRefused(BadInput("the game is not over"));
  std::vector<double> scores(Seats());
  for (Seat seat = 0; seat < Seats(); ++seat) scores[seat] = rules_->Score(seat);
  return scores;
}

State::Moves State::LegalMoves() const { return {rules_->Moves().data(), rules_->Moves().size()}; }
void State::Play(int move) { rules_->PlayAt(IndexOrThrow(*rules_, move)); }
bool State::Undo() { return rules_->Undo(); }
std::string State::Start() const { return rules_->StartText(); }
const std::vector<int>& State::History() const { return rules_->history(); }

std::string State::MoveText(int move) const {
  return rules_->MoveTextAt(IndexOrThrow(*rules_, move));
}
int State::ParseMove(std::string_view text) const {
  return ValueOrThrow(rules_->ParseMove(ViewOf(text)));
}
std::string State::Position() const { return rules_->PositionText(); }
std::string State::View(int seat) const { return rules_->ViewText(SeatOrThrow(seat, Seats())); }
std::string State::Diagram(int seat) const { return rules_->Diagram(SeatOrThrow(seat, Seats())); }
std::uint64_t State::Key() const { return rules_->Key(); }

int State::MoveCount() const { return rules_->MoveCount(); }

std::array<int, 3> State::Shape() const {
  const auto [planes, rows, columns] = rules_->Shape();
  return {planes, rows, columns};
}

void State::Mask(std::uint8_t* mask) const {
  std::fill_n(mask, MoveCount(), 0);
  for (const int move : rules_->Moves()) mask[move] = 1;
}

void State::Observe(int seat, float* observation) const {
  rules_->Draw(SeatOrThrow(seat, Seats()),
               {observation, static_cast<std::size_t>(rules_->Shape().size())});
}

std::vector<State::TriedMove> State::Mcts(const Evaluator& evaluator, int simulations, int batch,
                                          std::uint64_t seed) const {
  RequireWithin("simulations", simulations, 1, 1'000'000);
  RequireWithin("the batch", batch, 1, kLargestBatch);
  if (IsOver()) ThrowIfRefused(BadInput("the game is over"));
  const auto checked = [&](int count, auto planes, auto masks, std::span<float> weights,
                           std::span<float> values) {
    evaluator(count, planes.data(), masks.data(), weights.data(), values.data());
    if (!std::ranges::all_of(weights,
                             [](float weight) { return weight >= 0 && std::isfinite(weight); }))
      ThrowIfRefused(BadInput("the evaluator's weights must be finite and not negative"));
    if (!std::ranges::all_of(values, [](float value) { return value >= 0 && value <= 1; }))
      ThrowIfRefused(BadInput("the evaluator's values must be from 0 to 1"));
  };
  std::vector<TriedMove> tried;
  // The evaluator may change this state.
  for (const GuidedMove& one : GuidedSearch(*rules_->Branch(), checked, simulations, batch, seed))
    tried.push_back({one.move, one.visits, one.win_rate});
  return tried;
}

struct Batch::Parts {
  Rng rng;
  std::vector<int> indices;  // Of each game's last move among its legal ones.
  int threads;
};

Batch::Batch(std::string_view game, int size, std::uint64_t seed, int threads) {
  RequireWithin("threads", threads, 1, 256);
  RequireWithin("the size", size, 1, 65'536);
  parts_ = std::make_unique<Parts>(Parts{Rng(seed), std::vector<int>(size), threads});
  states_.assign(size, State(game));
  for (State& state : states_) state.rules_->Restart(parts_->rng);
}

Batch::Batch(Batch&& other) noexcept = default;
Batch& Batch::operator=(Batch&& other) noexcept = default;
Batch::~Batch() = default;

void Batch::RandomMoves(int* moves) {
  for (std::size_t game = 0; game < states_.size(); ++game) {
    const std::span<const int> legal = states_[game].rules_->Moves();
    parts_->indices[game] = parts_->rng.Below(static_cast<int>(legal.size()));
    moves[game] = legal[parts_->indices[game]];
  }
}

void Batch::Step(const int* moves, std::uint8_t* ended, float* rewards) {
  for (std::size_t game = 0; game < states_.size(); ++game) {
    const RulesState& rules = *states_[game].rules_;
    int& index = parts_->indices[game];
    if (index < std::ssize(rules.Moves()) && rules.Moves()[index] == moves[game]) continue;
    const int found = rules.Find(moves[game]);
    if (found < 0) ThrowIfRefused(BadInput("move ", moves[game], " is not legal in game ", game));
    index = found;
  }
  RunOnThreads(parts_->threads, [&](int thread) {
    const std::size_t end = states_.size() * (thread + 1) / parts_->threads;
    for (std::size_t game = states_.size() * thread / parts_->threads; game < end; ++game)
      states_[game].rules_->PlayAt(parts_->indices[game]);
  });
  const std::size_t seats = states_.front().Seats();
  std::fill_n(rewards, states_.size() * seats, 0.0F);
  for (std::size_t game = 0; game < states_.size(); ++game) {
    RulesState& rules = *states_[game].rules_;
    const Outcome outcome = rules.Result();
    ended[game] = outcome.finished;
    if (!outcome.finished) continue;
    for (std::size_t seat = 0; seat < seats && !outcome.IsDraw(); ++seat)
      rewards[game * seats + seat] = outcome.WonBy(static_cast<Seat>(seat)) ? 1 : -1;
    rules.Restart(parts_->rng);
  }
}

}  // namespace qiyuan
