// Each game's title and its usual rules in brief. They are only for reading.

import { html } from '../dom.js';
import { language, t } from './translate.js';

/** The title, then the paragraphs. @type {Record<string, {en: string[], zh: string[]}>} */
const GAMES = {
  gomoku: {
    en: [
      'Gomoku',
      'Black and White take turns to place a stone. Five in a row wins: across, down or ' +
        'diagonally.',
      'In the standard rule the row must be exactly five. An opening rule lets the players ' +
        'exchange colours, to keep the game fair.',
    ],
    zh: [
      '五子棋',
      '黑白轮流落子，横、竖或斜向先连成五子者胜。',
      '标准规则下必须恰好五子。开局规则允许双方交换颜色，以求公平。',
    ],
  },
  renju: {
    en: [
      'Renju',
      'Five in a row wins, but Black needs exactly five.',
      'Black may not make six in a row, two fours or two open threes at once, unless the move' +
        ' makes five. Such points are marked ×. White has no limits.',
    ],
    zh: [
      '连珠',
      '先连成五子者胜，黑方必须恰好五子。',
      '除非同时成五，黑方不得下长连、四四或三三，禁手点以 × 标出。白方没有禁手。',
    ],
  },
  othello: {
    en: [
      'Othello',
      'Place a disc so that it encloses a line of enemy discs, which are turned over. With no' +
        ' such move you pass.',
      'When neither side can move, the one with more discs wins.',
    ],
    zh: [
      '黑白棋',
      '落子须夹住对方至少一条连线，被夹的棋子翻面。无处可下时停着。',
      '双方都无处可下时，子多者胜。',
    ],
  },
  shogi: {
    en: [
      'Shogi',
      'Checkmate the enemy king. A piece points at its enemy. Pick one to see its moves.',
      'A captured piece joins your hand, and may be dropped on an empty square as a move: but' +
        ' no second pawn on a file, and no mate by a dropped pawn.',
      'A move into, within or out of the far three ranks may promote. A fourfold repetition ' +
        'is a draw, and perpetual check loses.',
    ],
    zh: [
      '将棋',
      '将死对方的王即胜。棋子尖端指向对方，点选棋子可看到走法。',
      '吃掉的棋子成为持驹，可打入空格，但不得二步或打步诘。',
      '进入、离开敌阵三段或在其中移动时可以升变。同一局面出现四次为和，连续王手者负。',
    ],
  },
  xiangqi: {
    en: [
      'Xiangqi',
      'A side with no legal move loses. Pick a piece to see its moves.',
      'Generals and advisors stay in the palace, and elephants on their side of the river. ' +
        'Horses and elephants can be blocked. A cannon captures over one piece. The generals ' +
        'may not face each other.',
      'Perpetual check or chase loses.',
    ],
    zh: [
      '象棋',
      '将死或困毙对方即胜。点选棋子可看到走法。',
      '将士不出九宫，象不过河；马怕蹩腿，象怕塞眼；炮隔一子吃子；将帅不能照面。',
      '长将、长捉判负。',
    ],
  },
  go: {
    en: [
      'Go',
      'Place a stone or pass. A chain with no empty neighbour is captured. Suicide is ' +
        'illegal, and so is repeating an earlier board.',
      'Two passes end the game. The engine then takes off the dead stones and counts, and ' +
        'White adds komi. If you disagree, undo and play on.',
    ],
    zh: [
      '围棋',
      '轮流落子或停着。没有气的棋子被提走。禁止自杀和全局同形。',
      '双方连续停着即终局，由引擎取走死子并计算胜负，黑方贴目。如有异议，可悔棋后实战解决。',
    ],
  },
  dasanqi: {
    en: [
      'Da San Qi',
      'First place your twelve stones by turns. Three on a line is a mill, and removes an ' +
        'enemy stone; its point is blocked (×) until placing ends.',
      'Then step along the lines, White first. You lose with no stones or no step. If placing' +
        ' ends with no mill, Black loses.',
    ],
    zh: [
      '打三棋',
      '先轮流下完各自的十二子。三子成一线即成三，可去掉对方一子，该点（×）在下子阶段不能再用。',
      '之后沿线走子，白方先走。无子或无子可走者负。下满仍无人成三，黑方负。',
    ],
  },
  'chinese-checkers': {
    en: [
      'Chinese checkers',
      'Be the first to bring your ten marbles to the opposite corner.',
      'A move is one step, or a chain of hops, each over one neighbouring marble into the ' +
        'hole behind it. Nothing is captured.',
    ],
    zh: [
      '跳棋',
      '先把十枚棋子全部走到对面营区者胜。',
      '每步可走一格，或隔一枚相邻棋子连续跳跃。不吃子。',
    ],
  },
  junqi: {
    en: [
      'Junqi',
      'Deploy in secret, then take the enemy flag. The flag stands in a headquarters, mines ' +
        'on the last two rows, and no bomb in front.',
      'A piece goes one step by road or any distance along a rail; only engineers (1) turn ' +
        'corners. Camps are safe.',
      'The higher number wins a fight, and equals both fall. A bomb (B) falls with anything. ' +
        'A mine (M) stops all but engineers and bombs. When a commander (9) falls, its flag (F)' +
        ' is shown.',
    ],
    zh: [
      '军棋',
      '暗中布阵，夺取对方军旗即胜。军旗须在大本营，地雷限最后两排，炸弹不上第一排。',
      '公路走一步，铁路直行不限步数，只有工兵可以转弯。行营中的棋子不受攻击。',
      '大吃小，同级同归于尽；炸弹与任何棋子同归于尽；工兵可挖地雷。司令阵亡须亮军旗。',
    ],
  },
  junqi4: {
    en: [
      'Four-seat junqi',
      'Junqi for four, with partners opposite. A seat goes out with its flag, or when it ' +
        'cannot move. The last side left wins.',
      'Any piece may follow a rail round one of the four arcs. Only engineers (1) turn other ' +
        'corners. Camps are safe.',
      'The higher number wins a fight, and equals both fall. A bomb (B) falls with anything. ' +
        'A mine (M) stops all but engineers and bombs.',
    ],
    zh: [
      '四国军棋',
      '四人对战，对家为盟友。军旗被夺或无子可动即出局，留到最后的一方获胜。',
      '所有棋子都可沿四条弧形铁路通过，只有工兵可以转直角。行营中的棋子不受攻击。',
      '大吃小，同级同归于尽；炸弹与任何棋子同归于尽；工兵可挖地雷。',
    ],
  },
  'junqi-flip': {
    en: [
      'Flip junqi',
      'All pieces start face down. Turn one over, or move one of your own. The first to turn ' +
        'the same colour twice running takes it.',
      'The higher number wins a fight, and a bomb (B) falls with anything. Once all are face ' +
        'up and its mines (M) are gone, take the enemy flag (F) to win.',
    ],
    zh: [
      '翻翻棋',
      '所有棋子背面朝上。每步翻开一子，或走己方一子。先连续两次翻出同色者执该色。',
      '大吃小，炸弹与任何棋子同归于尽。全部翻开并挖完地雷后，夺得对方军旗即胜。',
    ],
  },
  doudizhu: {
    en: [
      'Dou dizhu',
      'The highest bidder is the landlord, takes the three spare cards and leads against two ' +
        'peasants. The first empty hand wins for its side.',
      'Play a single, a pair, a triple (with or without a kicker), a four with two kickers, ' +
        'or a run of five singles, three pairs or two triples. Beat the last play with a higher' +
        ' one of its kind, or pass.',
      'Ranks rise from 3 to A, 2 and the jokers; suits do not count. Four of a kind or both ' +
        'jokers beat the rest and double the stake.',
    ],
    zh: [
      '斗地主',
      '叫分最高者为地主，拿三张底牌并先出，对抗两名农民。先出完牌的一方获胜。',
      '牌型有单张、对子、三张（可带牌）、四带二、顺子、连对和飞机。须用更大的同种牌型压牌，或者不出。',
      '从 3 到 A、2、小王、大王依次增大，不分花色。炸弹和王炸可压其他牌型，并使分数加倍。',
    ],
  },
};

/** @param {string} game */
export const gameTitle = (game) => GAMES[game][language()][0];

/** @param {string} game */
export function rulesPanel(game) {
  const paragraphs = GAMES[game][language()].slice(1).map((text) => html('p', {}, text));
  return html('details', { class: 'panel' }, html('summary', {}, t('Rules')), ...paragraphs);
}
