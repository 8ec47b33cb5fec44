// The engine's best lines, and the graph of the viewer's chances.

import { button, html, say, show, svg } from '../dom.js';
import { circle, line } from '../stage/shapes.js';
import { t } from '../text/translate.js';
import { moveLabel, seatName } from './wording.js';

const [WIDTH, HEIGHT, EDGE] = [320, 70, 4];

/** @param {State} state */
const span = ({ moves }) => Math.max(moves.length, 10);

/** @param {State} state */
function plot(state) {
  /** @param {number} ply @param {number} rate */
  const at = (ply, rate) => ({
    x: EDGE + ((WIDTH - 2 * EDGE) * ply) / span(state),
    y: EDGE + (HEIGHT - 2 * EDGE) * (1 - rate),
  });
  const points = state.graph.map(([ply, rate]) => at(ply, rate));
  return [
    line('axis', at(0, 0.5), at(span(state), 0.5)),
    line('now', at(state.ply, 0), at(state.ply, 1)),
    line('curve', ...points),
    ...points.map((point) => circle('dot', point, 1.6)),
  ];
}

/** @param {State} state @param {Advice['lines'][0]} found */
function lineItem(state, { moves, customary = moves, win_rate, mate }) {
  const forced = mate && t(mate > 0 ? 'wins in {0}' : 'loses in {0}', Math.abs(mate));
  const labels = customary.slice(0, 10).map((move) => moveLabel(state, move));
  return html(
    'li',
    {},
    html('b', {}, forced || `${Math.round(100 * win_rate)}%`),
    labels.join(' '),
  );
}

/** @param {State} state */
function progressText({ advice, moves }) {
  if (advice?.kind === 'review' && !advice.done) {
    return t('Reviewing move {0} of {1}', advice.ply + 1, moves.length);
  }
  return advice?.nodes
    ? t('Depth {0}, {1} nodes', advice.depth, advice.nodes.toLocaleString())
    : '';
}

/** @param {import('./screen.js').Table} table */
export function analysisPanel({ link, goTo, complain, signal }) {
  const ask = (/** @type {string} */ kind, ply = link.state.ply) =>
    link.act('advice', { kind, ply }).catch(complain);
  let asking = false;
  const keepAnalysing = () => {
    const { advice, ply, may_advise } = link.state;
    if (!toggle.checked || asking || !may_advise || advice?.ply === ply) return;
    asking = true;
    ask('analysis').then(() => (asking = false));
  };
  const change = () => ask(toggle.checked && link.state.may_advise ? 'analysis' : 'none');
  const toggle = html('input', { type: 'checkbox', change });
  const review = button(t('Review the game'), () => {
    toggle.checked = false;
    ask('review', 0).then(() => goTo(0));
  });
  signal.addEventListener('abort', () => toggle.checked && ask('none'));

  const click = (/** @type {MouseEvent} */ { offsetX }) =>
    goTo(Math.round((offsetX / graph.clientWidth) * span(link.state)));
  const graph = svg('svg', {
    class: 'graph',
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: 'img',
    click,
  });
  const [caption, progress, lines] = [html('small'), html('small'), html('ol', { class: 'lines' })];
  const controls = html('div', { class: 'row' }, html('label', {}, toggle, t('Analyse')), review);
  return {
    element: html('div', { class: 'panel' }, controls, lines, progress, graph, caption),
    update(/** @type {State} */ state) {
      const found = state.advice?.ply === state.ply ? state.advice.lines : [];
      const title = t('Chance of winning for {0}', seatName(state, state.viewer));
      show(lines, ...found.map((each) => lineItem(state, each)));
      say(progress, progressText(state));
      say(caption, title);
      graph.setAttribute('aria-label', title);
      show(graph, ...plot(state));
      review.disabled = state.moves.length === 0;
      keepAnalysing();
    },
  };
}
