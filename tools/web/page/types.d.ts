// The shapes that the JSDoc comments name. docs/browser.md describes the server's.

interface GameOption {
  key: string;
  kind: 'flag' | 'integer' | 'number' | 'choice';
  initial: string;
  help: string;
  choices: string[];
  min: number;
  max: number;
}

interface GameInfo {
  name: string;
  options: GameOption[];
  /** Other engines that play it. */
  engines: string[];
}

/** A position as the viewer sees it, with the engine's answers about it. */
interface Frame {
  view: string;
  to_move: number;
  forbidden?: string;
  fives?: string;
  routes?: string;
  check?: string;
}

interface SeatState {
  player: 'person' | 'engine';
  level: number;
  name: string;
  viewable: boolean;
  resigned: boolean;
  /** In a game for points: those of the series so far. */
  total?: number;
  clock?: { ms: number; running: boolean };
}

/** Another engine gives a `score` in its own units, and no `win_rate`. */
interface Line {
  moves: string[];
  customary?: string[];
  win_rate?: number;
  score?: number;
  mate?: number;
  /** In points, where a network tells it. */
  lead?: number;
}

interface Advice {
  kind: 'hint' | 'analysis' | 'review' | 'count' | 'solve' | 'mate';
  node: number;
  ply: number;
  engine: string;
  done: boolean;
  depth: number;
  nodes: number;
  lines: Line[];
  /** `value` is for `seat`, as `qiyuan solve` prints it. */
  solution?: Line & { value: string; seat: number };
  /** For each point, from 10 for Black to -10 for White. */
  ownership?: number[];
  fault?: string;
}

interface Mark {
  name: string;
  value: string;
}

/** `customary` is how players write it, where that differs. A set-up has no text. */
interface Move {
  seat: number;
  text: string;
  customary?: string;
  foul?: boolean;
}

type Grade = 'inaccuracy' | 'mistake' | 'blunder';

/** The root is node 0. */
interface TreeNode extends Move {
  id: number;
  parent: number;
  marks?: Mark[];
  noted?: boolean;
  grade?: Grade;
}

interface Result {
  winners: number[];
  reason: string;
  margin?: number;
  points?: number[];
}

/** A game as it stands at one node of its tree, after `ply` plies. */
interface State {
  version: number;
  busy: boolean;
  game: string;
  spec: string;
  options: Record<string, string>;
  secrets: boolean;
  formats: string[];
  viewer: number;
  seats: SeatState[];
  event: string;
  date: string;
  /** Whether its main line can be changed. */
  study: boolean;
  game_number: number;
  void_deals: number;
  /** The node where the game stands. */
  head: number;
  node: number;
  /** The nodes from the root through `node` to the end of its line, and their moves. */
  line: number[];
  moves: Move[];
  tree_version: number;
  tree?: TreeNode[];
  /** The seat that is to have the screen. Until then, views and moves are empty. */
  curtain?: number;
  draft?: string;
  memo?: string;
  graph: [ply: number, winRate: number][];
  ply: number;
  now: Frame;
  before?: Frame;
  legal: string[];
  may_move: boolean;
  may_undo: boolean;
  may_advise: boolean;
  may_resign: boolean;
  may_study: boolean;
  may_remove: boolean;
  comment?: string;
  marks?: Mark[];
  verdict?: { grade: Grade; loss: number; points?: number; better: Line };
  book?: (Line & { games: number })[];
  /** Whether the count behind `result` can still be overruled. */
  counting: boolean;
  count?: { dead: string; ownership: string; lead: number };
  advice?: Advice;
  /** The game's, and what the rules say of this node. */
  result?: Result;
  outcome?: Result;
  fault?: string;
}

interface KeptGame {
  id: string;
  game: string;
  event: string;
  changed_ms: number;
  plies: number;
  over: boolean;
  study: boolean;
  secret: boolean;
  seats: (Pick<SeatState, 'player' | 'level' | 'name'> & { won: boolean })[];
}

interface ListedRecord {
  names?: string[];
  event?: string;
  date?: string;
  plies?: number;
  error?: string;
}

