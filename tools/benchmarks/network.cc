// Google Benchmark for the network in each instruction set that Highway finds. An item is a
// capture's update of both views, and the value after it.

#include "tools/benchmarks/network.h"

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "eval/learn/network.h"
#include "rules/common/rng.h"

namespace qiyuan {
namespace {

void NetworkValue(benchmark::State& state, std::int64_t target) {
  constexpr int kInputs = 1000;
  NetworkShape shape = {.width = static_cast<int>(state.range(0))};
  if (state.range(1) > 0) shape.layers = {static_cast<int>(state.range(1))};
  NetworkWeights weights = NetworkWeights::Zeroes(shape, {.inputs = kInputs, .buckets = 1});
  // Every unit is active, which is the dense layer's worst case.
  std::ranges::fill(weights.biases, NetworkWeights::kSumOne);
  Accumulators views(Network(std::make_shared<const NetworkWeights>(std::move(weights))), 2);
  hwy::SetSupportedTargetsForTest(target);
  Rng rng(1);
  while (state.KeepRunning()) {
    InputChanges changes;
    changes.on.Add(rng.Below(kInputs));
    changes.off.Add(rng.Below(kInputs));
    changes.off.Add(rng.Below(kInputs));
    for (const int view : {0, 1}) views.Apply(changes, view, 0);
    benchmark::DoNotOptimize(views.network().Value(views[0], views[1], 0, 1));
  }
  hwy::SetSupportedTargetsForTest(0);
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void RegisterNetworkBenchmarks() {
  // At a higher instruction level, Highway leaves the scalar code out of the list.
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  if (targets.back() != HWY_BASELINE_SCALAR) targets.push_back(HWY_BASELINE_SCALAR);
  for (const std::int64_t target : targets) {
    const std::string name = std::string("network/") + hwy::TargetName(target);
    benchmark::RegisterBenchmark(name.c_str(), NetworkValue, target)
        ->ArgNames({"width", "dense"})
        ->ArgsProduct({{64, 256, 1024}, {0, 16}});
  }
}

}  // namespace qiyuan
