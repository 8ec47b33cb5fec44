// The numbers behind dou dizhu's judgement that training leaves as they are. It adds to `play`.

#pragma once

#include <array>

#include "rules/doudizhu/cards.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// What it costs to have a group still to play. A group that wins the lead back costs less than 0.
struct GroupCosts {
  struct Slope {
    constexpr int At(Rank rank) const { return lowest - fall * rank / kAce; }

    int lowest;
    int fall;  // From the three to the ace.
  };

  std::array<int, kRanks> single;
  std::array<int, kTwo + 1> pair;
  std::array<int, kTwo + 1> triple;
  Slope chain;  // Runs go by their highest rank.
  Slope pair_chain;
  Slope plane;
  Slope bomb;
  int rocket;
};

// A seat's part, and whose play it has to beat. The guard is the peasant who moves just before
// the landlord, the runner the one just after.
enum Situation {
  kLandlordLeads,
  kLandlordOverGuard,
  kLandlordOverRunner,
  kRunnerLeads,
  kRunnerOverLandlord,
  kRunnerOverGuard,
  kGuardLeads,
  kGuardOverRunner,
  kGuardOverLandlord,
  kSituations,
};

// What is true of a play, mostly from 0 to 100. A play "holds" if no enemy can match it, and
// "feeds" a seat that could go out by matching it. The rest is the hand that it leaves.
enum PlayFeature {
  kAnyPlay,
  kCostShed,
  kPlaysShed,
  kCardsShed,
  kHeight,
  kIsSingle,
  kIsPair,
  kIsExplosive,
  kExplosiveNearEnd,
  kLikelyHolds,
  kSurelyHolds,
  kHoldsBeforeLastPlay,
  kHoldsNearEnd,
  kHoldsNearEnemyEnd,
  kRestRetakesLead,
  kRestCost,
  kNearEnd,
  kNearEnemyEnd,
  kNearPartnerEnd,
  kFeedsEnemy,
  kFeedsPartner,
  kTrickHeight,
  kTrickHolds,
  kTrickFeedsEnemy,
  kPlayFeatures,
};

// What is true of a deal with all hands seen. The better peasant has the cheaper hand.
enum DealFeature {
  kAnyDeal,
  kLandlordCost,
  kBetterPeasantCost,
  kWorsePeasantCost,
  kLandlordNearEnd,
  kPeasantNearEnd,
  kLandlordHasLead,
  kPeasantsHaveLead,
  kLandlordLeadsNearEnd,
  kPeasantLeadsNearEnd,
  kDealFeatures,
};

// Weights are hundredths of a logit for a feature of 100.
struct BaseWeights {
  GroupCosts costs;
  std::array<std::array<int, kSituations>, kPlayFeatures> play;  // Against passing.
  std::array<int, kDealFeatures> deal;                           // That the landlord wins.
};

// clang-format off
inline constexpr BaseWeights kBaseWeights = {
    .costs = {
        .single = {106, 112, 107, 112, 106, 100, 96, 78, 73, 63, 54, 29, -32, -75, -130},
        .pair = {110, 97, 84, 78, 77, 71, 66, 46, 34, 29, 9, -32, -84},
        .triple = {64, 57, 56, 37, 32, 50, 38, 13, 15, 7, -6, -23, -75},
        .chain = {106, 108},
        .pair_chain = {57, 30},
        .plane = {48, 41},
        .bomb = {-195, 62},
        .rocket = -221,
    },
    .play = {{
        //    landlord               runner                guard
        {    0,   160,   251,     0,    89,    47,     0,   -29,   196},  // kAnyPlay
        {  829,   845,   714,   585,   773,   385,   514,   458,   512},  // kCostShed
        {   28,   178,   152,   124,    80,   200,     0,   225,    -5},  // kPlaysShed
        {  400,   283,   269,   214,   329,    -1,   338,  -229,   266},  // kCardsShed
        { -391,     1,   106,  -392,   -97,   -32,   231,   758,   119},  // kHeight
        { -531,    89,   166,   223,     5,    21,  -118,   109,   288},  // kIsSingle
        { -111,    65,    32,   -52,    61,   165,    54,    68,   294},  // kIsPair
        {   85,    71,    45,   321,   -82,   -10,   149,    27,  -225},  // kIsExplosive
        {   87,   278,   207,   319,    63,   142,   164,   147,    -8},  // kExplosiveNearEnd
        {  129,   342,   109,  -164,    99,   -22,  -188,  -307,   -13},  // kLikelyHolds
        {   67,   -70,   -73,   703,    22,  -154,   265,   -15,    20},  // kSurelyHolds
        { 1823,   634,   711,  1463,   610,   547,  1224,   484,   443},  // kHoldsBeforeLastPlay
        { 1530,   664,   448,   839,   586,   514,   855,   763,   322},  // kHoldsNearEnd
        {   70,   743,   774,   322,  1388,   376,   396,   351,  1384},  // kHoldsNearEnemyEnd
        {  282,    53,    60,   402,   -46,   166,   508,    93,    81},  // kRestRetakesLead
        { -813,  -737,  -470,  -554,   102,  -654,  -480,  -337,    36},  // kRestCost
        {  164,   397,   391,    19,   301,   369,    26,   585,   390},  // kNearEnd
        {    0,  1089,  1156,     0,   780,   413,     0,   118,  1301},  // kNearEnemyEnd
        {    0,     0,     0,     0,   508,  -648,     0,  -302,   513},  // kNearPartnerEnd
        {-1122,  -832,   237,  -711, -1805,   185, -1680, -1659,  -704},  // kFeedsEnemy
        {    0,     0,     0,   795,   236,   -19,   439,  -137,   203},  // kFeedsPartner
        {    0,    42,   134,     0,   339,   -13,     0,  -575,   245},  // kTrickHeight
        {    0,   283,   252,     0,   776,   -50,     0,  -650,   277},  // kTrickHolds
        {    0,   525,   236,     0,  -436,   381,     0,  1788,  -109},  // kTrickFeedsEnemy
    }},
    .deal = {-129, -100, 71, 18, -61, 109, 45, -11, 157, -217},
};
// clang-format on

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
