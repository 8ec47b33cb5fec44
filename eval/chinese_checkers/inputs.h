// The inputs of the actor and the critic of Chinese checkers. Weights files depend on their order.

#pragma once

#include "eval/chinese_checkers/course.h"
#include "eval/learn/choice.h"
#include "rules/outcome.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers::inputs {

// Each number of seats has its own output.
inline constexpr int kBuckets = kMaxSeats - 1;
inline constexpr int kSteps = 2 * kReach + 1;
inline constexpr int kGains = 12;

inline constexpr InputBlock<kBuckets, 2> kTable = {0};
inline constexpr InputBlock<2, kPlaces> kPiece = {kTable.end()};  // A seat's own, and its rival's.
inline constexpr InputBlock<kPlaces> kObstacle = {kPiece.end()};
inline constexpr InputBlock<2, 2, 3> kSquatters = {kObstacle.end()};
inline constexpr int kCommon = kSquatters.end();

// The actor's, for each move.
inline constexpr InputBlock<2, kPlaces> kEnd = {kCommon};
inline constexpr InputBlock<kPieces, kGains> kPiecesBehindAndGain = {kEnd.end()};
inline constexpr InputBlock<kGains, kGains / 2> kOwnLeapsAfter = {kPiecesBehindAndGain.end()};
inline constexpr InputBlock<kGains, kGains / 2> kNextLeapsAfter = {kOwnLeapsAfter.end()};
inline constexpr InputBlock<2, 4, 4> kNeighbours = {kNextLeapsAfter.end()};
inline constexpr int kOfActor = kNeighbours.end();

// The critic's, for the seat and for its leading rival, and by whether each is to move.
inline constexpr InputBlock<2, kBuckets, kMaxSeats> kWait = {kCommon};
inline constexpr InputBlock<2, 2, kSteps, kGains / 2> kLeap = {kWait.end()};
inline constexpr InputBlock<2, 2, kGains, kGains / 2> kBestLeaps = {kLeap.end()};
inline constexpr InputBlock<2, kPieces + 1, kSteps> kOutsideAndRear = {kBestLeaps.end()};
inline constexpr InputBlock<24> kLead = {kOutsideAndRear.end()};
inline constexpr int kOfCritic = kLead.end();

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers::inputs
