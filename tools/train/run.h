#pragma once

#include <cstdint>
#include <iostream>
#include <string>
#include <utility>

#include "search/control.h"
#include "tools/match/display.h"
#include "tools/train/data/data_set.h"
#include "tools/train/folder.h"
#include "tools/train/plan.h"

namespace qiyuan::train {

// What the stages of a generation share.
class Run {
 public:
  Run(const TrainingPlan& plan, Folder folder)
      : plan_(plan), folder_(std::move(folder)), display_(plan.json ? std::cerr : std::cout) {}

  const TrainingPlan& plan() const { return plan_; }
  Folder& folder() { return folder_; }
  Display& display() { return display_; }
  DamageReport& damage() { return damage_; }

  // These are of the generation that is under way.
  int Number() const { return static_cast<int>(folder_.generations().size()) + 1; }
  std::string Candidate() const { return folder_.CandidatePath(Number()); }
  std::uint64_t Seed() const { return plan_.seed * 1000 + Number(); }
  std::string Origin() const;
  // A value of the option `weights`.
  std::string BestWeights() const;

  void Note(const std::string& text) {
    display_.Note(absl::StrCat("Generation ", Number(), ": ", text));
  }
  void ShowNowAndThen(const auto& text) {
    const auto now = SearchControl::Clock::now();
    if (!display_.IsLive() || now - shown_ < Milliseconds(100)) return;
    shown_ = now;
    display_.Show(text());
  }

 private:
  const TrainingPlan& plan_;
  Folder folder_;
  Display display_;
  DamageReport damage_{display_};
  SearchControl::Clock::time_point shown_;
};

}  // namespace qiyuan::train
