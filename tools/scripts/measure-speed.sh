#!/usr/bin/env bash
# Times move generation, search and the referee as in docs/performance.md, and prints table rows.
#
#     tools/scripts/measure-speed.sh
#
# Shogi is timed beside YaneuraOu if that is on the path, and beside YaneuraOu-kp if EVAL_DIR names
# the folder of a K-P nn.bin. Run it on a quiet machine.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

install_packages jq
provide_program
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

start='lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1'
matsuri='l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1'

row() { echo "| $1 | $2 | ${3:-} |"; }

# cpu_seconds PID: of that process's own threads, and not of its children.
cpu_seconds() { awk -v tick="$(getconf CLK_TCK)" '{ print ($14 + $15) / tick }' "/proc/$1/stat"; }

# usi_go PROGRAM SFEN LIMIT LAST_LINE [ARGUMENT...]: prints the CPU seconds and the nodes of one
# `go`, or nothing if there is no such program. `network` may name the folder of an nn.bin.
usi_go() (
  command -v "$1" >/dev/null || exit 0
  coproc engine { exec "$1" "${@:5}"; }
  # shellcheck disable=SC2154  # coproc sets it.
  pid=$engine_PID
  printf '%s\n' usi 'setoption name Threads value 1' 'setoption name USI_Hash value 64' \
    'setoption name USI_OwnBook value false' ${network:+"setoption name EvalDir value $network"} \
    isready >&"${engine[1]}"
  while read -r line <&"${engine[0]}" && [[ $line != readyok ]]; do :; done
  before=$(cpu_seconds "$pid")
  printf '%s\n' "position sfen $2" "go $3" >&"${engine[1]}"
  while read -r line <&"${engine[0]}" && [[ $line != $4* ]]; do
    if [[ $line =~ \ nodes\ ([0-9]+) ]]; then nodes=${BASH_REMATCH[1]}; fi
  done
  awk "BEGIN { print $(cpu_seconds "$pid") - $before, ${nodes:-0} }"
  echo quit >&"${engine[1]}"
)

# perft GAME DEPTH [FLAG...]
perft() { "$QIYUAN" perft "$@" --json | jq -r '"\(.seconds * 1000 | round / 1000) s"'; }

# shogi_rows NAME SFEN PERFT_DEPTH
shogi_rows() {
  # shellcheck disable=SC2016  # The variables are awk's.
  local as_rate='{ printf "%.2f M nodes/s", $2 / $1 / 1e6 }'
  row "Shogi perft $3 from $1" "$(perft shogi "$3" --position "$2")" \
    "$(usi_go YaneuraOu "$2" "perft $3" 'Nodes searched' | awk '{ print $1, "s" }')"
  row "Shogi search from $1" \
    "$(usi_go "$QIYUAN" "$2" 'nodes 3000000' bestmove usi | awk "$as_rate")" \
    "$(usi_go YaneuraOu "$2" 'nodes 3000000' bestmove | awk "$as_rate")"
  [[ -n ${EVAL_DIR:-} ]] || return 0
  local network=$EVAL_DIR
  row "Shogi search from $1, with one K-P network" \
    "$(usi_go "$QIYUAN" "$2" 'nodes 3000000' bestmove usi | awk "$as_rate")" \
    "$(usi_go YaneuraOu-kp "$2" 'nodes 3000000' bestmove | awk "$as_rate")"
}

# playouts GAME MOVES
playouts() {
  printf '%s\n' "set_game $1" 'set_option network none' "move $2" 'search time=3000' | "$QIYUAN" |
    sed -nE 's/.* nodes=([0-9]+) time=([0-9]+).*/\1 \2/p' | awk '{ printf "%d a second", $1 / $2 * 1000 }'
}

# referee GAME PROTOCOL [LAUNCHER...]
referee() {
  local pid parent games=$work/games.jsonl
  rm -f "$games"
  # A parent that never waits leaves the finished process's times readable.
  read -r parent pid < <(
    "${@:3}" "$QIYUAN" match "$1" -each "cmd='$QIYUAN' $2" "proto=$2" option.player=random \
      tc=100+1 -rounds 500 -maxmoves 60 -openings plies=0 -quiet -out "$games" >/dev/null 2>&1 &
    echo "$BASHPID $!"
    exec sleep infinity
  )
  until grep -q '^State:.Z' "/proc/$pid/status"; do sleep 1; done
  jq -rs --argjson seconds "$(cpu_seconds "$pid")" \
    '"\($seconds * 1e7 / ([.[].turns[]?] | add) | round / 10) µs a ply"' "$games"
  kill "$parent"
}

row Work qiyuan Peer
echo '|---|---|---|'
shogi_rows 'the start' "$start" 6
shogi_rows matsuri "$matsuri" 4
row 'Othello perft 11' "$(perft othello 11)"
row 'Xiangqi perft 5' "$(perft xiangqi 5)"
row 'Chinese checkers perft 5' "$(perft chinese-checkers 5)"
row 'Go playouts, 9x9' "$(playouts go:size=9 'e5 c3')"
row 'Go playouts, 19x19' "$(playouts go 'q16 d4')"
for pair in shogi:usi xiangqi:ucci gomoku:gomocup; do
  row "The referee in ${pair#*:}, on one core" "$(referee "${pair%:*}" "${pair#*:}" taskset -c 0)"
  row "The referee in ${pair#*:}, on any" "$(referee "${pair%:*}" "${pair#*:}")"
done
