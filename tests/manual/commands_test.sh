#!/usr/bin/env bash
# usage: commands_test.sh QIYUAN
# Runs each qiyuan command in the README and the manual, with smaller numbers of games and seconds.
# Where a page shows the output of a command after `$`, that is compared too.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
program=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
PATH=$(dirname "$program"):$PATH
export XDG_DATA_HOME=$work/data

needs_other_programs='--slurm|^parallel |fairy-stockfish|gnugo|gtp-rhino|cmd=python'
smaller='s/^tools\/run/qiyuan/; s/ +#.*//
  s/-rounds [0-9]+/-rounds 2/; /junqi-contest/!s/(st|tc)=[0-9.+]+/nodes=50/g; s/nodes=[0-9]{3,}/nodes=50/
  s/-sprt /-rounds 2 &/; s/--time [0-9]+/--time 0.1/; s/--stones 9/--stones 6/
  s/--generations [0-9]+/--games 50 --nodes 50 --test-games 2 --test-nodes 50/
  s/--games [0-9]{5,}$/--games 4 --test-games 2 --test-nodes 2/
  s/best.qyw/candidate-1.qyw/; s/--width [0-9]+/--width 32 --test-games 2 --test-nodes 50/
  s/^qiyuan tune .*/& --nodes 50/; s/^qiyuan analyze game.*/& --nodes 50/
  s/^qiyuan match gomoku$/& -each nodes=50/'

# commands PAGE prints a line for each: the command, then each line of shown output after a tab.
commands() {
  awk '
    function flush() { if (command != "") print command; command = ""; shown = 0 }
    /^```/ { fenced = !fenced; flush(); next }
    !fenced && !/^    / { flush(); next }
    { if (!fenced) sub(/^    /, "") }
    command ~ /\\$/ { sub(/ *\\$/, "", command); sub(/^ +/, " "); command = command $0; next }
    /^(\$ .*qiyuan |qiyuan |tools\/run )/ { flush(); shown = sub(/^\$ /, ""); command = $0; next }
    shown && NF { command = command "\t" $0 }
    END { flush() }' "$1"
}

# The files that the examples take for granted.
make_files() {
  local random=(-each option.player=random nodes=1 -rounds 1 -maxmoves 25 -quiet)
  mkdir new old
  for copy in new/qiyuan old/qiyuan pbrain-other; do ln -s "$program" "$copy"; done
  printf '#!/bin/sh\nexec qiyuan usi\n' >my-engine && chmod +x my-engine
  ln -s "$root/docs" docs
  qiyuan match shogi "${random[@]}" -records shogi && cp shogi/00001.kif game.kif
  qiyuan match go:size=9 "${random[@]}" -records go && cp go/00001.sgf game.sgf
  qiyuan match xiangqi -engine name=random -engine name=other "${random[@]}" -out ladder.jsonl \
    -pgnout file=archive.pgn
}
(mkdir "$work/files" && cd "$work/files" && make_files) >/dev/null 2>&1

prepare_page() {
  case $1 in
  */ratings.md | */browser.md) for name in league cup test run; do cp ladder.jsonl "$name.jsonl"; done ;;
  */training.md) qiyuan train shogi --dir teacher --games 20 --nodes 50 --shard 0/1 ;;
  */clusters.md) qiyuan tournament docs/examples/knockout.toml --shard 0/1 --out part0.jsonl ;;
  esac
}

# check COMMAND [SHOWN_LINE...]
check() {
  local output line
  if [[ $1 == "qiyuan serve"* ]]; then
    # It runs until it is stopped, so its first line will do.
    read -r output < <(exec bash -c "exec $1" 2>/dev/null)
    kill "$!"
    [[ $output == http://* ]]
    return
  fi
  output=$(bash -o pipefail -c "$1" 2>errors <<<quit | sed 's/ *$//') || { cat errors && return 1; }
  for line in "${@:2}"; do
    grep -qxF -- "$line" <<<"$output" || { echo "'$line' is not in: $output" && return 1; }
  done
}

status=0
count=0
for page in "$root/README.md" "$root"/docs/*.md "$root"/docs/*/*.md; do
  rm -rf "$work/page" && cp -a "$work/files" "$work/page" && cd "$work/page"
  prepare_page "$page" >/dev/null 2>&1
  while IFS=$'\t' read -r -a fields; do
    [[ ! ${fields[0]} =~ $needs_other_programs ]] || continue
    fields[0]=$(sed -E "$smaller" <<<"${fields[0]}")
    check "${fields[@]}" || { echo "^ ${page#"$root"/}: ${fields[0]}" && status=1; }
    count=$((count + 1))
  done < <(commands "$page")
done
echo "$count commands"
((count > 30)) && exit "$status"
