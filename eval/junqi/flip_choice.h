// Which flips are worth searching. They are chosen from the view, and never by what lies beneath.

#pragma once

#include "rules/junqi/flip_view.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// The mean gain of a flip for the seat to move, from the fights that it opens, by exact odds.
float ExpectedFlipGain(const FlipView& view, Point point);

// Appends the `count` flips of the highest expected gain, of those that promise `least_gain`.
void AddBestFlips(const FlipView& view, int count, float least_gain, FlipView::MoveList& moves);

// The flip most hemmed in by face-down pieces, for which it matters least what turns up. A piece
// must lie face down.
Move QuietestFlip(const FlipView& view);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
