#!/usr/bin/env bash
# Runs clang-tidy on one source, unless it has passed before with the same project headers and
# settings. tools/lint calls it from the project's root.
set -euo pipefail

source_file=$1
passed=${XDG_CACHE_HOME:-$HOME/.cache}/qiyuan/tidy
mkdir -p "$passed"

# The source and every project header that it reaches, under any preprocessor condition.
declare -A reached=()
reach() {
  [[ -f $1 && -z ${reached[$1]:-} ]] || return 0
  reached[$1]=1
  local line
  while IFS= read -r line; do
    if [[ $line =~ ^#include\ \"([^\"]+)\" ]]; then reach "${BASH_REMATCH[1]}"; fi
  done <"$1"
}
reach "$source_file"
mapfile -t inputs < <(printf '%s\n' "${!reached[@]}" | LC_ALL=C sort)
stamp=$passed/$(sha256sum .clang-tidy "$(readlink -f "$(command -v clang-tidy)")" "${inputs[@]}" |
  sha256sum | cut -c 1-40)
[[ ! -e $stamp ]] || exit 0

if ! report=$(clang-tidy --quiet -p build/lint --extra-arg=-Wno-unknown-warning-option \
  --extra-arg=-Wno-error "$source_file" 2>&1); then
  echo "$report"
  exit 1
fi
touch "$stamp"
