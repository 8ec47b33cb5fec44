#include "eval/junqi/overview.h"

#include <bit>

#include "eval/junqi/inputs.h"
#include "eval/junqi/worth.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

float Overview::Count(bool of_enemy, int kind) const {
  return of_enemy ? counts_[1][kind] / static_cast<float>(field_.rules().Rivals())
                  : counts_[0][kind];
}

float Overview::Betters(bool of_enemy, Kind kind) const {
  float betters = 0;
  for (int better = kCommander; better < kind && better < kEngineer; ++better) {
    betters += Count(!of_enemy, better);
  }
  return betters;
}

float Overview::Lead() const {
  float ours = 0;
  float theirs = 0;
  for (int kind = 0; kind < kKinds; ++kind) {
    ours += Count(false, kind) * static_cast<float>(kValues[kind]);
    theirs += Count(true, kind) * static_cast<float>(kValues[kind]);
  }
  return (ours - theirs) / (ours + theirs + 1);
}

int Overview::LeadGrade() const {
  return Grade(Lead(), {-0.4F, -0.22F, -0.1F, -0.03F, 0.03F, 0.1F, 0.22F, 0.4F});
}

// By the plies that are left before the draw.
int Overview::ClockGrade() const {
  if (field_.rules().limit == 0) return 0;
  const auto left = static_cast<float>(field_.rules().limit - field_.turn().clock);
  return inputs::kClocks - 1 - Grade(left, {3, 5, 10, 20, 35, 50, 62});
}

void Overview::Describe(Choice& choice) const {
  const Rules& rules = field_.rules();
  const int table = rules.seats == 2 ? 0 : rules.teams ? 1 : 2;
  const Seat seat = field_.ToMove();
  choice.Begin(table);
  choice.Add(inputs::kSeatsIn(table, std::popcount(field_.SeatsIn() & field_.Side(seat)) - 1,
                              std::popcount(field_.Enemies(seat))));
  choice.Add(inputs::kClockAndLead(ClockGrade(), LeadGrade()));
  for (const bool of_enemy : {false, true}) {
    for (const Kind kind : Members<Kind>(AllBut(kFlag))) {
      choice.Add(inputs::kCount(of_enemy, kind, Count(of_enemy, kind) + 0.5F));
    }
  }
}

int ReputeOf(const Conduct& conduct) {
  return conduct.IsVictor() ? 2 : conduct.deeds[kMoved] > 0 ? 1 : 0;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
