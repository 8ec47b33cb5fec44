import { chineseCheckers } from './chinese_checkers.js';
import { dasanqi } from './dasanqi.js';
import { doudizhu } from './doudizhu.js';
import { go } from './go.js';
import { gomoku } from './gomoku.js';
import { junqi } from './junqi.js';
import { othello } from './othello.js';
import { shogi } from './shogi.js';
import { xiangqi } from './xiangqi.js';

/** @type {Record<string, Board>} */
const BOARDS = {
  gomoku,
  renju: gomoku,
  othello,
  shogi,
  xiangqi,
  go,
  dasanqi,
  'chinese-checkers': chineseCheckers,
  junqi,
  junqi4: junqi,
  'junqi-flip': junqi,
  doudizhu,
};

/** @param {string} game */
export const boardOf = (game) => BOARDS[game];
