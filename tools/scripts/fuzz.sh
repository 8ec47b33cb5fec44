#!/usr/bin/env bash
# fuzz.sh [SECONDS [PATTERN]] runs libFuzzer under ASan and UBSan on each parser whose target's name
# matches, by default for 20 seconds each. What it learns and finds stays in build-fuzz/.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"
cd "$root"

install_packages "${test_packages[@]}" "${sanitizer_packages[@]}"
CXX=clang++ configure build-fuzz -DQIYUAN_TESTS=ON -DQIYUAN_ASSERTS=ON -DQIYUAN_LEVELS=avx2 \
  -DQIYUAN_SANITIZE=fuzzer-no-link,address,undefined
build build-fuzz qiyuan-fuzz

# seed TARGET FOLDER: the rules' cases and the sample records are seeds too.
seed() {
  mkdir -p "$2"
  if [[ -d tests/fuzz/inputs/$1 ]]; then cp "tests/fuzz/inputs/$1"/* "$2"; fi
  case $1 in
  record-*) cp tests/samples/records/* tests/fuzz/inputs/record-any/* "$2" ;;
  position-*)
    awk -F '\t' -v game="${1#position-}" -v folder="$2" 'split($1, spec, ":") && spec[1] == game {
      print spec[2] "\n" $2 "\n" $3 > (folder "/case-" NR)
      close(folder "/case-" NR)
    }' tests/cases/*.tsv
    ;;
  esac
}

targets=$(build-fuzz/bin/qiyuan-fuzz 2>/dev/null | grep -E "${2:-.}")
for target in $targets; do
  seed "$target" "build-fuzz/corpus/$target"
  log=build-fuzz/$target.log
  QIYUAN_FUZZ=$target build-fuzz/bin/qiyuan-fuzz -max_total_time="${1:-20}" -max_len=4096 \
    -entropic=0 -timeout=120 -artifact_prefix="build-fuzz/$target-" \
    "build-fuzz/corpus/$target" 2>"$log" || { tail -n 40 "$log" && exit 1; }
  echo "$target: $(tail -n 1 "$log")"
done
