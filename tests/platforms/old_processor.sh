#!/usr/bin/env bash
# Checks that the one program searches alike on processors without AVX2, which QEMU imitates.
# QIYUAN names a program to test in place of a fresh build. DEPTH=4 makes the test shorter.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../tools/scripts/setup.sh"
# shellcheck source=tests/platforms/common.sh
source "$root/tests/platforms/common.sh"
install_packages jq qemu-user
provide_program

# The first has neither SSE4 nor POPCNT. The second has both, so the networks take another path.
for processor in qemu64 Nehalem; do
  emulated=(qemu-x86_64 -cpu "$processor" "$QIYUAN")
  level=$("${emulated[@]}" bench othello --depth 1 --json | jq -r .instructions)
  [[ $level == baseline ]] || fail "$processor was given the level $level"
  expect_same_signatures "on $processor" "${emulated[@]}"
  for game in $("$QIYUAN" games --json | jq -r '.games[].name'); do
    # An emulated network is slow.
    [[ $game != go ]] || game=go:size=7
    expect_clean_match "MCTS in $game" "${emulated[@]}" match "$game" -rounds 1 -maxmoves 4 \
      -each option.player=mcts option.hash=1 nodes=20 >/dev/null
  done
done
