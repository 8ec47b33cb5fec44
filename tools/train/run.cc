#include "tools/train/run.h"

#include "absl/strings/str_join.h"

namespace qiyuan::train {

std::string Run::Origin() const {
  std::string source = absl::StrCat(plan_.training.self_play.nodes, " nodes a move");
  if (plan_.reinforces) source = "reinforcement";
  if (!plan_.records.empty()) source = "game records";
  if (!plan_.data.empty()) source = "data files";
  return absl::StrCat(absl::StrJoin(plan_.specs, " "), ", generation ", Number(), ", seed ",
                      plan_.seed, ", ", source);
}

std::string Run::BestWeights() const {
  std::string best = plan_.first_weights;
  for (const Generation& generation : folder_.generations()) {
    if (generation.kept) best = folder_.CandidatePath(generation.number);
  }
  return best;
}

}  // namespace qiyuan::train
