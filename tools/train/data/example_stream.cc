#include "tools/train/data/example_stream.h"

#include <algorithm>
#include <iterator>

#include "rules/common/status.h"
#include "search/threads.h"
#include "tools/process/system.h"

namespace qiyuan::train {
namespace {

// Pieces of about so many positions together hold out their twentieth.
constexpr std::int64_t kPositionsToValidate = 2'000'000;
constexpr int kMemoryPerValidation = 5;

}  // namespace

ExampleStream::Lane::Lane(const ExampleStream& stream, std::size_t memory, std::uint64_t seed)
    : store(memory, stream.job_.training.network, stream.pattern_terms_), rng(seed) {}

absl::StatusOr<std::unique_ptr<ExampleStream>> ExampleStream::Open(
    const ReplayJob& job, const std::vector<PatternKey>& known, std::uint64_t seed,
    std::size_t memory) {
  std::unique_ptr<ExampleStream> stream(new ExampleStream(job, seed));
  for (int thread = 0; thread < job.threads; ++thread) {
    QIYUAN_ASSIGN_OR_RETURN(Replayer replayer, Replayer::Create(job));
    stream->replayers_.push_back(std::move(replayer));
    stream->lanes_.emplace_back(*stream, memory / job.threads, stream->rng_.Next());
    stream->held_out_lanes_.emplace_back(*stream, memory / kMemoryPerValidation / job.threads,
                                         stream->rng_.Next());
  }
  std::vector<Reading> held_out;
  const std::size_t stride = 1 + job.data.positions() / kPositionsToValidate;
  for (const Piece* piece : job.data.Pieces()) {
    const bool holds_out = stream->readings_.size() % stride == 0;
    if (holds_out) held_out.push_back({piece, Share::kHeldOut});
    stream->readings_.push_back({piece, holds_out ? Share::kRest : Share::kAll});
  }

  // A store drops the patterns that get no weight, so those take a pass of their own.
  const ModelShape& shape = job.training.shape;
  std::vector<PatternKey>& patterns = stream->patterns_;
  std::ranges::set_union(known,
                         CommonPatterns(stream->readings_, stream->replayers_, shape.patterns),
                         std::back_inserter(patterns));
  if (std::ssize(patterns) > shape.patterns) patterns = known;
  for (int term = shape.terms; const PatternKey key : patterns)
    stream->pattern_terms_[key] = term++;

  stream->rng_.Shuffle(held_out);
  stream->Rewind(stream->held_out_lanes_);
  stream->Fill(held_out, stream->held_out_lanes_, stream->validation_);
  if (Interrupted()) return absl::CancelledError("interrupted");
  return stream;
}

ExampleSource::Chunk ExampleStream::Next() {
  if (!holds_all_) {
    const bool is_first = starts_epoch_;
    if (is_first) {
      rng_.Shuffle(readings_);
      Rewind(lanes_);
    }
    starts_epoch_ = Fill(readings_, lanes_, chunk_);
    // Then replaying again would only give the same examples.
    holds_all_ = is_first && starts_epoch_ && job_.training.symmetries == 1;
  }
  rng_.Shuffle(chunk_);
  double positions = 0;
  for (const Lane& lane : lanes_) positions += static_cast<double>(lane.positions);
  return {chunk_, positions / static_cast<double>(job_.data.positions()), starts_epoch_};
}

void ExampleStream::Rewind(std::deque<Lane>& lanes) const {
  for (int thread = 0; thread < job_.threads; ++thread) lanes[thread].next = thread;
}

bool ExampleStream::Fill(std::span<const Reading> readings, std::deque<Lane>& lanes,
                         std::vector<const Example*>& examples) {
  RunOnThreads(job_.threads, [&](int thread) {
    Lane& lane = lanes[thread];
    Learner& learner = replayers_[thread].learner();
    lane.store.Clear();
    lane.positions = 0;
    for (; lane.next < readings.size() && !lane.store.IsFull() && !Interrupted();
         lane.next += job_.threads) {
      const auto [piece, share] = readings[lane.next];
      lane.positions += piece->positions;
      replayers_[thread].Replay(*piece, share, [&](const Lesson& lesson) {
        lane.store.Add(learner.Describe(lesson.game, lesson.best_move, job_.training, lane.rng),
                       lesson.target);
      });
    }
  });
  examples.clear();
  for (const Lane& lane : lanes)
    std::ranges::copy(lane.store.examples(), std::back_inserter(examples));
  return std::ranges::all_of(lanes, [&](const Lane& lane) { return lane.next >= readings.size(); });
}

}  // namespace qiyuan::train
