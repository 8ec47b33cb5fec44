// Fits shogi's evaluation to the engine's own games.

#include <fstream>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

#include "rules/text.h"
#include "tools/fit/shogi/fit.h"
#include "tools/fit/shogi/self_play.h"
#include "tools/fit/shogi/source.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr int kMost = std::numeric_limits<int>::max();
constexpr std::size_t kFewestSamples = 1000;

absl::Status Play(const std::vector<std::string>& words) {
  QIYUAN_ASSIGN_OR_RETURN(const int seed, ParseInt(words[1], "SEED", 0, kMost));
  QIYUAN_ASSIGN_OR_RETURN(const int games, ParseInt(words[2], "GAMES", 1, kMost));
  QIYUAN_ASSIGN_OR_RETURN(const int nodes, ParseInt(words[3], "NODES", 1, kMost));
  return PlayGames(seed, games, nodes, std::cout);
}

absl::Status Fit(const std::vector<std::string>& words) {
  QIYUAN_ASSIGN_OR_RETURN(const int epochs, ParseInt(words[1], "EPOCHS", 0, kMost));
  std::vector<Sample> samples;
  for (const std::string& name : std::span(words).subspan(2)) {
    std::ifstream file(name);
    if (!file) return BadInput("cannot read ", name);
    QIYUAN_RETURN_IF_ERROR(ReadSamples(file, samples));
  }
  if (samples.size() < kFewestSamples) return BadInput("too few games to fit to");
  std::cout << WeightsSource(FitWeights(samples, epochs, std::cerr));
  return absl::OkStatus();
}

absl::Status Run(const std::vector<std::string>& words) {
  if (words.size() == 4 && words[0] == "play") return Play(words);
  if (words.size() >= 3 && words[0] == "fit") return Fit(words);
  return BadInput(
      "usage: qiyuan-fit-shogi play SEED GAMES NODES > FILE\n"
      "       qiyuan-fit-shogi fit EPOCHS FILE... > eval/shogi/weights.cc");
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::shogi

int main(int argc, char** argv) {
  const absl::Status status = qiyuan::shogi::Run({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 2;
}
