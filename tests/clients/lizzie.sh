#!/usr/bin/env bash
# Analysis in Lizzie: it plays the engine's best line, takes a move back, and stops.
# shellcheck source=tests/clients/common.sh
source "$(dirname "$0")/common.sh"

mkdir -p .config/leela-zero
echo "{\"leelaz\": {\"engine-command\": \"$HOME/engine gtp\"}, \"ui\": {\"board-size\": 9}}" \
  >.config/leela-zero/lizzie-config.txt
JAVA_TOOL_OPTIONS=-Duser.home=$HOME lizzie >lizzie.log 2>&1 &
gui=$!

last_heard() { tail -n 1 heard.* | grep -E "$1"; }
# The comma key does nothing until Lizzie has understood a line of analysis.
plays_best_line() { xdotool mousemove 500 400 key comma sleep 1 && heard ' play B '; }

await "analysis" said '^info move .* pv '
await "the best line" plays_best_line
xdotool key Up
await "a move back" heard ' undo$'
await "more analysis" last_heard ' lz-analyze '
xdotool key space
await "the stop" last_heard ' name$'
await "the answer to the stop" bash -c 'tail -n 2 said.* | grep -E "^=[0-9]+ qiyuan"'
expect_no_refusal
