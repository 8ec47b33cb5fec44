// The moves that keep a run of threats going, for the proof search.

#pragma once

#include "eval/gomoku/state.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// From the most forcing to the least. The last two are any move that threatens a win by fours: from
// the points that are worth a look, and from all.
enum class Attack { kFour, kOpenThree, kLikelyVcfThreat, kVcfThreat };

// The legal moves that may be attacks no slower than `slowest`; against a four, its blocks. The
// state must be plain.
void AddAttacks(const State& state, Attack slowest, State::MoveList& moves);

// As GenerateDefences in HasThreatSearch.
bool AddAnswers(State& state, Attack slowest, State::MoveList& moves);

// As EstimateProof in EstimatesProofs.
int EstimateAttack(const State& state, bool attacking);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
