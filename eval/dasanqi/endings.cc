#include "eval/dasanqi/endings.h"

#include <algorithm>
#include <utility>

#include "eval/dasanqi/retrograde.h"
#include "rules/common/status.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

absl::StatusOr<std::string> Endings::BuildTables(const Position& root, int stones,
                                                 const Poll& poll) {
  const int least = 2 * root.variant().min_stones;
  if (stones < least || stones > EndgameTables::kMostStones) {
    return BadInput("tables can have from ", least, " to ", EndgameTables::kMostStones, " stones");
  }
  Retrograde retrograde(root.variant(), stones);
  QIYUAN_RETURN_IF_ERROR(retrograde.Run(poll));
  return retrograde.tables().Serialize();
}

absl::Status Endings::LoadTables(absl::string_view bytes) {
  tables_ = nullptr;
  loaded_.reset();
  if (bytes.empty()) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(EndgameTables tables, EndgameTables::Parse(bytes));
  loaded_ = std::make_shared<const EndgameTables>(std::move(tables));
  return absl::OkStatus();
}

void Endings::Choose(const Position& root, const Poll* poll) {
  // From further off a search seldom reaches them, and they are not worth building.
  constexpr int kReach = 2;
  tables_ = nullptr;
  if (loaded_ && loaded_->rules() == EndgameTables::RulesOf(root.variant())) {
    tables_ = loaded_.get();
  } else if (root.StonesLeft(0) + root.StonesLeft(1) <= kSmallEnding + kReach) {
    tables_ = SmallTables(root.variant(), poll);
  }
  // In a drawn ending the search goes on, to find the move that gives most room for a mistake.
  tells_draws_ = proving_ || (tables_ != nullptr && !tables_->Covers(root));
}

void Endings::PrepareProofs(const Position& root, const Path<Position>& path) {
  const auto all = path.footprints();
  const auto recent = all.last(std::min<std::size_t>(all.size(), root.layout().quiet_plies + 1));
  has_repeated_ = root.variant().repetition_draws && std::ranges::any_of(recent, [&](HashKey key) {
                    return std::ranges::count(recent, key) > 1;
                  });
  proving_ = true;
  PrepareSearch(root);
}

std::optional<Score> Endings::Probe(const Position& position) const {
  if (tables_ == nullptr || !tables_->Covers(position)) return std::nullopt;
  const std::optional<int> plies = tables_->Plies(EndingOf(position));
  if (!plies) return tells_draws_ ? std::optional(0) : std::nullopt;
  const int limit = position.variant().quiet_limit;
  const bool may_be_drawn =
      has_repeated_ || (limit > 0 && position.layout().quiet_plies + *plies > limit);
  const Score win = may_be_drawn ? kPresumedWin - *plies : WinIn(*plies);
  return *plies % 2 == 1 ? win : -win;
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
