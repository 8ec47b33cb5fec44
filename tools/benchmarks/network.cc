// Google Benchmark for the network in each instruction set that Highway finds. An item is a
// capture's update of both views, and the value after it.

#include "tools/benchmarks/network.h"

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <array>
#include <string>
#include <vector>

#include "eval/learn/network.h"

namespace qiyuan {
namespace {

void NetworkValue(benchmark::State& state, std::int64_t target) {
  constexpr int kInputs = 1000;
  const auto width = static_cast<int>(state.range());
  const Network network(
      std::make_shared<Weights>(Weights{.width = width,
                                        .rows = std::vector<std::int16_t>((kInputs + 1) * width, 1),
                                        .outputs = std::vector<std::int16_t>(2 * width, 1)}),
      {});
  std::array views = {network.NewView(), network.NewView()};
  hwy::SetSupportedTargetsForTest(target);
  Rng rng(1);
  while (state.KeepRunning()) {
    InputChanges changes;
    changes.on.Add(rng.Below(kInputs));
    changes.off.Add(rng.Below(kInputs));
    changes.off.Add(rng.Below(kInputs));
    for (Accumulator& view : views) network.Apply(changes, view);
    benchmark::DoNotOptimize(network.Value(views[0], views[1], 0));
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
        ->RangeMultiplier(2)
        ->Range(64, 256);
  }
}

}  // namespace qiyuan