interface EventState {
  title: string;
  finished: number;
  scheduled?: number;
  rankings: {
    title: string;
    rows: { name: string; wins: number; draws: number; losses: number; points: number }[];
  }[];
  games: {
    /** Only if it can be replayed. */
    index?: number;
    number: string;
    players: string[];
    winners: number[];
    reason: string;
    points?: number[];
  }[];
  sheets: Sheet[];
  notes: string[];
  /** By round. `winner` is a place among the names, or -1. */
  bracket: { names: string[]; winner: number }[][];
  sprt?: { lower: number; upper: number; path: [games: number, llr: number][] };
}

/** A table of a report, in the page's language. */
interface Sheet {
  kind: string;
  title: string;
  columns: string[];
  rows: string[][];
}

interface ListedEvent {
  id: string;
  name: string;
  game: string;
}

/** An event as its organiser sees it. A round is known by its first table. */
interface OfficeState {
  title: string;
  file: string;
  over: boolean;
  due: number;
  table_size: number;
  entrants: string[];
  rounds: { table: number; title: string; shown: boolean }[];
  sheets: Sheet[];
  notes: string[];
}

interface Point {
  x: number;
  y: number;
}

/** A place that can be clicked. Its piece is drawn about the origin. */
interface Spot extends Point {
  name: string;
  radius: number;
  box?: [width: number, height: number];
  piece?: SVGElement;
  /** What is there, for a screen reader. */
  label?: string;
}

/** What a board is drawn from, and what it may ask for. */
interface Scene {
  state: State;
  /** The seat at the near side. */
  bottom: number;
  /** The spots clicked so far. */
  picked: string[];
  pick(spots: string[]): void;
  play(move: string): void;
  /** Says whether the server allowed it. With `stays` the node on show remains so. */
  act(action: string, body?: object, stays?: boolean): Promise<boolean>;
  shapes?(spots: Spot[]): SVGElement[];
  /** Is given each click first, and says whether it took it. */
  intercept?(spot: string): boolean;
}

interface Choice {
  label: string;
  run(): void;
}

interface Drawing {
  width: number;
  height: number;
  ground: SVGElement[];
  spots: Spot[];
  /** Drawn above the pieces. */
  marks?: SVGElement[];
  /** Each order of clicks that makes the move or report; none if it needs a button. */
  clicks(move: string): string[][];
  /** The move that these clicks try, so that the engine can say why it is illegal. */
  spell?(spots: string[]): string | undefined;
  /** The spots that an arrow for the move passes, if not its clicks. */
  route?(move: string): string[];
  /** The spots that the last move passed, for a trail. */
  trail?: string[];
  drags?: boolean;
  /** Whether it shows the last move in a way of its own. */
  showsLastMove?: boolean;
  /** Whether a hint picks its spots. */
  picksHint?: boolean;
  /** Whether the legal first clicks are few enough to mark. */
  marksTargets?: boolean;
  /** Takes the place of the usual meaning of clicks. */
  press?(spot: string): void;
  /** As a scene's, also when no move may be made. */
  intercept?(spot: string): boolean;
  /** Takes the place of the spots that legal moves go on to. */
  targets?: string[];
  buttons?: Choice[];
  /** Shown over the board. */
  menu?: Choice[];
  /** If it is too fine for a phone: the spot to keep in view. */
  zoomsTo?: string;
  /** Says what to do, or how things stand. */
  note?: string;
  /** Whether nothing can be done without a draft. */
  needsDraft?: boolean;
}

/** How a position's text is put together. The cells of its first field are the first spots. */
interface Editor {
  pieces(start: State): string[];
  empty?: string;
  /** Whether a number stands for a run of empty cells. */
  hasRuns?: boolean;
  hands?(view: string): Record<string, number>;
  /** The other fields. */
  tail(mover: number, hands: Record<string, number>): string;
  /** For a mate problem: puts all that is left into the defender's hand. */
  giveRest?(cells: string[], hands: Record<string, number>): void;
}

interface Board {
  draw(scene: Scene): Drawing;
  seatName(state: State, seat: number): string;
  /** For the move list and buttons. */
  moveLabel?(move: string): string;
  /** For choosing among moves with the same clicks. */
  choiceLabel?(move: string): string;
  /** Whether it can be seen from another seat's side. */
  turns?: boolean;
  hasSgfMarks?: boolean;
  editor?: Editor;
}
