import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, test } from 'node:test';

import { PEOPLE, program, useSite } from './harness.js';

const GAME =
  '(;GM[1]SZ[9]KM[7]EV[Spring]DT[2026-05-01]RE[B+3.5]PB[<b>A]PW[B];B[ee]BL[30];W[cc]C[Hm]TR[ee];B[gc])';
let player, page;

const site = useSite({ viewport: { width: 1200, height: 900 } }, (folder) => {
  writeFileSync(join(folder, 'games.txt'), 'f5d6c3\nf5d6c5\nf5f6e6\n');
  const book = join(folder, 'othello.qyb');
  execFileSync(program, ['book', 'build', 'othello', join(folder, 'games.txt'), '--out', book], {
    stdio: 'ignore',
  });
  return [
    '--book',
    book,
    '-engine',
    `cmd=${program}`,
    'arg=usi',
    'name=Guest',
    'game=shogi',
    'nodes=200',
  ];
});
beforeEach(() => ({ player, page } = site));

test('variations, comments and marks are saved with all that the record had', async () => {
  await player.paste(GAME);
  await player.sees('[role=status]', 'won by 3.5');
  assert.ok(await page.getByRole('button', { name: 'Undo' }).isDisabled());
  await player.playAll('C3');
  await player.sees('[role=status]', 'A variation');
  await player.press('Undo');
  await player.press('Previous move');
  await player.atPly(2);
  await page.locator('.shape').waitFor();
  assert.equal(await page.locator('.comment').inputValue(), 'Hm');
  await player.playAll('G3 G7 pass');
  await player.press('Delete from here');
  await player.atPly(4);
  await page.locator('.comment').fill('Mine]');
  await player.press('!?');
  await player.press('□');
  await player.click('A9');
  await page.locator('rect.shape').waitFor();
  await player.press('□');
  await player.shoot('study');
  const saved = (await player.download('Save the record')).replace(/\s/g, '');
  for (const part of [
    'EV[Spring]',
    'DT[2026-05-01]',
    'RE[B+3.5]',
    'BL[30]',
    'TR[ee]',
    '(;B[gc])(;B[gg];W[gc]',
    'IT[]',
    'SQ[aa]',
    'C[Mine\\]]',
  ]) {
    assert.ok(saved.includes(part), `${part} in ${saved}`);
  }
  await player.press('Back to the game');
  await player.sees('[role=status]', 'won by 3.5');
  await page.locator('.variation button').first().click();
  await player.press('Promote the line');
  await player.sees('[role=status]', 'After move 3 of 4');
  await page.reload();
  await player.sees('.variation', 'G7');
});

test('a review names a blunder, and its better line can be entered and left', async () => {
  await player.paste('h8 a1 i8 a2 j8 a3 k8 a4 b15 a5');
  await player.press('Review the game');
  await player.sees('.verdict', /Doubtful moves: [1-9]/);
  await player.press('Latest position');
  await player.press('Previous mistake');
  await player.sees('.verdict', 'A blunder');
  await player.sees('.moves [aria-current]', 'b15??');
  await player.shoot('review');
  await page.locator('.better button').first().click();
  await player.sees('[role=status]', 'Black won: five in a row');
  await player.press('Back to the game');
  await player.sees('.moves [aria-current]', 'b15');
});

test('Go is analysed and reviewed in points, with the owners on the board', async () => {
  await player.paste('(;GM[1]SZ[9]KM[7];B[ee];W[eg];B[aa];W[gd])');
  await player.press('Review the game');
  await player.sees('.verdict', /Doubtful moves: [1-9]/);
  await player.press('Latest position');
  await player.press('Previous mistake');
  await player.sees('.verdict', /costs \d+% and \d+\.\d points/);
  await page.getByLabel('Analyse').check();
  await player.sees('.analysis b', /^\d+% [-+]?\d/);
  await page.locator('.territory').first().waitFor();
  await player.shoot('ownership');
  await page.getByLabel('Analyse').uncheck();
});

test('a file of several games is listed, and what was given last is opened', async () => {
  await page.goto(`${player.address}#/`);
  await page.locator('[name=record]').setInputFiles({
    name: 'a.sgf',
    mimeType: 'text/plain',
    buffer: Buffer.from(`${GAME}(;B[zz]!)(;PB[Third];B[aa])`),
  });
  await player.press('Open');
  await player.sees('.collection li', '1. <b>A – B · Spring · 2026-05-01 · Moves: 3');
  await page.locator('.collection button').last().click();
  await player.sees('.seats', 'Third');
  await page.goBack();
  await page
    .locator('[name=record]')
    .setInputFiles({ name: 'a.sgf', mimeType: 'text/plain', buffer: Buffer.from(GAME) });
  await page.locator('[name=pasted]').fill('f5d6');
  await player.press('Open');
  await player.sees('h1', 'Othello');
  await player.sees('.book li', 'c3');
  await page.locator('.book button').first().click();
  await player.atPly(3);
});

