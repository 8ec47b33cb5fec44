#include "engine/protocol/gtp/clocks.h"

#include <algorithm>

namespace qiyuan::gtp {
namespace {

constexpr Milliseconds kNoTime(0);

}  // namespace

void Clocks::SetControl(const TimeControl& control) {
  control_ = control;
  Restart();
}

void Clocks::SetTimeLeft(Seat seat, Milliseconds left, int count) {
  const bool in_byoyomi = count > 0 && control_ && control_->counts_periods;
  readings_[seat] = {std::max(left, kNoTime), in_byoyomi ? 1 : count};
}

std::optional<Clocks::Reading> Clocks::Read(Seat seat) const {
  if (!control_) return readings_[seat];
  if (!control_->IsLimited()) return std::nullopt;
  const Reading reading = readings_[seat].value_or(Reading{control_->main, 0});
  const bool enters_overtime = reading.stones == 0 && reading.left == kNoTime;
  if (enters_overtime && control_->period > kNoTime) return {{control_->period, control_->stones}};
  return reading;
}

void Clocks::Charge(Seat seat, Milliseconds spent) {
  std::optional<Reading> reading = Read(seat);
  if (!reading) return;
  reading->left -= spent;
  if (control_) reading->left += control_->increment;
  if (reading->stones == 0 && reading->left < kNoTime && control_ && control_->period > kNoTime) {
    reading = {control_->period + reading->left, control_->stones};
  }
  // An empty main clock reads as the start of the next period.
  if (reading->stones > 0 && --reading->stones == 0) {
    readings_[seat] = control_ ? std::optional(Reading{kNoTime, 0}) : std::nullopt;
    return;
  }
  readings_[seat] = {std::max(reading->left, kNoTime), reading->stones};
}

SeatClock Clocks::For(Seat seat) const {
  const std::optional<Reading> reading = Read(seat);
  if (!reading) return {};
  if (reading->stones == 1) return {.per_move = reading->left};
  if (reading->stones > 1) return {.remaining = reading->left, .moves_to_go = reading->stones};
  const bool has_overtime = control_ && control_->period > kNoTime;
  return {.remaining = reading->left,
          .increment = control_ ? control_->increment : kNoTime,
          .byoyomi = has_overtime ? control_->period / control_->stones : kNoTime};
}

}  // namespace qiyuan::gtp
