// What calls and passes say about the hidden hands.

#pragma once

#include "rules/doudizhu/position.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// From 0 to 1: how likely the other seats were to call and to pass as they did, with these cards.
// It is never 0, since people make mistakes.
float Plausibility(const View& view, const Position& deal);

// One of a few deals that fit the view, chosen by their plausibility.
Position PlausibleDeal(const View& view, Rng& rng);

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
