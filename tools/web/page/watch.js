// A match or tournament: its standings and games, kept up to date.

import { get, openTable, pause } from './api.js';
import { button, html, show } from './dom.js';
import { causeOf, t } from './text/translate.js';

const GAMES_ON_PAGE = 50;

/** @param {string} caption @param {string[]} headings @param {(string | Node)[][]} rows */
function table(caption, headings, rows) {
  const head = html('tr', {}, ...headings.map((heading) => html('th', {}, t(heading))));
  const body = rows.map((row) => html('tr', {}, ...row.map((cell) => html('td', {}, cell))));
  const parts = [
    html('caption', {}, t(caption)),
    html('thead', {}, head),
    html('tbody', {}, ...body),
  ];
  return html('div', { class: 'panel scrolls' }, html('table', {}, ...parts));
}

/** @param {EventState['rankings'][0]} ranking */
function standingsTable({ title, rows }) {
  const cells = rows.map(({ name, points, wins, draws, losses }, i) =>
    [i + 1, name, points, wins, draws, losses].map(String),
  );
  return table(title || 'Standings', ['#', 'Name', 'Points', 'Won', 'Drawn', 'Lost'], cells);
}

/** @param {EventState} event @param {(index: number) => void} replay */
function gamesTable({ games }, replay) {
  const rows = games.map(({ index, number, players, winners, reason }) => [
    number,
    players.join(' – '),
    [...new Set(winners.map((seat) => players[seat]))].join(', ') || t('Draw'),
    t(reason),
    button(t('Replay'), () => replay(index), { id: `replay-${index}` }),
  ]);
  return table('Games', ['#', 'Players', 'Winner', 'Reason', 'Replay'], rows);
}

/** @param {HTMLElement} main @param {number} chosen @param {AbortSignal} signal */
export async function showEvents(main, chosen, signal) {
  /** @type {{events: string[]}} */
  const { events } = await get('events');
  if (events.length === 0) {
    const advice = t('To watch a match or tournament, name its result file as you start:');
    return show(main, html('p', {}, advice), html('pre', {}, 'qiyuan serve results.jsonl'));
  }
  const alert = html('p', { role: 'alert' });
  const body = html('div', { class: 'event' });
  const links = events.map((name, i) =>
    html('a', { href: `#/watch/${i}`, 'aria-current': i === chosen && 'page' }, name),
  );
  show(main, html('nav', { class: 'row' }, ...links), alert, body);

  let skip = 0;
  let shown = '';
  const complain = (/** @type {unknown} */ error) => show(alert, causeOf(error));
  const replay = (/** @type {number} */ index) =>
    openTable(`events/${chosen}/replay`, { index }).catch(complain);
  const turnTo = (/** @type {number} */ place) => () => {
    skip = place;
    refresh().catch(complain);
  };

  async function refresh() {
    /** @type {EventState} */
    const event = await get(`events/${chosen}`, { skip });
    if (shown === JSON.stringify(event)) return;
    shown = JSON.stringify(event);
    const focused = document.activeElement?.id;
    const older = skip + GAMES_ON_PAGE;
    show(alert);
    show(
      body,
      html('h1', {}, event.title),
      html(
        'p',
        {},
        t(
          'Games finished: {0}',
          [event.finished, event.scheduled].filter((n) => n !== undefined).join(' / '),
        ),
      ),
      ...event.rankings.map(standingsTable),
      gamesTable(event, replay),
      html(
        'div',
        { class: 'row', hidden: event.finished <= GAMES_ON_PAGE },
        button(t('Newer'), turnTo(skip - GAMES_ON_PAGE), { id: 'newer', disabled: skip === 0 }),
        button(t('Older'), turnTo(older), { id: 'older', disabled: older >= event.finished }),
      ),
    );
    if (focused) document.getElementById(focused)?.focus();
  }

  while (!signal.aborted) {
    await refresh().catch(complain);
    await pause(1500);
  }
}
