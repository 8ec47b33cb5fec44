#include "tools/serve/game_clock.h"

#include <algorithm>

namespace qiyuan::serve {

Milliseconds GameClock::Left(Seat seat) const {
  if (running_ != seat) return left_[seat];
  const auto spent = std::chrono::duration_cast<Milliseconds>(Instant::clock::now() - since_);
  return std::max(left_[seat] - spent, Milliseconds(0));
}

SeatClock GameClock::ForEngine(Seat seat) const {
  if (!IsSet()) return {.per_move = pace_.engine_move};
  return {.remaining = Left(seat), .increment = pace_.increment};
}

void GameClock::Start(Seat seat) {
  if (!IsSet()) return;
  Stop();
  running_ = seat;
  since_ = Instant::clock::now();
}

void GameClock::Stop() {
  if (running_) left_[*running_] = Left(*running_);
  running_.reset();
}

void GameClock::Press(Seat seat, std::optional<Milliseconds> spent) {
  if (!IsSet()) return;
  history_.push_back(left_);
  const Milliseconds left = spent ? std::max(left_[seat] - *spent, Milliseconds(0)) : Left(seat);
  left_[seat] = left + pace_.increment;
  running_.reset();
}

void GameClock::TakeBack() {
  running_.reset();
  if (history_.empty()) return;
  left_ = history_.back();
  history_.pop_back();
}

}  // namespace qiyuan::serve
