// The inputs of junqi's actor and critic. Weights files depend on their order.

#pragma once

#include "eval/junqi/places.h"
#include "eval/learn/choice.h"

namespace qiyuan::inline QIYUAN_ISA::junqi::inputs {

// Each has its own output: two seats, four in teams, and four each for itself.
inline constexpr int kTables = 3;
inline constexpr int kClocks = 8;
inline constexpr int kLeads = 9;
inline constexpr int kRelations = 3;
// The kinds fall into groups: strong officers, middling ones, weak ones, engineers and bombs.
inline constexpr int kGroups = 5;
// A piece has not moved, has moved, or has won a fight.
inline constexpr int kReputes = 3;

inline constexpr InputBlock<kTables, 2, 4> kSeatsIn = {0};
inline constexpr InputBlock<kClocks, kLeads> kClockAndLead = {kSeatsIn.end()};
inline constexpr InputBlock<2, kKinds, 7> kCount = {kClockAndLead.end()};
inline constexpr int kCommon = kCount.end();

// The actor's, for the position.
inline constexpr InputBlock<2, 8, 4> kIntruder = {kCommon};
// For either end of a move.
inline constexpr InputBlock<2, kKinds, kPlaces> kEndPlace = {kIntruder.end()};
inline constexpr InputBlock<2, kKinds, 7, 4> kEndDangerAndCover = {kEndPlace.end()};
inline constexpr InputBlock<2, kKinds, 7> kEndPrey = {kEndDangerAndCover.end()};
inline constexpr InputBlock<2, kKinds, 7, 2> kEndFoeAndVictory = {kEndPrey.end()};
inline constexpr InputBlock<2, kGroups, kGroups + 1, 3> kEndFriendAndFoes = {
    kEndFoeAndVictory.end()};
inline constexpr InputBlock<2, kGroups, 12> kEndToEnemyFlag = {kEndFriendAndFoes.end()};
inline constexpr InputBlock<2, 2, 6, 6> kEndGuards = {kEndToEnemyFlag.end()};
// For the piece and its move.
inline constexpr InputBlock<kKinds, kReputes, 3> kReputeAndRepeat = {kEndGuards.end()};
inline constexpr InputBlock<kKinds, 6, 3> kBettersAndBombs = {kReputeAndRepeat.end()};
inline constexpr InputBlock<kGroups, 4, 4, 3> kChase = {kBettersAndBombs.end()};
inline constexpr InputBlock<2, 8, kGroups, 3> kMeetsIntruder = {kChase.end()};
inline constexpr InputBlock<2> kShowsEngineer = {kMeetsIntruder.end()};
// For an attack.
inline constexpr InputBlock<kKinds, 7> kWins = {kShowsEngineer.end()};
inline constexpr InputBlock<13, 3> kGainAndFlag = {kWins.end()};
inline constexpr InputBlock<kKinds, 5, 3> kMineAndBomb = {kGainAndFlag.end()};
inline constexpr InputBlock<kKinds, kReputes, 7> kDefender = {kMineAndBomb.end()};
inline constexpr InputBlock<kClocks, kLeads> kAttackByClockAndLead = {kDefender.end()};
inline constexpr int kOfActor = kAttackByClockAndLead.end();

// The critic's.
inline constexpr InputBlock<kRelations, kKinds, kPlaces> kPlace = {kCommon};
inline constexpr InputBlock<2, kKinds, 7> kSiege = {kPlace.end()};
inline constexpr InputBlock<2, kKinds, 2> kExposure = {kSiege.end()};
inline constexpr InputBlock<2, kKinds, 8> kOutranked = {kExposure.end()};
inline constexpr InputBlock<kRelations, 2, kKinds + 2> kBesideFlag = {kOutranked.end()};
inline constexpr InputBlock<kKinds, kKinds, 3> kContact = {kBesideFlag.end()};
inline constexpr int kOfCritic = kContact.end();

}  // namespace qiyuan::inline QIYUAN_ISA::junqi::inputs
