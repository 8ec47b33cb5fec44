#!/usr/bin/env bash
# usage: signatures_test.sh QIYUAN
# Checks each game's bench signature, at every instruction level that the program has.
set -euo pipefail

status=0
while read -r game depth wanted; do
  "$1" games "$game" >/dev/null 2>&1 || continue
  for level in baseline best; do
    read -r _ nodes _ < <(QIYUAN_LEVEL=$level "$1" bench "$game" --depth "$depth")
    [[ $nodes == "$wanted" ]] || { echo "$game at the $level level: $nodes, not $wanted" && status=1; }
  done
done < <(grep -v '^#' "$(dirname "$0")/signatures.tsv")
exit "$status"
