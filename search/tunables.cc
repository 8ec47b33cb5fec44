#include "search/tunables.h"

#include <string>
#include <vector>

#include "rules/text.h"

namespace qiyuan {
namespace {

using enum Tunable::Needs;
using ForAlphaBeta = Tuning::AlphaBeta;
using ForMcts = Tuning::Mcts;

constexpr double kWidestMargin = 4000;

constexpr Tunable kTunables[] = {
    {"aspiration_window", &ForAlphaBeta::aspiration_window, 0, kWidestMargin},
    {"static_cut_depth", &ForAlphaBeta::static_cut_depth, 0, 32},
    {"static_cut_margin", &ForAlphaBeta::static_cut_margin, 0, kWidestMargin},
    {"razor_depth", &ForAlphaBeta::razor_depth, 0, 32},
    {"razor_margin", &ForAlphaBeta::razor_margin, 0, kWidestMargin},
    {"futility_depth", &ForAlphaBeta::futility_depth, 0, 32},
    {"futility_base", &ForAlphaBeta::futility_base, 0, kWidestMargin},
    {"futility_margin", &ForAlphaBeta::futility_margin, 0, kWidestMargin},
    {"move_count_depth", &ForAlphaBeta::move_count_depth, 0, 32},
    {"move_count_base", &ForAlphaBeta::move_count_base, 0, 100},
    {"move_count_growth", &ForAlphaBeta::move_count_growth, 0, 10},
    {"exchange_margin", &ForAlphaBeta::exchange_margin, 0, kWidestMargin, kExchanges},
    {"null_reduction", &ForAlphaBeta::null_reduction, 1, 8, kNullMove},
    {"null_margin", &ForAlphaBeta::null_margin, 1, kWidestMargin, kNullMove},
    {"null_lead", &ForAlphaBeta::null_lead, 0, kWidestMargin, kNullMove},
    {"reduction", &ForAlphaBeta::reduction, 0, 3},
    {"rank_reduction", &ForAlphaBeta::rank_reduction, 0, 3},
    {"plain_reduction", &ForAlphaBeta::plain_reduction, 0, 3},
    {"deeper_margin", &ForAlphaBeta::deeper_margin, 0, kWidestMargin},
    {"fail_high_relief", &ForAlphaBeta::fail_high_relief, 0, 8},
    {"unknown_node_depth", &ForAlphaBeta::unknown_node_depth, 0, 32},
    {"singular_depth", &ForAlphaBeta::singular_depth, 0, 32},
    {"singular_margin", &ForAlphaBeta::singular_margin, 0, 100},
    {"double_extension_margin", &ForAlphaBeta::double_extension_margin, 0, kWidestMargin},
    {"forcing_cut_margin", &ForAlphaBeta::forcing_cut_margin, 0, kWidestMargin, kForcingMoves},
    {"prob_cut_confidence", &ForAlphaBeta::prob_cut_confidence, 0, 5, kErrors},
    {"evaluated_order_depth", &ForAlphaBeta::evaluated_order_depth, 0, 32},
    {"quiescence_plies", &ForAlphaBeta::quiescence_plies, 0, 32, kForcingMoves},
    {"history_weight", &ForAlphaBeta::history_weight, 0, 64, kHistory},
    {"history_penalty", &ForAlphaBeta::history_penalty, 0, 16, kHistory},
    {"hindsight_weight", &ForAlphaBeta::hindsight_weight, 0, 64, kHistory},
    {"correction", &ForAlphaBeta::correction, 0, kWidestMargin, kStructures},
    {"exploration", &ForMcts::exploration, 0, 10},
    {"first_play_penalty", &ForMcts::first_play_penalty, -1, 1},
    {"rave_equivalence", &ForMcts::rave_equivalence, 1, 100'000, kRave},
    {"prior_visits", &ForMcts::prior_visits, 0, 1000, kRave},
    {"prior_lean", &ForMcts::prior_lean, 0, 2, kRave},
    {"expand_after", &ForMcts::expand_after, 1, 1000},
    {"widening", &ForMcts::widening, 0, 100},
};

template <typename T>
auto& Field(auto& tuning, T ForAlphaBeta::*member) {
  return tuning.alpha_beta.*member;
}
template <typename T>
auto& Field(auto& tuning, T ForMcts::*member) {
  return tuning.mcts.*member;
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

bool Tunable::IsWhole() const {
  return std::holds_alternative<int ForAlphaBeta::*>(member) ||
         std::holds_alternative<int ForMcts::*>(member);
}

Searcher Tunable::searcher() const {
  const bool is_mcts = std::holds_alternative<int ForMcts::*>(member) ||
                       std::holds_alternative<float ForMcts::*>(member);
  return is_mcts ? Searcher::kMcts : Searcher::kAlphaBeta;
}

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
