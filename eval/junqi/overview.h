#pragma once

#include <array>

#include "eval/junqi/world.h"
#include "eval/learn/choice.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// What is left to the mover's side, and to the mean of its rivals.
class Overview {
 public:
  explicit Overview(const Field& field) : field_(field) {}

  // A piece of this kind, or that share of one.
  void Add(bool is_enemy, int kind, float share) { counts_[is_enemy ? 1 : 0][kind] += share; }

  float Count(bool of_enemy, int kind) const;
  // The officers of the other side that beat this one.
  float Betters(bool of_enemy, Kind kind) const;
  // From -1 to 1: the lead in plain values, as a share of all that is left.
  float Lead() const;
  int LeadGrade() const;
  int ClockGrade() const;

  // Begins the choice with these facts.
  void Describe(Choice& choice) const;

 private:
  const Field& field_;
  std::array<Odds, 2> counts_ = {};
};

// From 0 to 2.
int ReputeOf(const Conduct& conduct);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
