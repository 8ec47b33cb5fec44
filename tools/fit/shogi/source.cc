#include "tools/fit/shogi/source.h"

#include <type_traits>

#include "absl/strings/str_cat.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr const char* kHead =
    R"(// Written by qiyuan-fit-shogi. tools/fit/shogi/README.md has the commands and the data.

#include "eval/shogi/weights.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// clang-format off
constexpr Weights kWeights = {
)";

constexpr const char* kTail = R"(};
// clang-format on

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
)";

// Each inner array of some size gets its own line, and places get one for every three ranks.
template <typename T>
std::string Text(const T& value, int indent) {
  if constexpr (std::is_array_v<T>) {
    constexpr bool kHasLongRows = (std::rank_v<T>) > 1 && sizeof(T) > 16;
    const std::string new_line = "\n" + std::string(indent + 1, ' ');
    std::string text = "{";
    for (std::size_t i = 0; i < std::extent_v<T>; ++i) {
      if (i > 0) absl::StrAppend(&text, ",", kHasLongRows || i % 15 == 0 ? new_line : " ");
      text += Text(value[i], indent + 1);
    }
    return text + "}";
  } else {
    return absl::StrCat(value);
  }
}

template <typename T>
std::string Member(absl::string_view name, const T& value) {
  const std::string start = absl::StrCat("  .", name, " = ");
  return absl::StrCat(start, Text(value, start.size()), ",\n");
}

#define QIYUAN_MEMBER(name) Member(#name, weights.name)

std::string DangerText(const Weights::KingDanger& weights) {
  return absl::StrCat(QIYUAN_MEMBER(to_move), QIYUAN_MEMBER(rank), QIYUAN_MEMBER(flights),
                      QIYUAN_MEMBER(attacked), QIYUAN_MEMBER(weak), QIYUAN_MEMBER(outnumbered),
                      QIYUAN_MEMBER(open), QIYUAN_MEMBER(guarded), QIYUAN_MEMBER(contact_checks),
                      QIYUAN_MEMBER(pinned), QIYUAN_MEMBER(defenders), QIYUAN_MEMBER(attackers),
                      QIYUAN_MEMBER(promoted_sliders), QIYUAN_MEMBER(pawn_files),
                      QIYUAN_MEMBER(own_generals_in_hand), QIYUAN_MEMBER(enemy_hand),
                      QIYUAN_MEMBER(safe_drop_check));
}

std::string PolicyText(const Weights::Policy& weights) {
  return absl::StrCat(QIYUAN_MEMBER(places), QIYUAN_MEMBER(landing), QIYUAN_MEMBER(leaving),
                      QIYUAN_MEMBER(promoting), QIYUAN_MEMBER(attacking));
}

std::string ValueText(const Weights& weights) {
  return absl::StrCat(QIYUAN_MEMBER(on_board), QIYUAN_MEMBER(in_hand), QIYUAN_MEMBER(king_square),
                      QIYUAN_MEMBER(places), QIYUAN_MEMBER(tempo), QIYUAN_MEMBER(own_ring),
                      QIYUAN_MEMBER(enemy_ring), QIYUAN_MEMBER(bishop_mobility),
                      QIYUAN_MEMBER(rook_mobility), QIYUAN_MEMBER(loose), QIYUAN_MEMBER(hanging),
                      QIYUAN_MEMBER(chased), QIYUAN_MEMBER(pawn_drop_target), QIYUAN_MEMBER(forked),
                      QIYUAN_MEMBER(behind_pawn), QIYUAN_MEMBER(pawn_drop_files),
                      QIYUAN_MEMBER(camp_holes), QIYUAN_MEMBER(outposts));
}

}  // namespace

std::string WeightsSource(const Weights& weights) {
  return absl::StrCat(kHead, ValueText(weights), "\n  .danger = {\n", DangerText(weights.danger),
                      "  },\n\n  .policy = {\n", PolicyText(weights.policy), "  },\n", kTail);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