test('a shogi problem is set up, solved and stepped through', async () => {
  await page.goto(`${player.address}#/`);
  await page.locator('label:has([value=shogi])').click();
  await player.press('Set up a position');
  await player.press('Clear the board');
  await player.press('Study');
  await player.sees('[role=alert]', 'king');
  assert.match(player.errors.pop(), /400/);
  for (const [piece, ...spots] of [
    ['k', '5a'],
    ['s', '4a', '6a'],
    ['S', '5c'],
    ['+B', '1f'],
  ]) {
    await page.locator(`.palette label:has([value="${piece}"])`).click();
    await player.click(...spots);
  }
  await page.locator('[name="hand.S"]').fill('1');
  await player.press('Give Gote all the rest');
  await page.reload();
  await player.sees('.position', '3sks3/9/4S4/9/9/8+B/9/9/9 b S2rb4g4n4l18p 1');
  await player.shoot('editor');
  await player.press('Find a mate');
  await player.sees('.analysis', 'Sente wins');
  await page.locator('.analysis button').first().click();
  await player.sees('.news', 'Check');
  await player.press('Latest position');
  await player.sees('[role=status]', 'checkmate');
  await player.atPly(3);
});

test('every open game has an editor, whose position is the one studied', async () => {
  const edits = {
    gomoku: 'h8',
    renju: 'h8',
    go: 'D4',
    othello: 'a1',
    xiangqi: 'a3',
    dasanqi: 'a7',
    'chinese-checkers': 'k4 k5',
  };
  const places = () =>
    page
      .locator('.stage .pieces > g')
      .evaluateAll((all) => all.map((one) => one.getAttribute('transform')).join());
  for (const [game, spots] of Object.entries(edits)) {
    await player.start(game, PEOPLE);
    await player.press('Edit the position');
    await page.locator('[name=mover]').selectOption('1');
    if (game === 'xiangqi') await page.getByText('Erase').click();
    if (game === 'dasanqi') await page.locator('[name="hand.X"]').fill('11');
    await player.click(...spots.split(' '));
    const pieces = await places();
    await player.press('Study');
    await player
      .atPly(0)
      .catch(async () => assert.fail(await page.getByRole('alert').textContent()));
    assert.equal((await player.state()).now.to_move, 1, game);
    assert.equal(await places(), pieces);
  }
});

test('another engine plays and analyses', async () => {
  await player.start('shogi', { seats: { 1: 'engine:Guest' } });
  await player.sees('.seats', 'Guest');
  assert.equal((await player.playOn(2)).ply, 4);
  await page.getByLabel('Engine', { exact: true }).selectOption('Guest');
  await page.getByLabel('Analyse').check();
  await player.sees('.analysis b', /^[-+]?\d+$/);
});

test('a record of 5,000 nodes is stepped through', async (t) => {
  const points = [...'abcdefghijklmnopqrs'].flatMap((x, i, all) => all.map((y) => x + y));
  const line = (first, count) =>
    points
      .slice(first, first + count)
      .map((point, i) => `;${'BW'[(first + i) % 2]}[${point}]`)
      .join('');
  const tree = (ply) =>
    ply === 200 ? '' : `(${line(ply, 1)}${tree(ply + 1)})(${line(ply + 100, 24)})`;
  await player.paste(`(;GM[1]${tree(0)})`);
  await player.atPly(200);
  assert.equal(await page.locator('.moves button').count(), 5000);
  const columns = await page
    .locator('.moves [data-seat="0"] button')
    .evaluateAll((all) => all.map((one) => one.offsetLeft));
  assert.equal(new Set(columns).size, 1);
  await page.evaluate(() => {
    let pressed = 0;
    window.delays = [];
    addEventListener('keydown', (event) => (pressed = event.timeStamp), true);
    const note = () => requestAnimationFrame(() => window.delays.push(performance.now() - pressed));
    new MutationObserver(note).observe(document.querySelector('main'), {
      attributeFilter: ['data-ply'],
    });
  });
  for (let ply = 199; ply > 180; --ply) {
    await page.keyboard.press('ArrowLeft');
    await player.atPly(ply);
  }
  const delays = (await page.evaluate(() => window.delays)).sort((a, b) => a - b).map(Math.round);
  t.diagnostic(
    `key to position: median ${delays[delays.length >> 1]} ms, worst ${delays.at(-1)} ms`,
  );
});
