// Plays many fast games of every game on two threads, pondering where the protocol has it. Fails on
// a crash, a hang, an illegal move, a loss on time, or growth in an engine's memory. Linux only.
// usage: node soak.mjs QIYUAN [GAMES]

import { execFile, execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { playWithPondering, PONDERING_PROTOCOLS } from './pondering.mjs';

const SPECS = { go: 'go:size=9' };
// The junqi contest's protocol has no way to ask for threads.
const PROTOCOL_KEYS = { gomocup: ['option.pondering=1'], 'junqi-contest': ['proto=gtp'] };
const SAMPLE_MS = 50;
// Less than a thread's histories, and more than the allocator's slack.
const MOST_GROWTH_KB = 2048;

// Null if the process has just ended.
function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return null;
  }
}

function childrenOf(pid) {
  try {
    const lists = readdirSync(`/proc/${pid}/task`).map((id) =>
      readProc(`${pid}/task/${id}/children`),
    );
    return lists.join(' ').match(/\d+/g) ?? [];
  } catch {
    return [];
  }
}

const residentKb = (pid) => Number(/VmRSS:\s*(\d+)/.exec(readProc(`${pid}/status`))?.[1] ?? 0);

async function playMatch(program, { name, protocol }, terms, watch) {
  const flags =
    `match ${SPECS[name] ?? name} -rounds ${terms.games} -games 1 -maxmoves ${terms.maxMoves} ` +
    `-force-concurrency -quiet -json -each option.threads=2 option.hash=${terms.hash} ` +
    `st=${terms.moveMs / 1000} timemargin=${terms.marginMs}`;
  const keys = [`cmd=${program}`, ...(PROTOCOL_KEYS[protocol] ?? [])];
  const match = promisify(execFile)(program, [...flags.split(' '), ...keys]);
  watch(() => childrenOf(match.child.pid));
  const report = JSON.parse((await match).stdout);
  if (report.forfeits.some((kinds) => Object.values(kinds).some((count) => count > 0))) {
    throw new Error(`forfeits: ${JSON.stringify(report.forfeits)}`);
  }
  return report.games;
}

async function soak(program, game, terms) {
  const samples = [];
  let timer;
  const watch = (pids) => {
    timer = setInterval(() => samples.push(Math.max(0, ...pids().map(residentKb))), SAMPLE_MS);
  };
  const played = await (
    game.name in PONDERING_PROTOCOLS
      ? playWithPondering(program, game.name, terms, watch)
      : playMatch(program, game, terms, watch)
  ).finally(() => clearInterval(timer));

  // Peaks, since each search makes its own histories. The first quarter is for tables to fill.
  const quarter = (index) =>
    Math.max(...samples.slice((index * samples.length) / 4, ((index + 1) * samples.length) / 4));
  const [early, late] = [quarter(1), quarter(3)];
  if (!(early > 0)) throw new Error('too few games to measure memory');
  if (late - early > MOST_GROWTH_KB) throw new Error(`memory grew from ${early} to ${late} KB`);
  return `${played} games, ${early} KB and then ${late} KB`;
}

const [program, total = '2000'] = process.argv.slice(2);
if (!program || !/^[1-9]\d*$/.test(total)) {
  console.error('usage: node soak.mjs QIYUAN [GAMES]');
  process.exit(2);
}
const { games } = JSON.parse(execFileSync(program, ['games', '--json']));
const terms = {
  games: Math.ceil(total / games.length),
  moveMs: 1,
  marginMs: 500,
  maxMoves: 100,
  hash: 2,
};
for (const game of games) {
  const outcome = await soak(program, game, terms).catch((error) => {
    process.exitCode = 1;
    return `FAILED: ${error.message}`;
  });
  console.log(`${game.name.padEnd(17)} ${outcome}`);
}
