// Games with pondering over USI and UCI, which `qiyuan match` does not play.

import { Conversation } from './conversation.mjs';

export const PONDERING_PROTOCOLS = { shogi: 'usi', xiangqi: 'uci' };

const position = (moves) => `position startpos moves ${moves.join(' ')}`;
const BEST_MOVE = /^bestmove (\S+)(?: ponder (\S+))?/;

async function playGame(engines, judge, game, terms) {
  const native = async (command) => (await judge.ask(command, /^= ?(.*)/))[1];
  await native(`set_game ${game}`);
  const moves = [];
  const guesses = [undefined, undefined];
  let hits = 0;
  while (moves.length < 2 * terms.maxMoves && (await native('result')) === 'ongoing') {
    const seat = moves.length % 2;
    const engine = engines[seat];
    const hit = guesses[seat] !== undefined && guesses[seat] === moves.at(-1);
    if (guesses[seat] && !hit) await engine.ask('stop', BEST_MOVE);
    const go = `movetime ${terms.moveMs}`;
    const start = performance.now();
    const [, move, guess] = await engine.ask(
      hit ? 'ponderhit' : `${position(moves)}\ngo ${go}`,
      BEST_MOVE,
    );
    const taken = performance.now() - start;
    if (taken > terms.moveMs + terms.marginMs) throw new Error(`a move took ${taken} ms`);
    await native(`move ${move}`);
    moves.push(move);
    hits += Number(hit);
    guesses[seat] = guess;
    if (guess) engine.tell(`${position([...moves, guess])}\ngo ponder ${go}`);
  }
  for (const seat of [0, 1]) if (guesses[seat]) await engines[seat].ask('stop', BEST_MOVE);
  return hits;
}

// `watch` is given the engines' process ids. Any fault is thrown.
export async function playWithPondering(program, game, terms, watch) {
  const protocol = PONDERING_PROTOCOLS[game];
  const engines = [0, 1].map(() => new Conversation(program, [protocol]));
  const judge = new Conversation(program, ['gtp']);
  try {
    await judge.ask('set_option hash 1', /^=/);
    for (const engine of engines) {
      await engine.ask(protocol, /ok$/);
      engine.tell('setoption name Threads value 2');
      engine.tell(`setoption name ${protocol === 'usi' ? 'USI_' : ''}Hash value ${terms.hash}`);
    }
    watch(() => engines.map((engine) => engine.process.pid));
    let hits = 0;
    for (let played = 0; played < terms.games; ++played) {
      for (const engine of engines) await engine.ask(`${protocol}newgame\nisready`, /^readyok/);
      hits += await playGame(engines, judge, game, terms);
    }
    if (hits === 0) throw new Error('no guess came true');
    return terms.games;
  } finally {
    for (const each of [...engines, judge]) each.process.kill();
  }
}
