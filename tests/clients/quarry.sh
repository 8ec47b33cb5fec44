#!/usr/bin/env bash
# A whole game in Quarry: Go with a handicap, then Othello, which it calls Reversi.
# shellcheck source=tests/clients/common.sh
source "$(dirname "$0")/common.sh"

# play GAME BOARD_SIZE END_TEST
play() {
  rm -f heard.* said.*
  cat >.quarry <<END
[GTP Engine "qiyuan"]
Screen name format = "%n"
Name = "qiyuan"
Command line = "$HOME/engine"
Supported games = "Go", "Reversi"
[New Game Parameters]
Game = "$1"
White is computer = true
Black is computer = true
[New $1 Game Parameters]
Board size = $2
Fixed handicap = 2
Time control type = 1
Time limit for game = 00:06
END
  quarry >quarry.log 2>&1 &
  gui=$!
  press Quarry alt+n
  press 'New Game' alt+f
  press 'New Game' alt+p
  await "the end of $1" "$3"
  heard "^set_game" || fail "Quarry did not choose the game"
  expect_no_refusal
  kill "$gui"
  wait "$gui" || true
  gui=
}

go_is_over() { said '^= resign' || heard '^final_status_list'; }
# Quarry says nothing at the end, so another engine replays each side's game and judges it.
othello_is_over() {
  local side
  for side in heard.*; do
    paste "$side" <(grep '^[=?]' "${side/heard/said}") |
      awk '$1 == "play" { print $1, $2, $3 } $1 == "genmove" { print "play", $2, $4 }
           END { print "result" }' | "$QIYUAN" gtp --game othello
  done | grep -E '^= (win|draw)'
}

play Go 9 go_is_over
play Reversi 8 othello_is_over
