#!/usr/bin/env bash
# A whole game in XBoard, through the adapter uci2wb and with pondering: shogi, then xiangqi.
# shellcheck source=tests/clients/common.sh
source "$(dirname "$0")/common.sh"

# play VARIANT FIRST_ADAPTER_FLAGS SECOND_ADAPTER_FLAGS
play() {
  rm -f heard.* said.*
  timeout 300 xboard -variant "$1" -fcp "uci2wb $2 ./engine" -scp "uci2wb $3 ./engine" \
    -matchGames 1 -tc 0:03 -inc 0.05 -ponder -autoCallFlag true -adjudicateDrawMoves 150 \
    -saveGameFile "$1.log" -xanimate -soundProgram '' -popupExitMessage false \
    -saveSettingsOnExit false 2>xboard.log || fail "XBoard failed in $1"
  tr '\n' ' ' <"$1.log" | grep -qiE '\{[^}]*(mate|resign|repetition|perpetual|long game|50-move|material)[^}]*\} *(1-0|0-1|1/2-1/2)' ||
    fail "$1 did not end on the board"
  heard '^ponderhit' || fail "no pondering in $1"
  expect_no_refusal
}

play shogi -s -s
play xiangqi -x '-var xiangqi -c'
