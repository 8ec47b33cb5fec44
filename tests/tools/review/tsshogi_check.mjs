// Usage: node tsshogi_check.mjs QIYUAN RECORD...
// Each game goes from us to tsshogi and back in every format, and must keep its start and moves.
// Rewritten by us in the same format, it must be the same to tsshogi in every detail.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as ts from "tsshogi";

const [qiyuan, ...files] = process.argv.slice(2);
const convert = (input, format) => execFileSync(qiyuan, ["convert", "-", "-", "--to", format], { input });
const formats = [
  ["kif", "shift_jis", ts.importKIF, ts.exportKIF],
  ["kifu", "utf-8", ts.importKIF, ts.exportKIF],
  ["ki2", "shift_jis", ts.importKI2, ts.exportKI2],
  ["ki2u", "utf-8", ts.importKI2, ts.exportKI2],
  ["csa", "utf-8", ts.importCSA, ts.exportCSA],
  ["jkf", "utf-8", ts.importJKFString, ts.exportJKFString],
];

// The order of headers means nothing.
function details(record) {
  const [headers, moves] = ts.exportKIF(record, {}).split("手数----");
  return [headers.split("\n").sort(), moves];
}

const games = files.map((file) => execFileSync(qiyuan, ["convert", file, "-"]));
games.push("sfen 4k4/2+r1+r4/9/9/2G1G4/2SGS4/2SGS2+B1/6+B2/4K4 w 2N11Pl 1 moves 7b6b 7e6e 5b5c 5f4e");
for (const game of games) {
  const usi = convert(game, "usi").toString().trim();
  for (const [format, encoding, read, write] of formats) {
    const record = read(new TextDecoder(encoding).decode(convert(game, format)));
    if (record instanceof Error) throw record;
    assert.equal(record.getUSI({ allMoves: true }), usi, `tsshogi reading our ${format}`);
    const theirs = write(record, {});
    assert.equal(convert(theirs, "usi").toString().trim(), usi, `reading tsshogi's ${format}`);
    const again = read(new TextDecoder(encoding).decode(convert(theirs, format)));
    assert.deepEqual(details(again), details(read(theirs)), `rewriting tsshogi's ${format}`);
  }
}
console.log(`tsshogi agrees on ${games.length} games in ${formats.length} formats, both ways`);
