// From the options that name files and parameters to a game's SearchConfig.

#pragma once

#include <functional>
#include <memory>
#include <string>

#include <vector>
#include "absl/status/status.h"
#include "engine/settings/options.h"
#include "eval/learn/knowledge.h"
#include "rules/common/status.h"
#include "search/config.h"
#include "search/mcts/network/knowledge.h"
#include "search/proof/knowledge.h"
#include "search/tunables.h"

namespace qiyuan {

// Hands the file's bytes to `use`, or none if the path is empty. An error names the file.
absl::Status UseFile(const std::string& path,
                     const std::function<absl::Status(absl::string_view bytes)>& use);

// The value of the options `weights` and `network` that does without them.
inline constexpr char kNoWeights[] = "none";

absl::StatusOr<std::shared_ptr<const Weights>> LoadWeights(const std::string& path,
                                                           const TrainingSettings& training);

// The value in the network's eval_options.txt, as YaneuraOu reads it, or else the option's.
absl::StatusOr<int> FvScaleOf(const EvalOptions& options);

// Weights guide only the playouts, so naming them and no network means that there is none.
inline std::string NetworkOf(const EvalOptions& options) {
  return options.network.empty() && !options.weights.empty() ? kNoWeights : options.network;
}

// The keys of the options that do nothing with this knowledge.
template <Knowledge K>
std::vector<std::string> UnusedOptions() {
  std::vector<std::string> keys;
  if (!Learns<K>) keys.emplace_back("weights");
  if (!ImportsNetworks<K>) keys.insert(keys.end(), {"evaldir", "fv_scale"});
  if (!HasNetwork<K>) keys.emplace_back("network");
  if (!HasEndgameTables<K>) keys.emplace_back("tables");
  return keys;
}

// Refuses a file that is named by one of those options.
absl::Status RefuseUnused(const std::vector<std::string>& keys, const EvalOptions& options);

// `config` was made for the options `before`. Only what has changed is read again.
template <Knowledge K>
absl::StatusOr<SearchConfig<K>> LoadConfig(SearchConfig<K> config, const EvalOptions& before,
                                           const EvalOptions& now) {
  [[maybe_unused]] K& knowledge = config.knowledge;
  QIYUAN_RETURN_IF_ERROR(RefuseUnused(UnusedOptions<K>(), now));
  QIYUAN_ASSIGN_OR_RETURN(config.tuning, Retuned(K::kTuning, now.tuning));
  if constexpr (Learns<K>) {
    if (now.weights != before.weights) {
      QIYUAN_ASSIGN_OR_RETURN(const auto weights, LoadWeights(now.weights, K::DefaultTraining()));
      knowledge.UseWeights(weights);
    }
  }
  if constexpr (ImportsNetworks<K>) {
    QIYUAN_ASSIGN_OR_RETURN(const int fv_scale, FvScaleOf(now));
    knowledge.SetImportedDivisor(fv_scale);
    if (now.eval_dir != before.eval_dir) {
      QIYUAN_RETURN_IF_ERROR(
          UseFile(now.eval_dir.empty() ? "" : absl::StrCat(now.eval_dir, "/", K::kImportedFile),
                  [&](auto bytes) { return knowledge.ImportNetwork(bytes); }));
    }
  }
  if constexpr (HasNetwork<K>) {
    if (NetworkOf(now) == kNoWeights) {
      knowledge.DropNetwork();
    } else if (NetworkOf(now) != NetworkOf(before)) {
      const auto load = [&](absl::string_view bytes) { return knowledge.LoadNetwork(bytes); };
      QIYUAN_RETURN_IF_ERROR(now.network == kBuiltInNetwork ? load(K::BuiltInNetworkFile())
                                                            : UseFile(now.network, load));
    }
  }
  if constexpr (HasEndgameTables<K>) {
    if (now.tables != before.tables) {
      QIYUAN_RETURN_IF_ERROR(
          UseFile(now.tables, [&](auto bytes) { return knowledge.LoadTables(bytes); }));
    }
  }
  return config;
}

}  // namespace qiyuan
