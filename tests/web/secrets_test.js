// Two people at one screen press every control at every step, and see only their own secrets.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { PEOPLE, useSite } from './harness.js';

const site = useSite({});
/** These end the game or the turn, or leave the page, so they are pressed only at the curtain. */
const FINAL = /^(Resign|Offer a draw|Undo|Deploy|Play|Pass|Bid \d)$/;

async function pressEverything(skips) {
  const { page } = site;
  const controls = page.locator('main :is(button, [type=checkbox]):visible:enabled');
  // In one step, since the reply to an earlier press may disable a control at any moment.
  const press = (found, { index, skips }) => {
    const label = found[index]?.textContent;
    if (label === undefined) return false;
    if (!label.startsWith('Hand the screen') && !skips?.test(label)) found[index].click();
    return true;
  };
  let index = 0;
  while (await controls.evaluateAll(press, { index, skips })) ++index;
  assert.ok(index > 0, 'there are controls');
  await page.evaluate(() => document.activeElement.blur());
  for (const key of ['Home', 'ArrowRight', 'End']) await page.keyboard.press(key);
}

/** Straight to the server, as a page with its controls forced would. */
async function askForEverything(holder, seats) {
  const table = `${site.server.address}api/v1/tables/${site.page.url().split('/').at(-1)}`;
  const post = (route, body) =>
    fetch(`${table}/${route}?tree=-1`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
  const requests = [0, 1, 2].flatMap((ply) => [
    fetch(`${table}?ply=${ply}&tree=-1`),
    post('advice', { kind: 'hint', ply }),
    post('line', { ply }),
  ]);
  for (let seat = 0; seat < seats; ++seat)
    if (seat !== holder) requests.push(post('viewer', { seat }));
  requests.push(fetch(`${table}/record`), fetch(`${site.server.address}api/v1/tables`));
  return Promise.all(requests.map(async (reply) => (await reply).text()));
}

/** Plays some turns. `check` is given all that was sent or shown, and who had the screen, if anyone. */
async function share(turns, move, check) {
  const { player, page } = site;
  for (let turn = 0; turn < turns; ++turn) {
    await page.locator('.curtain').waitFor();
    await player.takeReplies();
    const before = await player.state();
    await pressEverything();
    const forced = await askForEverything(before.curtain, before.seats.length);
    await page.reload();
    await page.locator('.curtain').waitFor();
    check([...(await player.takeReplies()), ...forced].join(), undefined);
    assert.equal(await page.locator('.piece, .lines li').count(), 0);
    assert.doesNotMatch(await page.locator('.play').textContent(), /[一-鿿]/);
    assert.deepEqual(
      (await player.state()).seats,
      before.seats,
      'no clock runs, and nobody resigns',
    );

    await page.locator('.curtain button').click();
    await player.until(({ mayMove }) => mayMove === 'true');
    await page.locator('.stage svg').focus();
    await page.keyboard.press('ArrowUp');
    await pressEverything(FINAL);
    const seen = await askForEverything(before.curtain, before.seats.length);
    await player.until(({ mayMove }) => mayMove === 'true');
    check([...(await player.takeReplies()), ...seen].join(), before.curtain);
    await move(await player.state());
  }
}

const all = (text, key) => text.match(new RegExp(`(?<="${key}":")[^"]+`, 'g')) ?? [];

test('dou dizhu', async () => {
  const { player, page } = site;
  await player.start('doudizhu', { seats: { 1: 'person', 2: 'person' }, fields: { minutes: 10 } });
  await player.shoot('curtain');
  const move = async (state) => {
    await page.locator('[name=move]').fill(state.legal.at(state.ply === 0 ? -1 : 0));
    await page.keyboard.press('Enter');
    await player.atPly(state.ply + 1);
    if (state.ply === 0) await player.playAll((await player.state()).legal[0]);
  };
  await share(3, move, (text, holder) => {
    assert.equal(all(text, 'view').length > 0, holder !== undefined);
    for (const view of all(text, 'view')) {
      view
        .split(' ')[0]
        .split('/')
        .forEach((hand, seat) => assert.equal(hand.includes('?'), seat !== holder));
    }
    if (holder === undefined) assert.doesNotMatch(text, /"legal":\["|"lines"|"graph":\[\[/);
  });
  await page.locator('.curtain button').click();
  await player.press('Undo');
  await page.locator('.curtain').waitFor();
});

test('junqi', async () => {
  const { player } = site;
  await player.start('junqi', PEOPLE);
  const armies = [];
  const move = async (state) => {
    if (state.ply >= 2) return player.play(state, state.legal[0]);
    await player.press('Deploy');
    await player.atPly(state.ply + 1);
    armies.push(state.draft);
  };
  await share(4, move, (text, holder) => {
    for (const view of all(text, 'view'))
      assert.doesNotMatch(view, new RegExp(`[${holder === undefined ? '01' : 1 - holder}][a-k]`));
    armies.forEach((army, seat) => assert.equal(text.includes(army), seat === holder));
  });
});
