#include "eval/dasanqi/retrograde.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <thread>

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

constexpr bool IsLostIn(int plies) { return plies % 2 == 0; }

struct SharedBuild {
  explicit SharedBuild(const Variant& variant) : retrograde(variant, kSmallEnding) {}

  Retrograde retrograde;
  std::mutex building;
  std::atomic<bool> whole = false;
};

SharedBuild& SharedBuildFor(const Variant& variant) {
  static std::mutex mutex;
  static std::map<std::string, SharedBuild> builds;
  const std::lock_guard lock(mutex);
  return builds.try_emplace(EndgameTables::RulesOf(variant), variant).first->second;
}

}  // namespace

absl::Status Retrograde::Run(const Poll& poll) {
  constexpr int kStepsBetweenPolls = 256;
  for (int steps = 1; Step(); ++steps) {
    if (steps % kStepsBetweenPolls == 0 && poll(kStepsBetweenPolls)) {
      return absl::CancelledError("interrupted");
    }
  }
  if (overflowed_) return absl::OutOfRangeError("some win is too long for the tables to hold");
  return absl::OkStatus();
}

bool Retrograde::Step() {
  if (table_ < tables_.tables_.size()) {
    CountMoves();
  } else if (round_ == std::ssize(decided_) || tables_.tables_.empty()) {
    if (tables_.stones() >= stones_) return false;
    tables_.Grow();
    decided_.clear();
    round_ = kFirstPass;
  } else if (round_ == kFirstPass || decided_[round_].empty()) {
    if (round_ != kFirstPass) decided_[round_].shrink_to_fit();
    ++round_;
  } else {
    const Ending ending = decided_[round_].back();
    decided_[round_].pop_back();
    if (tables_.Plies(ending) == round_) Spread(ending);
  }
  return true;
}

void Retrograde::CountMoves() {
  const EndingIndex& index = tables_.tables_[table_].index;
  const Ending ending = index.At(number_);
  if (const std::optional<int> plies = Judge(ending)) Note(ending, *plies);
  if (++number_ < index.size()) return;
  ++table_;
  number_ = 0;
}

// A step that closes a mill must remove a stone, so it leads to another table.
void Retrograde::Spread(Ending ending) {
  const auto revisit = [&](Ending earlier) {
    if (IsLostIn(round_)) return Note(earlier, round_ + 1);
    if (tables_.Plies(earlier)) return;
    if (const std::optional<int> plies = Judge(earlier)) Note(earlier, *plies);
  };
  const Position turned = PositionOf({ending.waiter, ending.mover});
  if (variant_.stuck_passes && turned.IsStuck()) revisit(EndingOf(turned));
  const Points in_mills = variant_.grid.InMills(ending.waiter);
  turned.ForEachOrigin([&](Points arrival, Points departures) {
    while ((arrival & in_mills) == 0 && departures != 0) {
      revisit({ending.waiter ^ arrival ^ PopPoint(departures), ending.mover});
    }
  });
}

std::optional<int> Retrograde::Judge(Ending ending) const {
  const Position position = PositionOf(ending);
  Position::MoveList moves;
  position.GenerateMoves(moves);
  std::optional<int> win;
  std::optional<int> loss = 0;
  for (const Move move : moves) {
    Position child = position;
    child.Play(move);
    const bool removes = position.Removals(move) != 0;
    std::optional<int> plies;
    if (removes || round_ != kFirstPass) plies = tables_.Plies(EndingOf(child));
    if (!plies || (!removes && *plies > round_)) {
      // After the first pass, wins are found from the other end.
      if (round_ != kFirstPass) return std::nullopt;
      loss.reset();
    } else if (IsLostIn(*plies)) {
      win = std::min(win.value_or(*plies + 1), *plies + 1);
    } else if (loss) {
      loss = std::max(*loss, *plies + 1);
    }
  }
  return win ? win : loss;
}

void Retrograde::Note(Ending ending, int plies) {
  EndgameTables::Table& table = tables_.tables_[tables_.PlaceOf(ending)];
  std::uint8_t& entry = table.entries[table.index.NumberOf(ending)];
  if (entry != 0 && entry <= plies + 1) return;
  overflowed_ |= plies > EndgameTables::kLongest;
  if (overflowed_) return;
  entry = plies + 1;
  if (plies >= std::ssize(decided_)) decided_.resize(plies + 1);
  decided_[plies].push_back(ending);
}

const EndgameTables* SmallTables(const Variant& variant, const Poll* poll) {
  SharedBuild& build = SharedBuildFor(variant);
  while (poll != nullptr && !build.whole) {
    if (const std::unique_lock lock(build.building, std::try_to_lock); lock) {
      if (!build.whole) build.whole = build.retrograde.Run(*poll).ok();
      break;
    }
    if ((*poll)(0)) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return build.whole ? &build.retrograde.tables() : nullptr;
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
