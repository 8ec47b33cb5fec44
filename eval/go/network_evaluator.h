#pragma once

#include <memory>
#include <string>
#include <vector>

#include "eval/go/network_inputs.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// Turns positions into a network's inputs, and its outputs into evaluations.
class NetworkEvaluator {
 public:
  // The part of the policy that comes from the optimistic one, at the root.
  static constexpr float kRootOptimism = 0.2F;

  NetworkEvaluator(std::shared_ptr<const resnet::Network> network, int size)
      : runner_(std::move(network), size) {}

  int size() const { return runner_.size(); }
  const std::string& name() const { return runner_.model().name; }
  int BatchSize() const { return runner_.BatchSize(); }
  void Request(const Query<Position>& query);
  std::vector<Evaluation<Move>> EvaluateRequests();

  // The reply to KataGo's `kata-raw-nn`, for one symmetry.
  std::string RawText(const Query<Position>& query, float optimism);
  // A line with the global inputs, and one with each cell's planes as the bits of a number.
  std::string InputsText(const Query<Position>& query);

 private:
  // What is needed of a query once its position is gone.
  struct Asked {
    std::vector<Move> moves;
    int symmetry;
    bool is_root;
    bool may_be_void;
    std::vector<Move> cleaning_moves;  // These get the share of a pass.
  };

  Asked Note(const Query<Position>& query);
  std::vector<Prior<Move>> PolicyOf(const Asked& asked, const resnet::Outputs& outputs,
                                    float optimism) const;
  Evaluation<Move> EvaluationOf(const Asked& asked, const resnet::Outputs& outputs) const;

  resnet::Runner runner_;
  LadderReader ladders_;
  std::vector<resnet::Inputs> inputs_;
  std::vector<Asked> asked_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::go
