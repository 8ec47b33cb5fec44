#include "search/tunables.h"

#include <string>
#include <vector>

#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

using enum Tunable::Needs;
using ForAlphaBeta = Tuning::AlphaBeta;
using ForMcts = Tuning::Mcts;
using ForNetwork = Tuning::Network;
using ForRollouts = Tuning::Rollouts;

constexpr double kWidestMargin = 4000;

constexpr Tunable kTunables[] = {
    {"aspiration_window", &ForAlphaBeta::aspiration_window, 0, kWidestMargin},
    {"aspiration_growth", &ForAlphaBeta::aspiration_growth, 1.1, 4},
    {"aspiration_reduction", &ForAlphaBeta::aspiration_reduction, 0, 8},
    {"tt_doubt_depth", &ForAlphaBeta::tt_doubt_depth, 0, 32},
    {"fail_high_blend", &ForAlphaBeta::fail_high_blend, 0, 1},
    {"hindsight_margin", &ForAlphaBeta::hindsight_margin, 0, kWidestMargin},
    {"rfp_depth", &ForAlphaBeta::rfp_depth, 0, 32},
    {"rfp_margin", &ForAlphaBeta::rfp_margin, 0, kWidestMargin},
    {"rfp_improving", &ForAlphaBeta::rfp_improving, 0, 4},
    {"rfp_spares_tt_move", &ForAlphaBeta::rfp_spares_tt_move, 0, 1},
    {"razor_depth", &ForAlphaBeta::razor_depth, 0, 32},
    {"razor_margin", &ForAlphaBeta::razor_margin, 0, kWidestMargin},
    {"nmp_reduction", &ForAlphaBeta::nmp_reduction, 0, 8, kNullMove},
    {"nmp_eval_divisor", &ForAlphaBeta::nmp_eval_divisor, 1, kWidestMargin, kNullMove},
    {"nmp_margin", &ForAlphaBeta::nmp_margin, 0, kWidestMargin, kNullMove},
    {"probcut_margin", &ForAlphaBeta::probcut_margin, 0, kWidestMargin, kForcingMoves},
    {"mpc_confidence", &ForAlphaBeta::mpc_confidence, 0, 5, kErrors},
    {"iir_depth", &ForAlphaBeta::iir_depth, 0, 32},
    {"futility_depth", &ForAlphaBeta::futility_depth, 0, 32},
    {"futility_base", &ForAlphaBeta::futility_base, 0, kWidestMargin},
    {"futility_margin", &ForAlphaBeta::futility_margin, 0, kWidestMargin},
    {"futility_history", &ForAlphaBeta::futility_history, 0, 100'000, kHistory},
    {"node_futility_depth", &ForAlphaBeta::node_futility_depth, 0, 32, kChecks},
    {"capture_futility_margin", &ForAlphaBeta::capture_futility_margin, 0, kWidestMargin, kSee},
    {"lmp_depth", &ForAlphaBeta::lmp_depth, 0, 32},
    {"lmp_base", &ForAlphaBeta::lmp_base, 0, 100},
    {"lmp_growth", &ForAlphaBeta::lmp_growth, 0, 10},
    {"history_pruning_margin", &ForAlphaBeta::history_pruning_margin, 0, 100'000, kHistory},
    {"see_margin", &ForAlphaBeta::see_margin, 0, kWidestMargin, kSee},
    {"quiet_see_margin", &ForAlphaBeta::quiet_see_margin, 0, kWidestMargin, kSee},
    {"lmr_factor", &ForAlphaBeta::lmr_factor, 0, 3},
    {"lmr_base", &ForAlphaBeta::lmr_base, -3, 5},
    {"lmr_cut_node", &ForAlphaBeta::lmr_cut_node, 0, 6},
    {"lmr_not_improving", &ForAlphaBeta::lmr_not_improving, 0, 3},
    {"lmr_policy", &ForAlphaBeta::lmr_policy, 0, 3},
    {"lmr_node_type", &ForAlphaBeta::lmr_node_type, 0, 3},
    {"lmr_pv", &ForAlphaBeta::lmr_pv, 0, 4},
    {"lmr_tt_pv", &ForAlphaBeta::lmr_tt_pv, 0, 4},
    {"lmr_forcing", &ForAlphaBeta::lmr_forcing, 0, 4, kForcingMoves},
    {"lmr_check", &ForAlphaBeta::lmr_check, 0, 4, kChecks},
    {"lmr_history", &ForAlphaBeta::lmr_history, 0, 4, kHistory},
    {"lmr_move_count", &ForAlphaBeta::lmr_move_count, 0, 0.2},
    {"lmr_extension", &ForAlphaBeta::lmr_extension, 0, 3},
    {"lmr_first_move", &ForAlphaBeta::lmr_first_move, 0, 10},
    {"lmr_deeper_margin", &ForAlphaBeta::lmr_deeper_margin, 0, kWidestMargin},
    {"alpha_raise_reduction", &ForAlphaBeta::alpha_raise_reduction, 0, 3},
    {"singular_depth", &ForAlphaBeta::singular_depth, 0, 32},
    {"singular_margin", &ForAlphaBeta::singular_margin, 0, 100},
    {"double_extension_margin", &ForAlphaBeta::double_extension_margin, 0, kWidestMargin},
    {"triple_extension_margin", &ForAlphaBeta::triple_extension_margin, 0, kWidestMargin},
    {"negative_extension", &ForAlphaBeta::negative_extension, 0, 3},
    {"qsearch_plies", &ForAlphaBeta::qsearch_plies, 0, 32, kForcingMoves},
    {"qsearch_margin", &ForAlphaBeta::qsearch_margin, 0, kWidestMargin, kSee},
    {"eval_order_depth", &ForAlphaBeta::eval_order_depth, 0, 32},
    {"history_weight", &ForAlphaBeta::history_weight, 0, 64, kHistory},
    {"killer_bonus", &ForAlphaBeta::killer_bonus, 0, 100'000},
    {"history_malus", &ForAlphaBeta::history_malus, 0, 16, kHistory},
    {"parent_history_weight", &ForAlphaBeta::parent_history_weight, 0, 64, kHistory},
    {"correction_history", &ForAlphaBeta::correction_history, 0, kWidestMargin, kCorrectionKeys},
    {"cpuct", &ForMcts::cpuct, 0, 10},
    {"fpu_reduction", &ForMcts::fpu_reduction, -1, 1},
    {"rave_equivalence", &ForMcts::rave_equivalence, 1, 100'000, kRave},
    {"prior_visits", &ForMcts::prior_visits, 0, 1000, kRave},
    {"prior_lean", &ForMcts::prior_lean, 0, 2, kRave},
    {"expand_after", &ForMcts::expand_after, 1, 1000},
    {"widening", &ForMcts::widening, 0, 100},
    {"nn_cpuct", &ForNetwork::cpuct, 0, 10},
    {"nn_cpuct_log", &ForNetwork::cpuct_log, 0, 10},
    {"nn_fpu_reduction", &ForNetwork::fpu_reduction, 0, 2},
    {"nn_root_fpu_reduction", &ForNetwork::root_fpu_reduction, 0, 2},
    {"nn_static_score_utility", &ForNetwork::static_score_utility, 0, 1},
    {"nn_dynamic_score_utility", &ForNetwork::dynamic_score_utility, 0, 1},
    {"nn_lcb_stdevs", &ForNetwork::lcb_stdevs, 0, 12},
    {"nn_root_symmetries", &ForNetwork::root_symmetries, 1, 8},
    {"nn_root_temperature", &ForNetwork::root_temperature, 0.5, 100},
    {"rollout_moves", &ForRollouts::moves, 1, 100},
    {"rollout_plies", &ForRollouts::plies, 1, 1000},
    {"rollout_temperature", &ForRollouts::temperature, 0.01, 10},
    {"rollout_head_start", &ForRollouts::head_start, 0, 100},
    {"rollout_lean", &ForRollouts::lean, 0, 1},
    {"rollout_confidence", &ForRollouts::confidence, 0.1, 10},
    {"rollout_noise", &ForRollouts::noise, 0.01, 100},
};

template <typename T>
auto& Field(auto& tuning, T ForAlphaBeta::*member) {
  return tuning.alpha_beta.*member;
}
template <typename T>
auto& Field(auto& tuning, T ForMcts::*member) {
  return tuning.mcts.*member;
}
template <typename T>
auto& Field(auto& tuning, T ForNetwork::*member) {
  return tuning.network.*member;
}
template <typename T>
auto& Field(auto& tuning, T ForRollouts::*member) {
  return tuning.rollouts.*member;
}

absl::Status Assign(const Tunable& tunable, absl::string_view text, Tuning& tuning) {
  double value = 0;
  if (tunable.IsWhole()) {
    QIYUAN_ASSIGN_OR_RETURN(value, ParseInt(text, tunable.name, tunable.min, tunable.max));
  } else {
    QIYUAN_ASSIGN_OR_RETURN(value, ParseNumber(text, tunable.name, tunable.min, tunable.max));
  }
  std::visit([&](auto member) { Field(tuning, member) = value; }, tunable.member);
  return absl::OkStatus();
}

}  // namespace

double Tunable::ValueIn(const Tuning& tuning) const {
  return std::visit([&](auto field) -> double { return Field(tuning, field); }, member);
}

// The alternatives come in pairs, an integer and a float, in the order of Searcher.
bool Tunable::IsWhole() const { return member.index() % 2 == 0; }
Searcher Tunable::searcher() const { return static_cast<Searcher>(member.index() / 2); }

std::span<const Tunable> AllTunables() { return kTunables; }

absl::StatusOr<Tuning> Retuned(Tuning tuning, absl::string_view text) {
  std::vector<std::string> names;
  for (const Tunable& tunable : kTunables) names.emplace_back(tunable.name);
  for (const auto& [name, value] : SplitSettings(text)) {
    QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(name, "parameter", names));
    QIYUAN_RETURN_IF_ERROR(Assign(kTunables[index], value, tuning));
  }
  return tuning;
}

}  // namespace qiyuan
