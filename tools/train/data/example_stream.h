#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/train/data/common_patterns.h"
#include "tools/train/fit/examples.h"

namespace qiyuan::train {

// Feeds the fitter from a data set of any size. Each epoch reads the pieces in a new order, and
// hands them over in chunks that fill a fixed amount of memory, each shuffled.
class ExampleStream final : public ExampleSource {
 public:
  static constexpr std::size_t kUsualMemory = 512 << 20;

  // The `known` patterns, in ascending order, keep their weights however rare they are here.
  static absl::StatusOr<std::unique_ptr<ExampleStream>> Open(const ReplayJob& job,
                                                             const std::vector<PatternKey>& known,
                                                             std::uint64_t seed,
                                                             std::size_t memory = kUsualMemory);

  const std::vector<PatternKey>& patterns() const override { return patterns_; }
  ExampleList validation() const override { return validation_; }
  Chunk Next() override;

 private:
  // What one thread has read.
  struct Lane {
    Lane(const ExampleStream& stream, std::size_t memory, std::uint64_t seed);

    ExampleStore store;
    Rng rng;
    std::size_t next = 0;  // Of the readings.
    std::int64_t positions = 0;
  };

  ExampleStream(const ReplayJob& job, std::uint64_t seed) : job_(job), rng_(seed) {}

  void Rewind(std::deque<Lane>& lanes) const;
  // Goes on with the readings until the lanes are full. Returns whether none is left.
  bool Fill(std::span<const Reading> readings, std::deque<Lane>& lanes,
            std::vector<const Example*>& examples);

  const ReplayJob& job_;
  Rng rng_;
  std::vector<Replayer> replayers_;
  std::vector<Reading> readings_;
  std::vector<PatternKey> patterns_;
  PatternTerms pattern_terms_;
  std::deque<Lane> held_out_lanes_;
  std::deque<Lane> lanes_;
  std::vector<const Example*> validation_;
  std::vector<const Example*> chunk_;
  bool starts_epoch_ = true;
  bool holds_all_ = false;
};

}  // namespace qiyuan::train
