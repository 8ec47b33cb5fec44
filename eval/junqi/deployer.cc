#include "eval/junqi/deployer.h"

#include <algorithm>
#include <array>
#include <utility>

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

constexpr int kSwaps = 1500;
// A swap may lose up to this much merit, which keeps the result from being always the best.
constexpr int kLatitude = 4;
constexpr int kMineBesideFlag = 7;
constexpr int kOfficerBesideFlag = 3;  // A brigade or better, on the rail before the flag.

// How well each kind stands in each row, front first, and last in a headquarters.
constexpr PerKind<std::array<int, 7>> kMerits = {{
    {2, 2, 2, 1, 0, -12, -40},  // commander
    {2, 2, 2, 1, 0, -12, -40},  // general
    {3, 1, 1, 0, 0, -9, -30},   // division
    {2, 1, 0, 0, 1, -6, -20},   // brigade
    {1, 0, 0, 0, 0, -3, -14},   // regiment
    {0, 0, 0, 0, 0, -1, -9},    // battalion
    {0, 0, 0, 0, 0, 1, -2},     // company
    {0, 0, 0, 0, 0, 2, 2},      // platoon
    {-6, 0, 1, 1, 1, -5, -20},  // engineer
    {0, 0, 0, 0, 0, 0, -3},     // mine
    {0, 2, 2, 2, -1, -9, -30},  // bomb
    {0, 0, 0, 0, 0, 0, 0},      // flag
}};

constexpr int kLeftHeadquarters = 21;
// Merits are counted in these parts, and a logit of learned weights is worth so many whole ones.
constexpr int kParts = 16;
constexpr int kPerLogit = 40;

Deployment Mirrored(Deployment deployment) {
  for (auto row = deployment.begin(); const int width : {5, 3, 4, 3, 5, 5}) {
    std::reverse(row, row + width);
    row += width;
  }
  return deployment;
}

Deployment WithFlagOnTheLeft(const Deployment& deployment) {
  return deployment[kLeftHeadquarters] == kFlag ? deployment : Mirrored(deployment);
}

int HandMadeMerit(int slot, Kind kind) {
  const Board& board = Board::ForSeats(2);
  const auto& home = board.Home(0);
  const int row = board.site(home[slot]).row;
  const int merit = board.IsHeadquarters(home[slot]) ? kMerits[kind].back() : kMerits[kind][row];
  if (board.Distance(home[slot], home[kLeftHeadquarters]) != 1) return merit;
  if (kind == kMine) return merit + kMineBesideFlag;
  return merit + (kind <= kBrigade && row == Board::kRearRail ? kOfficerBesideFlag : 0);
}

}  // namespace

Deployer::Deployer(const Weights& weights) {
  const std::int16_t* term = &weights.table[kFirstTerm];
  for (int slot = 0; slot < kArmySize; ++slot) {
    for (const Kind kind : Members<Kind>(kAnyKind)) {
      merits_[slot][kind] =
          kParts * HandMadeMerit(slot, kind) + kParts * kPerLogit * *term++ / Habits::kLogit;
    }
  }
}

// A random walk by swaps, which leans towards more merit.
Deployment Deployer::Draw(Rng& rng) const {
  Deployment army = WithFlagOnTheLeft(RandomDeployment(rng));
  for (int swaps = 0; swaps < kSwaps; ++swaps) {
    const int one = rng.Below(kArmySize);
    const int other = rng.Below(kArmySize);
    if (one == kLeftHeadquarters || other == kLeftHeadquarters ||
        !Has(DeployableIn(one), army[other]) || !Has(DeployableIn(other), army[one])) {
      continue;
    }
    const int loss = merits_[one][army[one]] + merits_[other][army[other]] -
                     merits_[one][army[other]] - merits_[other][army[one]];
    if (loss <= rng.Below(kParts * (kLatitude + 1))) std::swap(army[one], army[other]);
  }
  return rng.Below(2) == 0 ? army : Mirrored(army);
}

void Deployer::Describe(const Deployment& deployment, std::vector<Term>& terms) {
  for (int first = kFirstTerm; const Kind kind : WithFlagOnTheLeft(deployment)) {
    terms.emplace_back(first + kind, 1);
    first += kKinds;
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
