#!/usr/bin/env bash
# Runs clang-tidy on one compilation unit, unless it has passed before with the same project files
# and settings. tools/lint calls it from the project's root.
set -euo pipefail

unit=$1
passed=${XDG_CACHE_HOME:-$HOME/.cache}/qiyuan/tidy
mkdir -p "$passed"

# Every project file that the unit reaches, under any preprocessor condition.
declare -A reached=()
reach() {
  local file=${1#"$PWD/"} line
  [[ -f $file && -z ${reached[$file]:-} ]] || return 0
  reached[$file]=1
  while IFS= read -r line; do
    if [[ $line =~ ^#include\ \"([^\"]+)\" ]]; then reach "${BASH_REMATCH[1]}"; fi
  done <"$file"
}
reach "$unit"
# A generated unit only lists its sources, by paths that differ from checkout to checkout.
mapfile -t inputs < <(printf '%s\n' "${!reached[@]}" | grep -v '^build-lint/' | LC_ALL=C sort)
stamp=$passed/$(sha256sum .clang-tidy "$(readlink -f "$(command -v clang-tidy-22)")" "${inputs[@]}" |
  sha256sum | cut -c 1-40)
[[ ! -e $stamp ]] || exit 0

if ! report=$(clang-tidy-22 --quiet -p build-lint --extra-arg=-Wno-unknown-warning-option "$unit" 2>&1); then
  echo "$report"
  exit 1
fi
touch "$stamp"
