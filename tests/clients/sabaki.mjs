// A whole game of Go and an analysis, through the library with which Sabaki drives engines.
// usage: node sabaki.mjs ENGINE

import assert from 'node:assert/strict';
import gtp from '@sabaki/gtp';

const controller = new gtp.Controller(process.argv[2], ['gtp']);
const tracker = new gtp.ControllerStateTracker(controller);
controller.start();

async function ask(name, args = [], subscriber = undefined) {
  const response = await controller.sendCommand({ name, args }, subscriber);
  assert.equal(response.error, false, `${name}: ${response.content}`);
  return response.content;
}

// Sabaki stops an analysis by sending another command.
async function analyze(colour) {
  let stopping = null;
  const text = await ask('lz-analyze', [colour, '10'], ({ line }) => {
    if (line.startsWith('info ')) stopping ??= ask('protocol_version');
  });
  assert.equal(await stopping, '2');
  assert.match(text, /info move [A-J]\d visits \d+ winrate \d+ .*pv [A-J]\d/);
}

const history = [{ name: 'set_free_handicap', args: ['C3', 'G7'] }];
const sync = () => tracker.sync({ komi: 0.5, boardsize: [9, 9], history: [...history] });

await sync();
await ask('time_settings', ['3', '0', '0']);
await ask('qiyuan-resign', ['0']);
await analyze('W');
for (let ply = 0, passes = 0; passes < 2; ++ply) {
  assert.ok(ply < 400, 'the game does not end');
  const colour = 'WB'[ply % 2];
  const [, vertex] = /play (\S+)$/.exec(await ask('lz-genmove_analyze', [colour, '10']));
  history.push({ name: 'play', args: [colour, vertex] });
  passes = vertex.toLowerCase() === 'pass' ? passes + 1 : 0;
}
assert.ok(history.length > 30, 'the game ended in the opening');
assert.match(await ask('final_score'), /^[BW]\+\d+\.5$/);

// Stepping back through the game, as a person does who reviews it.
history.length = 11;
await sync();
const rows = (await ask('position')).split(' ')[0];
assert.ok(rows.replace(/[^XO]/g, '').length <= 12, rows);
await analyze('W');
await controller.stop();
