// Turns clicks into moves, knowing only the engine's list of legal moves.

/** The legal moves whose clicks begin with these, each with the clicks that remain.
 * @param {Drawing} drawing @param {string[]} legal @param {string[]} picked */
function continuations(drawing, legal, picked) {
  return legal.flatMap((move) =>
    drawing
      .clicks(move)
      .filter((clicks) => picked.every((spot, i) => clicks[i] === spot))
      .map((clicks) => ({ move, rest: clicks.slice(picked.length) })),
  );
}

/** @param {Drawing} drawing @param {string[]} legal @param {string[]} picked */
export function nextSpots(drawing, legal, picked) {
  return [
    ...new Set(continuations(drawing, legal, picked).flatMap(({ rest }) => rest.slice(0, 1))),
  ];
}

/**
 * What a click leads to: the spots then picked, and the moves that it completes. A move that is not
 * legal is completed too, so that the engine can say why.
 * @param {Drawing} drawing @param {string[]} legal @param {string[]} picked @param {string} spot
 * @returns {{picked: string[], moves: string[]}}
 */
export function click(drawing, legal, picked, spot) {
  const clicks = [...picked, spot];
  const fitting = continuations(drawing, legal, clicks);
  if (fitting.length > 0) {
    const complete = fitting.filter(({ rest }) => rest.length === 0);
    return { picked: clicks, moves: complete.map(({ move }) => move) };
  }
  if (picked.includes(spot)) return { picked: [], moves: [] };
  const startsAnother = continuations(drawing, legal, [spot]).some(({ rest }) => rest.length > 0);
  if (picked.length === 1 && startsAnother) return { picked: [spot], moves: [] };
  const attempt = drawing.spell?.(clicks);
  if (attempt) return { picked: [], moves: [attempt] };
  const holdsPiece = drawing.spots.some(({ name, piece }) => name === spot && piece);
  return { picked: holdsPiece ? [spot] : [], moves: [] };
}
