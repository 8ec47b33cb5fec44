// The inputs of dou dizhu's actor and critic. Weights files depend on their order.

#pragma once

#include "eval/doudizhu/weights.h"
#include "eval/learn/choice.h"
#include "rules/doudizhu/table.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu::inputs {

// Seats are holders: counted from the mover for the actor, and from the landlord for the critic.
// Roles are counted from the landlord, and the last is the bidder's. A form is a kind of play, with
// runs apart from single links.
inline constexpr int kRoles = kSeats + 1;
inline constexpr int kForms = 16;
inline constexpr int kCounts = 5;
inline constexpr int kSizes = kDealtSize + kKittySize + 1;
inline constexpr int kBuckets = kSituations + 1;

// For both. "Losers" are loose singles and pairs that a rival can beat; "winners" are not.
inline constexpr InputBlock<kBuckets> kSituation = {0};
inline constexpr InputBlock<kSeats, kRanks, kCounts> kHeld = {kSituation.end()};
inline constexpr InputBlock<kRoles, kSeats, kSizes> kSize = {kHeld.end()};
inline constexpr InputBlock<kForms, kRanks> kToBeat = {kSize.end()};
inline constexpr InputBlock<4> kBombsPlayed = {kToBeat.end()};
inline constexpr InputBlock<kSeats, kSeats, 4> kCall = {kBombsPlayed.end()};  // The mover's place.
inline constexpr InputBlock<kSeats, 12> kPlays = {kCall.end()};
inline constexpr InputBlock<kSeats, 28> kCost = {kPlays.end()};
inline constexpr InputBlock<kSeats, 7, 5> kSingleLosersAndWinners = {kCost.end()};
inline constexpr InputBlock<kSeats, 5, 3> kPairLosersAndWinners = {kSingleLosersAndWinners.end()};
inline constexpr InputBlock<kSeats, 7, 4> kLosersLeftAndPlays = {kPairLosersAndWinners.end()};
inline constexpr InputBlock<kSeats, 3, kRanks + 1> kLowestLoose = {kLosersLeftAndPlays.end()};
inline constexpr InputBlock<kSeats, 3, 4, 3> kRunsTriplesAndBombs = {kLowestLoose.end()};
inline constexpr int kCommon = kRunsTriplesAndBombs.end();

// What the actor knows of the other two.
inline constexpr InputBlock<kRanks, kCounts> kUnseen = {kCommon};
inline constexpr InputBlock<kRanks> kInKitty = {kUnseen.end()};
inline constexpr InputBlock<2, kRanks, 3> kPlayed = {kInKitty.end()};
inline constexpr InputBlock<2, 3, kRanks> kDeclined = {kPlayed.end()};
inline constexpr InputBlock<2, kForms> kLatestLead = {kDeclined.end()};
// Its options.
inline constexpr InputBlock<kSeats, 4, 4> kCallOverStake = {kLatestLead.end()};
inline constexpr InputBlock<kSituations, kForms> kForm = {kCallOverStake.end()};
inline constexpr InputBlock<kSituations, 3, kRanks> kRank = {kForm.end()};
inline constexpr InputBlock<kRanks, 4, 4> kShedAndKept = {kRank.end()};
inline constexpr InputBlock<kSituations, 12> kCostShed = {kShedAndKept.end()};
inline constexpr InputBlock<5, 5, 2> kHoldsPlaysAndRetakes = {kCostShed.end()};
inline constexpr InputBlock<4, 4> kFeeds = {kHoldsPlaysAndRetakes.end()};
inline constexpr InputBlock<3, 6, 6> kBreadthEnemyAndPartner = {kFeeds.end()};
inline constexpr int kOfActor = kBreadthEnemyAndPartner.end();

// What only the critic sees: whether each seat can match the play to beat, and who leads how.
inline constexpr InputBlock<kSituations, 2, 2, 2> kAnswers = {kCommon};
inline constexpr InputBlock<kSituations, 4, 4, 4> kNearEnds = {kAnswers.end()};
inline constexpr int kOfCritic = kNearEnds.end();

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu::inputs
