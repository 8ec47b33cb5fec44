#include "eval/junqi/sound_deployment.h"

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

int Merit(const Deployment& deployment) {
  const Board& board = Board::ForSeats(2);
  const auto& home = board.Home(0);
  const Point flag =
      home[std::find(deployment.begin(), deployment.end(), kFlag) - deployment.begin()];
  int merit = 0;
  for (int slot = 0; slot < kArmySize; ++slot) {
    const Kind kind = deployment[slot];
    const int row = board.site(home[slot]).row;
    merit += board.IsHeadquarters(home[slot]) ? kMerits[kind].back() : kMerits[kind][row];
    if (board.Distance(home[slot], flag) != 1) continue;
    if (kind == kMine) merit += kMineBesideFlag;
    if (kind <= kBrigade && row == Board::kRearRail) merit += kOfficerBesideFlag;
  }
  return merit;
}

}  // namespace

Deployment SoundDeployment(Rng& rng) {
  Deployment deployment = RandomDeployment(rng);
  int merit = Merit(deployment);
  for (int swaps = 0; swaps < kSwaps; ++swaps) {
    const int one = rng.Below(kArmySize);
    const int other = rng.Below(kArmySize);
    if (!Has(DeployableIn(one), deployment[other]) || !Has(DeployableIn(other), deployment[one])) {
      continue;
    }
    Deployment swapped = deployment;
    std::swap(swapped[one], swapped[other]);
    if (const int new_merit = Merit(swapped); new_merit + rng.Below(kLatitude + 1) >= merit) {
      deployment = swapped;
      merit = new_merit;
    }
  }
  return deployment;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
