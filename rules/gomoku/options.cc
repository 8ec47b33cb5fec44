// From a game spec to a Variant.

#include "rules/common/status.h"
#include "rules/gomoku/notation.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

constexpr int FullSupply(int size) { return (size * size - 1) / 2; }

std::vector<OptionSpec> CommonOptions(bool passing) {
  return {
      OptionSpec::Integer("size", 15, kMinSize, kMaxSize, "points along each side"),
      OptionSpec::Choice(
          "opening",
          {"free", "centre", "swap", "swap2", "rif", "yamaguchi", "soosorv8", "taraguchi10"},
          "the opening procedure"),
      OptionSpec::Flag("pass", passing, "whether a player may pass"),
      OptionSpec::Choice("draw", {"draw", "white"}, "white: every draw is a win for White"),
  };
}

}  // namespace

std::vector<OptionSpec> Notation::GomokuOptions() {
  std::vector<OptionSpec> options = CommonOptions(/*passing=*/false);
  options.insert(options.begin(),
                 OptionSpec::Choice("rule", {"freestyle", "standard", "caro", "caro6", "replace"},
                                    "what wins"));
  options.push_back(OptionSpec::Integer("stones", 0, 0, FullSupply(kMaxSize),
                                        "White's supply under rule=replace; 0 for the most"));
  return options;
}

std::vector<OptionSpec> Notation::RenjuOptions() { return CommonOptions(/*passing=*/true); }

absl::StatusOr<Variant> ParseVariant(const GameSpec& spec) {
  Variant variant = {
      .rule = spec.Has("rule") ? static_cast<Rule>(spec.Choice("rule")) : Rule::kRenju,
      .size = spec.Integer("size"),
      .opening = static_cast<Opening>(spec.Choice("opening")),
      .passing = spec.Flag("pass"),
      .white_wins_draws = spec.Value("draw") == "white",
  };
  const int stones = spec.Has("stones") ? spec.Integer("stones") : 0;
  if (variant.rule != Rule::kReplace) {
    if (stones > 0) return BadInput("the option stones needs rule=replace");
    return variant;
  }
  if (variant.passing) return BadInput("rule=replace has no passes");
  const int most = FullSupply(variant.size);
  if (stones > most) {
    return BadInput("stones must be at most ", most, " on a board of size ", variant.size);
  }
  variant.white_supply = stones > 0 ? stones : most;
  return variant;
}

absl::StatusOr<Position> Notation::Start(const GameSpec& spec, Rng& /*rng*/) {
  QIYUAN_ASSIGN_OR_RETURN(const Variant variant, ParseVariant(spec));
  return Position(variant);
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
