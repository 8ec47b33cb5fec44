// Google Benchmark for every game: move generation and both searchers.

#include <benchmark/benchmark.h>

#include <string>

#include "tools/benchmarks/evaluation.h"
#include "tools/benchmarks/middle_game.h"
#include "tools/benchmarks/network.h"

namespace qiyuan {
namespace {

void MoveGeneration(benchmark::State& state, const std::string& name) {
  const auto session = MiddleGame(name);
  std::int64_t leaves = 0;
  while (state.KeepRunning()) leaves += session->game().Perft(3).value();
  state.SetItemsProcessed(leaves);
}

void Search(benchmark::State& state, const std::string& name, const char* player,
            std::uint64_t limit) {
  const auto session = MiddleGame(name, player);
  std::int64_t nodes = 0;
  while (state.KeepRunning()) {
    state.PauseTiming();
    session->Clear();
    session->Prepare().IgnoreError();
    state.ResumeTiming();
    nodes += session->Search({.limits = {.nodes = limit}})->nodes;
  }
  state.SetItemsProcessed(nodes);
}

}  // namespace
}  // namespace qiyuan

int main(int argc, char** argv) {
  for (const qiyuan::GameInfo* info : qiyuan::ListGames()) {
    const std::string& name = info->name;
    benchmark::RegisterBenchmark((name + "/moves").c_str(), qiyuan::MoveGeneration, name);
    benchmark::RegisterBenchmark((name + "/alphabeta").c_str(), qiyuan::Search, name, "alphabeta",
                                 100'000);
    benchmark::RegisterBenchmark((name + "/mcts").c_str(), qiyuan::Search, name, "mcts", 2'000);
  }
  qiyuan::RegisterEvaluationBenchmarks();
  qiyuan::RegisterNetworkBenchmarks();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
