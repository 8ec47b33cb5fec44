#pragma once

#include <span>
#include <vector>

#include "tools/train/data/replay.h"

namespace qiyuan::train {

// A piece, and the share of it that is learned from.
struct Reading {
  const Piece* piece;
  Share share;
};

// The patterns of the moves most often played, up to `room` of them, in ascending order. It uses a
// thread for each replayer.
std::vector<PatternKey> CommonPatterns(std::span<const Reading> readings,
                                       std::span<Replayer> replayers, std::size_t room);

}  // namespace qiyuan::train
