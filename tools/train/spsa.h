#pragma once

#include <string>
#include <vector>

#include "engine/player/player.h"
#include "rules/common/rng.h"

namespace qiyuan::train {

// Simultaneous perturbation (Spall, 1992): two engines that differ in every parameter play each
// other, and all parameters move towards the winner's.
class Spsa {
 public:
  // Which way each parameter of the first engine is moved; the second's go the other way.
  using Signs = std::vector<int>;

  Spsa(std::vector<Parameter> parameters, int trials);

  Signs Draw(Rng& rng) const;
  // For the option `tuning`. `side` is 1 for the first engine and -1 for the second.
  std::string Perturbed(const Signs& signs, int side, Rng& rng) const;
  // `lead` is the first engine's, from -1 to 1.
  void Learn(const Signs& signs, double lead);

  const std::vector<Parameter>& parameters() const { return parameters_; }
  std::string Text() const;

 private:
  std::vector<Parameter> parameters_;
  std::vector<double> reaches_;  // How far each is perturbed.
  int trials_;
  int learned_ = 0;
};

}  // namespace qiyuan::train
